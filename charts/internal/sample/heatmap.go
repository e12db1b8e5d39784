package sample

import (
	"cmp"
	"math"
	"slices"

	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
)

// places evaluates where each row lies along an axis. Numbers take their places in order, whatever the order of the rows.
func (p *probe) places(a *spec.Axis, axis *Axis, f *spec.Formula, rows []engine.Value) []engine.Value {
	values := make([]engine.Value, len(rows))
	for i, row := range rows {
		values[i] = p.value(f, row)
	}
	if isNumeric(a) {
		for _, v := range slices.SortedFunc(slices.Values(values), func(a, b engine.Value) int { return cmp.Compare(a.Num, b.Num) }) {
			axis.position(a, v, true)
		}
	}
	return values
}

func (p *probe) heatmap(c *spec.Chart, d *Data) {
	t, legend, values := Trace{Name: p.series.Label.String()}, Axis{}, &spec.Axis{Format: p.series.Of.Format()}
	cell := func(x, y engine.Value, args ...engine.Value) {
		z := legend.position(values, p.value(p.series.Of, args...), !isNumeric(values))
		p.defined = p.defined || !math.IsNaN(z)
		t.X, t.Y, t.Z = append(t.X, d.X.position(c.X, x, true)), append(t.Y, d.Y.position(c.Y, y, true)), append(t.Z, z)
		p.label(&t, args...)
	}
	if values.Format.Kind == "bool" {
		legend.position(values, engine.Number(0), true)
		legend.position(values, engine.Number(1), true)
	}
	if p.series.Rows != nil {
		rows := p.list(p.series.Rows)
		xs, ys := p.places(c.X, &d.X, p.series.X, rows), p.places(c.Y, &d.Y, p.series.Y, rows)
		for i, row := range rows {
			cell(xs[i], ys[i], row)
		}
	} else {
		xs, ys := p.points(c.X, d.X, c.Samples), p.points(c.Y, d.Y, c.Samples)
		if len(xs)*len(ys) > spec.MaxPoints {
			p.errorf(c.Y.At, "this heatmap is over the limit of %d cells", spec.MaxPoints)
			return
		}
		for _, y := range ys {
			for _, x := range xs {
				cell(x, y, x, y)
			}
		}
	}
	d.Traces, d.Legend = []Trace{t}, legend.Names
}
