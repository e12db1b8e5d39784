package sample

import (
	"math"
	"slices"
	"strconv"

	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
)

func (s *Sampler) axis(a *spec.Axis) Axis {
	axis, at := NewAxis(a), a.At
	if a.Low != nil {
		axis.Range, at = Numbers{s.Need(a.Low).Num, s.Need(a.High).Num}, a.Low.At
	}
	switch {
	case s.Failed || axis.Range == nil:
	case axis.Range[0] >= axis.Range[1] || math.IsInf(axis.Range[1]-axis.Range[0], 0):
		s.Errorf(at, "a range must run from low to high")
	case a.Log && axis.Range[0] <= 0:
		s.Errorf(at, "a log scale must start above zero")
	}
	return axis
}

// NewAxis returns an axis with no values on it yet.
func NewAxis(a *spec.Axis) Axis {
	return Axis{Label: a.Label.String(), Range: a.Range, spec: a, index: map[string]float64{}}
}

// Between returns the value that lies a share of the way along a scale.
func Between(low, high, share float64, log bool) float64 {
	switch {
	case share == 1:
		return high
	case log:
		root := math.Exp(share * (math.Log(high) - math.Log(low)) / 2) // the whole ratio can overflow
		return low * root * root
	}
	return low + float64(share*(high-low))
}

// Points lists the values that an axis takes: its own if it is discrete, else so many along its scale.
func (s *Sampler) Points(axis *Axis, count int) []engine.Value {
	a := axis.spec
	if a.Values != nil {
		return slices.DeleteFunc(slices.Clone(s.List(a.Values)), engine.Value.IsMissing)
	}
	low, high := axis.Range[0], axis.Range[1]
	at := func(i int) float64 { return Between(low, high, float64(i)/float64(count-1), a.Log) }
	if a.Step != 0 {
		steps := math.Floor((high-low)/a.Step + 1e-9)
		if steps >= spec.MaxPoints {
			s.Errorf(a.At, "this axis is over the limit of %d points", spec.MaxPoints).Hint("take a larger step")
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

// Position is where a value lies on the axis, or NaN.
func (axis *Axis) Position(v engine.Value) float64 {
	if axis.spec.Category {
		return axis.Place(v)
	}
	if v.IsMissing() || axis.spec.Log && v.Num <= 0 {
		return math.NaN()
	}
	return v.Num
}

// Place gives a value a place and a name on the axis, unless it has them, and returns the place.
func (axis *Axis) Place(v engine.Value) float64 {
	switch {
	case v.IsMissing():
		return math.NaN()
	case !axis.IsNumeric():
		name := axis.spec.Format.Text(v)
		return axis.Name(name, name)
	}
	// Two numbers may print alike, but each keeps its place.
	key := strconv.FormatFloat(v.Num, 'g', 12, 64)
	if place, known := axis.index[key]; known {
		return place
	}
	axis.Values = append(axis.Values, v.Num)
	return axis.Name(key, axis.spec.Format.Text(v))
}

// Name returns the place of a key, which gets the name if it is new.
func (axis *Axis) Name(key, name string) float64 {
	if _, known := axis.index[key]; !known {
		axis.index[key], axis.Names = float64(len(axis.Names)), append(axis.Names, name)
	}
	return axis.index[key]
}

// IsNumeric reports whether its values have an order and distances.
func (axis *Axis) IsNumeric() bool {
	return axis.spec.Format.Kind == "" || axis.spec.Format.Kind == "date"
}

// locate is Position for a guide, which adds no name, and may fall between two numbers.
func (axis *Axis) locate(v engine.Value) float64 {
	if v.IsMissing() || axis.Names == nil && axis.spec.Log && v.Num <= 0 {
		return math.NaN()
	}
	if axis.Names == nil {
		return v.Num
	}
	if !axis.IsNumeric() {
		if place, known := axis.index[axis.spec.Format.Text(v)]; known {
			return place
		}
		return math.NaN()
	}
	warp := func(x float64) float64 { return x }
	if axis.spec.Log && slices.Min(axis.Values) > 0 {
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
