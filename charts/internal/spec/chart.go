package spec

import (
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/conf"
	"github.com/blackboard-reports/blackboard/internal/phrase"
	"github.com/blackboard-reports/blackboard/internal/source"
)

const (
	maxSeries = 24
	maxMarks  = 50
)

var (
	sharedKeys = []string{"type", "id", "title", "caption", "controls", "x", "marks", "bands"}
	plotKeys   = []string{"y", "series", "data", "stack", "samples", "point_label", "group"}
	heatKeys   = []string{"y", "value", "text", "data", "samples"}
	seriesKeys = []string{"of", "label", "line", "type", "data", "x", "point_label", "group", "interval"}
)

// ReadChart compiles a chart block. It returns nil after an error.
func ReadChart(sheet *engine.Sheet, block *conf.Node, report *source.Report) *Chart {
	r := &reader{sheet: sheet, report: report}
	kind := block.Get("type")
	c := &Chart{Type: kind.OneOf(Line, Area, Bar, Scatter, Heatmap, Distribution, Tornado)}
	if kind != nil && kind.String() != c.Type {
		return nil
	}
	c.X, c.Y = r.axis(block.Get("x"), block.At), r.axis(block.Get("y"), block.At)
	switch c.Type {
	case Heatmap:
		r.require(block, slices.Concat(sharedKeys, heatKeys)...)
		r.heatmap(c, block)
	case Distribution, Tornado:
		r.require(block, append(slices.Clone(sharedKeys), "of")...)
		r.uncertain(c, block)
	default:
		r.require(block, slices.Concat(sharedKeys, plotKeys)...)
		r.plot(c, block)
	}
	r.marks(c, block.Get("marks"), false)
	r.marks(c, block.Get("bands"), true)
	c.Controls, c.Varies = r.controls(block.Get("controls"))
	if r.failed {
		return nil
	}
	c.Needs, c.Exports = r.needs(), r.Exports
	for _, a := range []*Axis{c.X, c.Y} {
		a.Log = a.Log && !a.Category
		if a.Label == nil {
			a.Label = phrase.Plain("")
		}
	}
	return c
}

func (r *reader) plot(c *Chart, block *conf.Node) {
	c.Stack, c.Samples = block.Get("stack").Bool(false), block.Get("samples").Int(33, 2, MaxPoints)
	items := block.Get("series").Items()
	if items == nil && subject(block.Get("y")) != nil {
		items = []*conf.Node{subject(block.Get("y"))}
	}
	if len(items) == 0 || len(items) > maxSeries {
		if !r.failed {
			r.errorf(block.At, "a chart needs from 1 to %d series", maxSeries).Hint("write `series = [\"cost\"]`")
		}
		return
	}
	sweeps := block.Get("data") == nil && slices.ContainsFunc(items, func(n *conf.Node) bool { return n.Get("data") == nil })
	if sweeps && c.Type == Bar && block.Get("x") == nil {
		r.comparison(c, block, items)
		return
	}
	if sweeps && !r.vary(c.X, block.Get("x"), "x") {
		// The series may have mistakes of their own, unless they need a name that only the axis would define.
		for _, item := range items {
			if item.Get("data") == nil && r.sheet.Definition(strings.TrimSpace(c.X.of.Value)) != nil {
				r.optional(subject(item))
			}
		}
		r.failed = true
		return
	}
	for _, item := range items {
		if s := r.series(c, block, item); s != nil {
			c.Series = append(c.Series, s)
			c.X.Category = c.X.Category || s.Type == Bar
		}
	}
	if r.failed {
		return
	}
	if c.Y.Category {
		r.errorf(c.Series[0].Of.At, "a series must be numbers or dates, but this is %s", c.Series[0].Of.Type())
	}
	if sweeps && c.X.Category && !c.X.IsDiscrete() {
		r.errorf(c.X.At, "bars need an axis with `values` or a `step`")
	}
	// A lone series and its axis share a name, unless the author has given each its own.
	if lone := c.Series[0]; len(c.Series) == 1 && c.Y.Label == nil {
		c.Y.Label = lone.Label
	} else if len(c.Series) == 1 && c.Y.Label.String() != "" && (items[0].Get("label") == nil || subject(block.Get("y")) == items[0]) {
		lone.Label = c.Y.Label
	}
}

