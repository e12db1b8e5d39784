package sample

import (
	"math"
	"slices"
	"strconv"

	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/source"
)

type sampler struct {
	sheet  *engine.Sheet
	report *source.Report
	failed bool
}

func (s *sampler) errorf(at source.Span, format string, args ...any) source.Entry {
	s.failed = true
	return s.report.Errorf(at, format, args...)
}

// need evaluates what a chart can't be drawn without.
func (s *sampler) need(f *spec.Formula) engine.Value {
	v, ok := f.Value()
	s.failed = s.failed || !ok
	return v
}

func (s *sampler) list(f *spec.Formula) []engine.Value {
	items := s.need(f).Items()
	if len(items) > spec.MaxPoints {
		s.errorf(f.At, "these %d items are over the limit of %d", len(items), spec.MaxPoints)
		return nil
	}
	return items
}

func (s *sampler) axis(a *spec.Axis) Axis {
	axis := Axis{Label: a.Label.String()}
	if a.Low == nil {
		return axis
	}
	low, high := s.need(a.Low).Num, s.need(a.High).Num
	switch {
	case s.failed:
	case low >= high || math.IsInf(high-low, 0):
		s.errorf(a.Low.At, "a range must run from low to high")
	case a.Log && low <= 0:
		s.errorf(a.Low.At, "a log scale must start above zero")
	}
	axis.Range = Numbers{low, high}
	return axis
}

func between(low, high, share float64, log bool) float64 {
	switch {
	case share == 1:
		return high
	case log:
		root := math.Exp(share * (math.Log(high) - math.Log(low)) / 2) // the whole ratio can overflow
		return low * root * root
	}
	return low + float64(share*(high-low))
}

// points lists the values that an axis takes: its own if it is discrete, else so many along its scale.
func (s *sampler) points(a *spec.Axis, axis Axis, count int) []engine.Value {
	if a.Values != nil {
		return slices.DeleteFunc(slices.Clone(s.list(a.Values)), engine.Value.IsMissing)
	}
	low, high := axis.Range[0], axis.Range[1]
	at := func(i int) float64 { return between(low, high, float64(i)/float64(count-1), a.Log) }
	if a.Step != 0 {
		steps := math.Floor((high-low)/a.Step + 1e-9)
		if steps >= spec.MaxPoints {
			s.errorf(a.At, "this axis is over the limit of %d points", spec.MaxPoints).Hint("take a larger step")
			return nil
		}
		count, at = int(steps)+1, func(i int) float64 { return low + float64(float64(i)*a.Step) }
	}
	points := make([]engine.Value, count)
	for i := range points {
		points[i] = engine.Number(at(i))
	}
	return points
}

// position is where a value lies on the axis, or NaN. A named axis gains a place for a new name.
func (axis *Axis) position(a *spec.Axis, v engine.Value, named bool) float64 {
	if v.IsMissing() || !named && a.Log && v.Num <= 0 {
		return math.NaN()
	}
	if !named {
		return v.Num
	}
	// Two numbers may print alike, but each keeps its place.
	var key string
	if isNumeric(a) {
		key = strconv.FormatFloat(v.Num, 'g', 12, 64)
	} else {
		key = a.Format.Text(v)
	}
	i, known := axis.index[key]
	if !known {
		if axis.index == nil {
			axis.index = map[string]int{}
		}
		i = len(axis.Names)
		axis.index[key], axis.Names = i, append(axis.Names, a.Format.Text(v))
		if isNumeric(a) {
			axis.Values = append(axis.Values, v.Num)
		}
	}
	return float64(i)
}

func isNumeric(a *spec.Axis) bool { return a.Format.Kind == "" || a.Format.Kind == "date" }

// locate is position for a mark, which adds no name, and may fall between two numbers.
func (axis *Axis) locate(a *spec.Axis, v engine.Value) float64 {
	if axis.Names == nil || v.IsMissing() {
		return axis.position(a, v, false)
	}
	if !isNumeric(a) {
		if i, known := axis.index[a.Format.Text(v)]; known {
			return float64(i)
		}
		return math.NaN()
	}
	warp := func(x float64) float64 { return x }
	if a.Log && slices.Min(axis.Values) > 0 {
		warp = math.Log
	}
	for i, here := range axis.Values {
		if here == v.Num {
			return float64(i)
		}
		if i > 0 && (axis.Values[i-1] < v.Num) == (v.Num < here) {
			return float64(i) - (warp(here)-warp(v.Num))/(warp(here)-warp(axis.Values[i-1]))
		}
	}
	return math.NaN()
}
