package eval

import (
	"math"
	"slices"

	"github.com/blackboard-reports/blackboard/engine/internal/value"
)

const sortCost = 30 // steps for each item

// An aggregate turns a list of numbers into one.
type aggregate struct {
	least int // items that it needs
	cost  int // steps for each
	of    func(xs []float64) float64
}

var aggregates = map[string]aggregate{
	"sum":      {0, 1, sum},
	"mean":     {1, 1, mean},
	"min":      {1, 1, slices.Min[[]float64]},
	"max":      {1, 1, slices.Max[[]float64]},
	"any":      {0, 1, func(xs []float64) float64 { return truth(slices.Contains(xs, 1)) }},
	"all":      {0, 1, func(xs []float64) float64 { return truth(!slices.Contains(xs, 0)) }},
	"norm":     {0, 1, func(xs []float64) float64 { return math.Sqrt(squaresAround(0, xs)) }},
	"stdev":    {2, 2, func(xs []float64) float64 { return math.Sqrt(squaresAround(mean(xs), xs) / float64(len(xs)-1)) }},
	"pstdev":   {1, 2, func(xs []float64) float64 { return math.Sqrt(squaresAround(mean(xs), xs) / float64(len(xs))) }},
	"median":   {1, sortCost, func(xs []float64) float64 { slices.Sort(xs); return Quantile(xs, 0.5) }},
	"quantile": {1, sortCost, nil},
	"product": {0, 1, func(xs []float64) float64 {
		total := 1.0
		for _, x := range xs {
			total *= x
		}
		return total
	}},
}

func (a aggregate) call(c call) value.Value {
	items := c.args[0].Items()
	c.spend(2*a.cost*len(items), &c.node.At)
	xs := make([]float64, len(items))
	for i, item := range items {
		if item.IsMissing() {
			return item
		}
		xs[i] = item.Num
	}
	switch {
	case len(xs) == 0 && a.least > 0:
		return c.fail("the list is empty")
	case len(xs) < a.least:
		return c.fail("%s needs at least %d items", c.node.Name, a.least)
	case a.of != nil:
		return value.Number(a.of(xs))
	}
	share := c.args[1].Num
	if share < 0 || share > 1 {
		return c.fail("a quantile is from 0%% to 100%%")
	}
	slices.Sort(xs)
	return value.Number(Quantile(xs, share))
}

func sum(xs []float64) float64 {
	total := 0.0
	for _, x := range xs {
		total += x
	}
	return total
}

func mean(xs []float64) float64 { return sum(xs) / float64(len(xs)) }

func squaresAround(centre float64, xs []float64) float64 {
	total := 0.0
	for _, x := range xs {
		total += float64((x - centre) * (x - centre))
	}
	return total
}

// Quantile interpolates between the items of a sorted list, as spreadsheets do.
func Quantile(sorted []float64, share float64) float64 {
	position := share * float64(len(sorted)-1)
	below := int(position)
	above := min(below+1, len(sorted)-1)
	return sorted[below] + float64((position-float64(below))*(sorted[above]-sorted[below]))
}