// comparison makes one bar of each series, as the rows of a list that the author could have written.
func (r *reader) comparison(c *Chart, block *conf.Node, items []*conf.Node) {
	glue := block.At.Reading
	pieces := []engine.Text{glue("[")}
	for _, n := range items {
		if r.require(n, "of", "label"); subject(n) == nil {
			r.errorf(n.At, "this series needs `of`, the expression to plot")
			continue
		}
		f := r.formula(subject(n).Text())
		if r.measure(c.Y, f); f != nil && c.Y.Category {
			r.errorf(f.At, "a series must be numbers or dates, but this is %s", f.Type())
		}
		if f != nil {
			f.buildOnly = true
		}
		name := strings.NewReplacer(`"`, "″", "“", "‘", "”", "’", "\n", " ").Replace(r.label(n.Get("label"), f, subject(n).String()).String())
		pieces = append(pieces, glue(`{name: "`+name+`", height: (`), subject(n).Text(), glue("\n)}, "))
	}
	if r.failed {
		return
	}
	s := &Series{Type: Bar, Dash: "solid", Label: c.Y.Label, Rows: r.formula(source.Join(append(pieces, glue("]"))...))}
	if s.Rows == nil {
		return
	}
	row := engine.Param{Type: s.Rows.Type().Item()}
	s.X, s.Of, c.Y.Format = r.made(block.At, "name", row), r.formula(shown(glue("height"), block.Get("y")), row), nil
	if c.Series = []*Series{s}; s.Label.String() == "" {
		s.Label = phrase.Plain("value")
	}
	r.measure(c.X, s.X)
	r.measure(c.Y, s.Of)
}

func (r *reader) series(c *Chart, block, n *conf.Node) *Series {
	r.require(n, seriesKeys...)
	// A series may set these for itself.
	setting := func(key string) *conf.Node {
		if own := n.Get(key); own != nil {
			return own
		}
		return block.Get(key)
	}
	of := subject(n)
	if of == nil {
		r.errorf(n.At, "this series needs `of`, the expression to plot")
		return nil
	}
	s := &Series{Type: c.Type, Dash: n.Get("line").OneOf("solid", "dashed", "dotted"), Interval: n.Get("interval").Bool(false)}
	if own := n.Get("type"); own != nil {
		s.Type = own.OneOf(Line, Area, Bar, Scatter)
	}
	s.Scatter = s.Type == Scatter
	param := c.X.param
	if data := setting("data"); data != nil {
		if s.Rows, param = r.rows(data); s.Rows == nil {
			return nil
		}
		x := subject(setting("x"))
		if x == nil {
			r.errorf(n.At, "rows need `x`, the expression that places each one")
			return nil
		}
		s.X = r.formula(shown(x.Text(), block.Get("x")), param)
		r.place(c.X, s.X, x.String())
		s.Group = r.optional(setting("group"), param)
	} else if n.Get("x") != nil || n.Get("group") != nil {
		r.errorf(n.At, "a series' own `x` and `group` are for rows, so it needs `data`")
	}
	s.Of = r.formula(shown(of.Text(), block.Get("y")), param)
	s.PointLabel = r.optional(setting("point_label"), param)
	s.Label = r.label(n.Get("label"), s.Of, of.String())
	if r.measure(c.Y, s.Of); s.Of != nil {
		if s.Group == nil {
			s.Quantity = s.Of.Definition()
		}
		if s.Interval && (s.Rows != nil || s.Of.Uncertain() == nil || c.Stack) {
			r.errorf(n.Get("interval").At, "`interval` is for an unstacked curve that depends on an `@uncertain` input")
		}
	}
	return s
}

