package sample

import (
	"errors"
	"math"

	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/source"
)

// A probe evaluates one series, and remembers why it has gaps.
type probe struct {
	*sampler
	series      *spec.Series
	log         bool
	defined     bool
	cause       error
	nonPositive bool
}

// value is missing if the formula has none here.
func (p *probe) value(f *spec.Formula, args ...engine.Value) engine.Value {
	if p.failed {
		return engine.Number(math.NaN())
	}
	v, err := f.Eval(args...)
	if err == nil {
		return v
	}
	p.failed = errors.Is(err, engine.ErrStopped)
	if p.cause == nil {
		p.cause = err
	}
	return engine.Number(math.NaN())
}

func (p *probe) y(args ...engine.Value) float64 {
	y := p.value(p.series.Of, args...).Num
	if p.log && y <= 0 {
		p.nonPositive = true
		return math.NaN()
	}
	p.defined = p.defined || !math.IsNaN(y)
	return y
}

func (p *probe) text(f *spec.Formula, args ...engine.Value) string {
	if v := p.value(f, args...); !v.IsMissing() {
		return f.Format().Text(v)
	}
	return ""
}

func (p *probe) label(t *Trace, args ...engine.Value) {
	if p.series.PointLabel != nil {
		t.Labels = append(t.Labels, p.text(p.series.PointLabel, args...))
	}
}

func (p *probe) explainGaps() {
	name, at := source.Brief(p.series.Of.At.String()), p.series.Of.At
	switch {
	case p.failed:
	case p.cause != nil && !p.defined:
		p.errorf(at, "`%s` can't be computed anywhere: %v", name, p.cause)
	case p.cause != nil:
		p.report.Warnf(at, "`%s` has a gap: %v", name, p.cause).Hint("narrow the range, or cover that case with an `if`")
	case p.nonPositive:
		p.report.Warnf(at, "`%s` has a gap where it is zero or below, which a log scale can't show", name)
	case !p.defined:
		p.report.Warnf(at, "`%s` has no points to plot", name)
	}
}

// Chart samples a chart with the author's numbers. It reports false after an error.
func Chart(sheet *engine.Sheet, c *spec.Chart, report *source.Report) (*Data, bool) {
	s := &sampler{sheet: sheet, report: report}
	d := &Data{X: s.axis(c.X), Y: s.axis(c.Y), Traces: []Trace{}}
	if s.failed {
		return nil, false
	}
	probes := make([]*probe, len(c.Series))
	for i, series := range c.Series {
		probes[i] = &probe{sampler: s, series: series, log: c.Y.Log && c.Type != spec.Heatmap}
	}
	switch c.Type {
	case spec.Heatmap:
		probes[0].heatmap(c, d)
	case spec.Distribution:
		probes[0].distribution(c, d)
	case spec.Tornado:
		probes[0].tornado(c, d)
	default:
		s.plot(c, d, probes)
	}
	for _, p := range probes {
		p.explainGaps()
	}
	if !s.failed {
		s.marks(c, d)
	}
	return d, !s.failed
}

func (s *sampler) marks(c *spec.Chart, d *Data) {
	for _, m := range c.Marks {
		a, axis := c.X, &d.X
		if m.Axis == "y" {
			a, axis = c.Y, &d.Y
		}
		mark := Mark{Axis: m.Axis, At: axis.locate(a, s.need(m.At)), Label: m.Label.String()}
		if m.To != nil {
			if mark.To = optional(axis.locate(a, s.need(m.To))); mark.To == nil {
				mark.At = math.NaN()
			} else if math.IsNaN(mark.At) && axis.Names == nil {
				mark.At = 0 // a band from zero starts at the edge of a log axis
			}
		}
		if !math.IsNaN(mark.At) {
			d.Marks = append(d.Marks, mark)
		} else if !s.failed {
			s.report.Warnf(m.At.At, "this has no place on its axis, so it isn't drawn")
		}
	}
	if c.X.Current != nil {
		d.X.Current = optional(d.X.locate(c.X, s.need(c.X.Current)))
	}
	if c.Y.Current != nil {
		d.Y.Current = optional(d.Y.locate(c.Y, s.need(c.Y.Current)))
	}
}

func (s *sampler) plot(c *spec.Chart, d *Data, probes []*probe) {
	var swept []*probe
	for _, p := range probes {
		if p.series.Rows == nil {
			swept = append(swept, p)
		}
	}
	var columns []column
	if swept != nil {
		columns = s.sweep(c, d.X, swept)
	}
	next := 0
	for i, p := range probes {
		if p.series.Rows != nil {
			d.Traces = append(d.Traces, p.rows(c, d, i)...)
			continue
		}
		t := Trace{Series: i, Name: p.series.Label.String(), X: Numbers{}, Y: Numbers{}}
		for _, col := range columns {
			t.X, t.Y = append(t.X, d.X.position(c.X, col.x, c.X.Category)), append(t.Y, col.ys[next])
			p.label(&t, col.x)
		}
		if c.X.Current != nil && !s.failed {
			t.Current = optional(p.y(s.need(c.X.Current)))
		}
		if p.series.Interval && !s.failed {
			t.Band = p.band(c, d)
		}
		d.Traces, next = append(d.Traces, t), next+1
	}
}

// rows makes one trace for each group, in the order in which they first appear.
func (p *probe) rows(c *spec.Chart, d *Data, series int) []Trace {
	const maxGroups = 24
	var traces []Trace
	groups := map[string]int{}
	for _, row := range p.list(p.series.Rows) {
		v := p.value(p.series.X, row)
		x := d.X.position(c.X, v, c.X.Category)
		if math.IsNaN(x) {
			p.nonPositive = p.nonPositive || !v.IsMissing()
			continue
		}
		name := p.series.Label.String()
		if p.series.Group != nil {
			name = p.text(p.series.Group, row)
		}
		if _, known := groups[name]; !known {
			if len(traces) == maxGroups {
				p.errorf(p.series.Group.At, "this is over the limit of %d groups", maxGroups)
				return nil
			}
			groups[name], traces = len(traces), append(traces, Trace{Series: series, Name: name})
		}
		t := &traces[groups[name]]
		t.X, t.Y = append(t.X, x), append(t.Y, p.y(row))
		p.label(t, row)
	}
	return traces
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
		for _, row := range p.list(p.series.Rows) {
			cell(p.value(p.series.X, row), p.value(p.series.Y, row), row)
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

// Table returns the text of each cell, row by row. It reports false after an error.
func Table(sheet *engine.Sheet, t *spec.Table, report *source.Report) ([][]string, bool) {
	s := &sampler{sheet: sheet, report: report}
	var rows []engine.Value
	if t.Rows != nil {
		rows = s.list(t.Rows)
	} else if axis := s.axis(t.Axis); !s.failed {
		rows = s.points(t.Axis, axis, 0)
	}
	cells := make([][]string, len(rows))
	for _, column := range t.Columns {
		p := &probe{sampler: s, series: &spec.Series{Of: column}}
		for i, row := range rows {
			v := p.value(column, row)
			p.defined, cells[i] = p.defined || !v.IsMissing(), append(cells[i], column.Format().Text(v))
		}
		if p.cause != nil {
			p.explainGaps()
		}
	}
	return cells, !s.failed
}
