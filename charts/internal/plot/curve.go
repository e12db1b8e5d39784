package plot

import (
	"math"

	"github.com/blackboard-reports/blackboard/charts/internal/sample"
	"github.com/blackboard-reports/blackboard/engine"
)

const (
	tolerance = 0.001 // of the chart's height: a third of a pixel
	maxSplits = 8
	maxExtra  = 1000 // points added by splitting
)

// A column is every curve's value at one x. Curves share their points, so that they stack,
// and so that a tooltip or a row of the download has them all.
type column struct {
	x  engine.Value
	ys []float64
}

// sweep samples evenly, then splits each stretch that a straight line would misdraw.
// That puts a point on every kink, and finds where a gap starts.
func sweep(s *sample.Sampler, curves []*sample.Probe) []column {
	at := func(x engine.Value) column {
		col := column{x, make([]float64, len(curves))}
		for i, p := range curves {
			col.ys[i] = p.Height(p.Series.Of, x)
		}
		return col
	}
	height := func(y float64) float64 { return y }
	if s.Spec.Y.Log {
		height = math.Log
	}
	var even []column
	lowest, highest, smooth := math.Inf(1), math.Inf(-1), !s.Spec.X.Discrete
	for _, x := range s.Points(&s.X, s.Spec.Samples) {
		even = append(even, at(x))
		for i, y := range even[len(even)-1].ys {
			smooth = smooth && !curves[i].Series.Scattered
			if !math.IsNaN(y) {
				lowest, highest = min(lowest, height(y)), max(highest, height(y))
			}
		}
	}
	if !smooth {
		return even
	}
	// A fixed range sets the chart's height, and what lies far outside it needs no detail.
	if s.Y.Range != nil {
		scaled := height
		lowest, highest = scaled(s.Y.Range[0]), scaled(s.Y.Range[1])
		height = func(y float64) float64 { return max(2*lowest-highest, min(scaled(y), 2*highest-lowest)) }
	}
	allowed := tolerance * max(highest-lowest, 1e-6*math.Abs(highest))
	columns, extra := even[:1:1], 0
	var split func(a, b column, depth int)
	split = func(a, b column, depth int) {
		if depth < maxSplits && extra < maxExtra {
			middle := at(engine.Number(sample.Between(a.x.Num, b.x.Num, 0.5, s.Spec.X.Log)))
			for i, y := range middle.ys {
				gapStarts := math.IsNaN(y) != math.IsNaN(a.ys[i]) || math.IsNaN(y) != math.IsNaN(b.ys[i])
				if gapStarts || math.Abs(height(y)-(height(a.ys[i])+height(b.ys[i]))/2) > allowed {
					extra++
					split(a, middle, depth+1)
					split(middle, b, depth+1)
					return
				}
			}
		}
		columns = append(columns, b)
	}
	for i := 1; i < len(even); i++ {
		split(even[i-1], even[i], 0)
	}
	return columns
}