func (r *reader) heatmap(c *Chart, block *conf.Node) {
	value := block.Get("value")
	if subject(value) == nil || c.X.of.Value == "" || c.Y.of.Value == "" {
		r.errorf(block.At, "a heatmap needs `x`, `y` and `value`")
		return
	}
	r.require(value, "of", "label", "scale", "unit", "digits", "decimals", "style")
	c.LogValues = value.Get("scale").OneOf("linear", "log") == "log"
	s := &Series{Type: Heatmap}
	var params []engine.Param
	if data := block.Get("data"); data != nil {
		var row engine.Param
		if s.Rows, row = r.rows(data); s.Rows == nil {
			return
		}
		params = []engine.Param{row}
		s.X, s.Y = r.formula(shown(c.X.of, block.Get("x")), row), r.formula(shown(c.Y.of, block.Get("y")), row)
		r.place(c.X, s.X, c.X.of.Value)
		r.place(c.Y, s.Y, c.Y.of.Value)
	} else {
		if xOK, yOK := r.vary(c.X, block.Get("x"), "x"), r.vary(c.Y, block.Get("y"), "y"); !xOK || !yOK {
			r.failed = true
			return
		}
		if params = []engine.Param{c.X.param, c.Y.param}; c.X.param.Name == c.Y.param.Name {
			r.errorf(c.Y.At, "`x` and `y` can't vary the same name")
			return
		}
	}
	s.Of = r.formula(shown(subject(value).Text(), value), params...)
	s.PointLabel = r.optional(block.Get("text"), params...)
	samples := 24
	if s.PointLabel != nil {
		samples = 7 // so that the texts fit
	} else if s.Of != nil && s.Of.Type().Kind() != engine.KindNumber {
		samples = 48 // the edge between two colours shows its steps more than a ramp does
	}
	c.Samples = block.Get("samples").Int(samples, 2, 70)
	s.Label = r.label(value.Get("label"), s.Of, subject(value).String())
	c.Series = []*Series{s}
}

func (r *reader) uncertain(c *Chart, block *conf.Node) {
	of := block.Get("of")
	if of == nil {
		r.errorf(block.At, "a %s needs `of`, the result to show", c.Type)
		return
	}
	f := r.formula(shown(of.Text(), block.Get("x")))
	if f == nil {
		return
	}
	if f.Type().Kind() != engine.KindNumber || f.Uncertain() == nil {
		r.failed = true
		if !r.report.Failed() {
			r.errorf(of.At, "a %s is of a number that depends on an `@uncertain` input", c.Type)
		}
		return
	}
	s := &Series{Type: Area, Of: f, Label: r.label(nil, f, of.String()), Quantity: f.Definition()}
	r.place(c.X, f, of.String())
	c.Series, c.Y.Shown = []*Series{s}, r.made(block.At, "1% -> %")
	c.Y.Shown.buildOnly = true
	c.Y.Format, c.Y.Label = c.Y.Shown.Format(), phrase.Plain("share of draws")
	if c.Type == Tornado {
		s.Type, c.Y.Category, c.Y.Label = Bar, true, nil
		for _, d := range f.Uncertain() {
			format, low, high := d.Result().Format(), d.Spread.Low, d.Spread.High
			swung := r.formula(of.Text(), engine.Param{Name: d.Name, Type: d.Expr.Type()})
			c.Swings = append(c.Swings, Swing{d.Name, Title(d), swung, low, high, Interval(format, low, high)})
		}
	}
	// A spread of orders of magnitude is unreadable on a linear axis.
	if draws := r.sheet.Simulate([]*engine.Expr{f.Expr}); draws == nil || len(draws[0].Sorted) == 0 {
		r.errorf(of.At, "no draw of this can be computed")
	} else if block.Get("x").Get("scale") == nil {
		c.X.Log = draws[0].Sorted[0] > 0 && draws[0].Quantile(0.95) > 5*draws[0].Quantile(0.05)
	}
}

func (r *reader) marks(c *Chart, list *conf.Node, bands bool) {
	for _, n := range list.Items() {
		r.require(n, "x", "y", "label")
		mark, axis, place := Mark{Axis: "x", Label: r.phrase(n.Get("label"))}, c.X, n.Get("x")
		if place == nil {
			mark.Axis, axis, place = "y", c.Y, n.Get("y")
		}
		switch {
		case len(c.Marks) == maxMarks:
			r.errorf(n.At, "this chart is over the limit of %d marks and bands", maxMarks)
			return
		case place == nil || n.Get("x") != nil && n.Get("y") != nil:
			r.errorf(n.At, "each of `%s` has either `x` or `y`", list.Key).Hint("write `marks = [{ x = \"B_star\" }]` or `bands = [{ y = \"low .. high\" }]`")
			continue
		case bands:
			mark.At, mark.To = r.span(place)
		default:
			if mark.At = r.formula(place.Text()); mark.Label == nil && mark.At != nil && mark.At.Definition() != nil {
				mark.Label = phrase.Plain(Title(mark.At.Definition()))
			}
		}
		if axis.Format != nil {
			r.measure(axis, mark.At)
			r.measure(axis, mark.To)
		}
		c.Marks = append(c.Marks, mark)
	}
}
