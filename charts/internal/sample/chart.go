package sample

import (
	"math"

	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/source"
)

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
		s.checkSize(c, d)
		s.marks(c, d)
	}
	return d, !s.failed
}

// checkSize refuses a chart that would take more than a few seconds to draw.
func (s *sampler) checkSize(c *spec.Chart, d *Data) {
	const maxPoints, maxBars = 20_000, 1000
	points, bars := 0, 0
	for _, t := range d.Traces {
		series := c.Series[t.Series]
		if points += len(t.X); series.Type == spec.Bar {
			bars += len(t.X)
		}
		if points > maxPoints || bars > maxBars {
			s.errorf(series.Of.At, "with this series, the chart is over the limit of %d points or %d bars", maxPoints, maxBars)
			return
		}
	}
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
		columns = s.sweep(c, d, swept)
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
