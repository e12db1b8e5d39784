// Package bar is the bar chart. With no x axis it is a comparison, which has one bar for each series.
package bar

import (
	"github.com/blackboard-reports/blackboard/charts/internal/echarts"
	"github.com/blackboard-reports/blackboard/charts/internal/kinds"
	"github.com/blackboard-reports/blackboard/charts/internal/plot"
	"github.com/blackboard-reports/blackboard/charts/internal/sample"
	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/conf"
)

var bars = spec.SeriesType{Name: "bar", Option: echarts.Bars, Filled: true, Wide: true}

// Kind is the bar chart.
var Kind = kinds.Kind{Name: "bar", Module: "bar/bar.ts", Series: &bars, Keys: plot.Keys, Read: read, Sample: sampleBars}

func read(r *spec.Reader, c *spec.Chart, block *conf.Node) {
	items := plot.Items(r, block)
	if block.Get("x") != nil || !plot.Sweeps(block, items) {
		plot.Read(r, c, block)
		return
	}
	var compared []spec.Series
	var shown engine.Text // the series whose unit the axis takes
	for _, n := range items {
		r.Require(n, "of", "label")
		of := spec.Subject(n)
		if of == nil {
			r.Errorf(n.At, "this series needs `of`, the expression to plot")
			continue
		}
		f := r.Formula(of.Text())
		r.Measure(c.Y, f)
		compared = append(compared, spec.Series{Of: f, Label: r.Label(n.Get("label"), f, of.String())})
		if f == nil {
			continue
		}
		if c.Y.Category {
			r.Errorf(f.At, "a series must be numbers or dates, but this is %s", f.Type())
		}
		// Of two types, Unify returns the one that says more about how to show it, as in a list.
		unified, _ := c.Y.Param.Type.Unify(f.Type())
		if unified == f.Type() {
			c.Y.Param.Type, shown = unified, of.Text()
		}
	}
	if r.Failed {
		return
	}
	s := &spec.Series{Type: bars, Label: c.Y.Label, Of: r.Shown(shown, block.Get("y"))}
	if s.Label.String() == "" {
		s.Label = r.Say("chart.value")
	}
	c.Series, c.Details, c.Y.Format = []*spec.Series{s}, compared, nil
	r.Measure(c.X, r.Implied(block.At, `""`))
	r.Measure(c.Y, s.Of)
}

func sampleBars(s *sample.Sampler) {
	compared, isComparison := s.Spec.Details.([]spec.Series)
	if !isComparison {
		plot.Sample(s)
		return
	}
	t := sample.Trace{Name: s.Spec.Series[0].Label.String()}
	for _, bar := range compared {
		name := bar.Label.String()
		t.X, t.Y = append(t.X, s.X.Name(name, name)), append(t.Y, s.Probe(&bar).Height(bar.Of))
	}
	s.Traces = []sample.Trace{t}
}
