// Package charts turns the chart and table blocks of a page into pictures, cells and scripts.
//
// A block's TOML is compiled against the page's sheet (internal/spec), and evaluated at the points
// to plot (internal/sample). go-echarts builds the chart's option, and one TypeScript module
// (internal/draw) lays it out and has ECharts plot it: in goja for the static picture, and in the
// browser, through live.ts, for the live one.
package charts

import (
	"encoding/json"
	"slices"

	"github.com/blackboard-reports/blackboard/charts/internal/draw"
	"github.com/blackboard-reports/blackboard/charts/internal/sample"
	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/conf"
	"github.com/blackboard-reports/blackboard/internal/locale"
)

// A Chart is a chart block, checked and sampled with the author's numbers.
type Chart struct {
	ID, Title, Caption engine.Text          // as written; empty if absent
	Controls           []*engine.Definition // the inputs to offer under it
	Needs              []*engine.Definition // every definition that it depends on
	Quantities         []*engine.Definition // the series that are definitions, in order
	Varies             bool                 // with a reader's inputs
	Uncertain          bool                 // the browser needs uncertain.ts to update it

	// Grids reports whether it is more than curves over a range of numbers.
	//
	// Deprecated: Modules says what a page must load.
	Grids bool

	spec  *spec.Chart
	data  *sample.Data
	words locale.Catalogue
}

// Compile checks a chart block and samples it. It returns nil after an error.
func Compile(sheet *engine.Sheet, block engine.Text, report *engine.Report) *Chart {
	wasSound := !report.Failed()
	root := conf.TOML(block, report)
	if root == nil {
		return nil
	}
	c := &Chart{ID: root.Get("id").Text(), Title: root.Get("title").Text(), Caption: root.Get("caption").Text()}
	if c.spec = spec.ReadChart(sheet, root, report); c.spec == nil {
		return nil
	}
	var ok bool
	if c.data, ok = sample.Chart(sheet, c.spec, report); !ok || wasSound && report.Failed() {
		return nil
	}
	drawn := c.spec.Type == spec.Distribution || c.spec.Type == spec.Tornado
	for _, s := range c.spec.Series {
		drawn = drawn || s.Interval
		c.Grids = c.Grids || s.Rows != nil || s.PointLabel != nil || s.Type != spec.Line && s.Type != spec.Area
		if s.Quantity != nil && !slices.Contains(c.Quantities, s.Quantity) {
			c.Quantities = append(c.Quantities, s.Quantity)
		}
	}
	c.Controls, c.Needs, c.Varies, c.Uncertain = c.spec.Controls, c.spec.Needs, c.spec.Varies, c.spec.Varies && drawn
	c.words = locale.Catalogue(sheet.Words()).Sections("number", "chart")
	c.Grids = c.Grids || c.spec.Stack || !isPlain(c.spec.X) || !isPlain(c.spec.Y)
	return c
}

// isPlain reports whether an axis is an unbroken range of decimal numbers.
func isPlain(a *spec.Axis) bool {
	return !a.Category && !a.IsDiscrete() && a.Format.Kind == "" && a.Format.Style != "hex"
}

// A script is the ChartScript of live.ts.
type script struct {
	Look  *draw.Look       `json:"look"`
	Spec  *spec.Chart      `json:"spec,omitempty"`
	Data  *sample.Data     `json:"data,omitempty"`
	Words locale.Catalogue `json:"words,omitempty"`
}

// Drawing returns everything that decides the static picture, for Draw and as a key to cache it by.
// colour gives a quantity's colour on the page, from 1 to 8, or 0 if it has none.
func (c *Chart) Drawing(colour func(*engine.Definition) int) []byte {
	return encode(script{Look: draw.NewLook(c.spec, colour), Data: c.data, Words: c.words})
}

// Modules lists the files of Scripts that a page's bundle must import for the chart to be live.
func (c *Chart) Modules() []string { return nil }

// Model returns the JSON that a LiveChart takes. export gives an expression's index in the page's script.
func (c *Chart) Model(colour func(*engine.Definition) int, export func(*engine.Expr) int) []byte {
	if c.Varies {
		c.spec.Export(export)
	}
	s := script{Look: draw.NewLook(c.spec, colour)}
	switch {
	case c.Uncertain:
		s.Spec, s.Data = c.spec, c.data.Drawn()
	case c.Varies:
		s.Spec = c.spec
	default:
		s.Data = c.data
	}
	return encode(s)
}

func encode(v any) []byte {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err) // only a number that isn't finite can fail, and the sampler keeps none
	}
	return text
}
