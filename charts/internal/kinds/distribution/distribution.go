// Package distribution is the chart of an uncertain result's draws, in bins, with their median and 90% interval.
package distribution

import (
	"math"
	"slices"

	"github.com/blackboard-reports/blackboard/charts/internal/echarts"
	"github.com/blackboard-reports/blackboard/charts/internal/kinds"
	"github.com/blackboard-reports/blackboard/charts/internal/sample"
	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/conf"
	"github.com/blackboard-reports/blackboard/internal/locale"
)

// Kind is the distribution chart.
var Kind = kinds.Kind{Name: "distribution", Module: "distribution/distribution.ts", Keys: []string{"of"}, Read: read, Sample: sampleBins}

const bins = 40

func read(r *spec.Reader, c *spec.Chart, block *conf.Node) {
	if r.Uncertain(c, block) {
		c.Series[0].Type = spec.SeriesType{Name: "area", Option: echarts.Steps, Filled: true}
		c.Y.Label = r.Say("chart.distribution.share")
	}
}

// sampleBins bins the middle 99% of the draws, or the author's range.
func sampleBins(s *sample.Sampler) {
	p, x := s.Probe(s.Spec.Series[0]), s.Spec.X
	draws := p.Draws()
	if s.Failed {
		return
	}
	p.Defined = true
	low, high := draws.Quantile(0.005), draws.Quantile(0.995)
	pad := max(math.Abs(low)/10, 1e-300)
	if s.X.Range != nil {
		low, high = s.X.Range[0], s.X.Range[1]
	} else if high-low <= pad*1e-9 {
		low, high = low-pad, high+pad
	}
	if x.Log && low <= 0 {
		s.Errorf(x.At, "some draws are zero or below, which a log scale can't show")
		return
	}
	below := func(edge int) int {
		count, _ := slices.BinarySearch(draws.Sorted, sample.Between(low, high, float64(edge)/bins, x.Log))
		return count
	}
	t := p.Trace(0)
	for i := range bins {
		t.X = append(t.X, sample.Between(low, high, (float64(i)+0.5)/bins, x.Log))
		t.Y = append(t.Y, float64(below(i+1)-below(i))/float64(len(draws.Sorted)))
	}
	from, median, to := draws.Quantile(0.05), draws.Quantile(0.5), draws.Quantile(0.95)
	words := locale.Catalogue(s.Sheet.Words())
	s.Traces = []sample.Trace{t}
	s.Guides = []sample.Guide{
		{Axis: "x", At: from, To: &to, Label: words.Say("chart.distribution.interval", "interval", spec.Interval(s.Sheet, x.Format, from, to))},
		{Axis: "x", At: median, Label: words.Say("chart.distribution.median", "value", x.Format.Text(engine.Number(median)))},
	}
}
