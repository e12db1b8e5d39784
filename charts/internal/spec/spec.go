// Package spec reads the TOML of a chart or a table, and compiles its expressions.
// The types here are what the samplers work from, in Go and, as JSON, in the browser.
package spec

import (
	"strconv"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/phrase"
	"github.com/blackboard-reports/blackboard/internal/source"
)

// The types of chart. The first four are types of series too.
const (
	Line         = "line"
	Area         = "area"
	Bar          = "bar"
	Scatter      = "scatter"
	Heatmap      = "heatmap"
	Distribution = "distribution"
	Tornado      = "tornado"
)

// MaxPoints bounds one series, a heatmap's cells, and a table's rows.
const MaxPoints = 5000

// A Formula is an expression that the browser knows by its index in the page's script.
type Formula struct {
	*engine.Expr
	At source.Span

	index     int
	buildOnly bool // the browser has no use for it
}

// MarshalJSON writes the index that the formula was given by its block's Export.
func (f *Formula) MarshalJSON() ([]byte, error) { return []byte(strconv.Itoa(f.index)), nil }

// Exports are the parts of a block that the browser evaluates.
type Exports struct {
	formulas []*Formula
	phrases  []phrase.Phrase
}

// Export gives each expression its index in the page's script. It comes before the block is written as JSON.
func (e *Exports) Export(export func(*engine.Expr) int) {
	for _, f := range e.formulas {
		if !f.buildOnly {
			f.index = export(f.Expr)
		}
	}
	for _, p := range e.phrases {
		p.Export(export)
	}
}

// An Axis says what a direction measures and, if the chart varies it, over what.
type Axis struct {
	Label    phrase.Phrase  `json:"label"`
	Log      bool           `json:"log,omitempty"`
	Category bool           `json:"category,omitempty"` // its values are names, evenly spaced
	Format   *engine.Format `json:"format"`
	Low      *Formula       `json:"low,omitempty"`
	High     *Formula       `json:"high,omitempty"`
	Step     float64        `json:"step,omitempty"`
	Values   *Formula       `json:"values,omitempty"`
	Current  *Formula       `json:"current,omitempty"` // where the reader's input stands

	At    source.Span `json:"-"`
	Shown *Formula    `json:"-"` // the first formula on it, which settles its unit
	of    engine.Text
	param engine.Param
}

// IsDiscrete reports whether the axis has a fixed list of values.
func (a *Axis) IsDiscrete() bool { return a.Values != nil || a.Step != 0 }

// A Series is one quantity on a chart, or one column of a table.
// With Rows, its formulas take a row; without, the value of each varied axis.
type Series struct {
	Label      phrase.Phrase `json:"label"`
	Of         *Formula      `json:"of"`
	Rows       *Formula      `json:"rows,omitempty"`
	X          *Formula      `json:"x,omitempty"`
	Y          *Formula      `json:"y,omitempty"` // of a heatmap's row
	PointLabel *Formula      `json:"pointLabel,omitempty"`
	Group      *Formula      `json:"group,omitempty"`
	Interval   bool          `json:"interval,omitempty"`
	Scatter    bool          `json:"scatter,omitempty"` // so its points are not refined

	Type     string             `json:"-"`
	Dash     string             `json:"-"`
	Quantity *engine.Definition `json:"-"` // what it plots, if it has a name
}

// A Mark is a line across the chart or, with To, a band.
type Mark struct {
	Axis  string        `json:"axis"`
	At    *Formula      `json:"at"`
	To    *Formula      `json:"to,omitempty"`
	Label phrase.Phrase `json:"label,omitempty"`
}

// A Swing is one bar of a tornado: the result as a function of one uncertain input.
type Swing struct {
	Name  string   `json:"name"`
	Label string   `json:"label"`
	Of    *Formula `json:"of"`
	Low   float64  `json:"low"`
	High  float64  `json:"high"`
	Range string   `json:"range"`
}

// A Chart is a compiled chart block.
type Chart struct {
	Exports
	Type    string    `json:"type"`
	X       *Axis     `json:"x"`
	Y       *Axis     `json:"y"`
	Series  []*Series `json:"series"`
	Marks   []Mark    `json:"marks,omitempty"`
	Swings  []Swing   `json:"swings,omitempty"`
	Samples int       `json:"samples"`

	Stack     bool                 `json:"-"`
	LogValues bool                 `json:"-"` // a heatmap's ramp is logarithmic
	Controls  []*engine.Definition `json:"-"`
	Needs     []*engine.Definition `json:"-"`
	Varies    bool                 `json:"-"` // with a reader's inputs
}

// A Table is a compiled table block. Its rows are the values of Axis, or the records of Rows.
type Table struct {
	Exports
	Axis    *Axis           `json:"axis,omitempty"`
	Rows    *Formula        `json:"rows,omitempty"`
	Columns []*Formula      `json:"columns"`
	Labels  []phrase.Phrase `json:"labels"`

	Controls []*engine.Definition `json:"-"`
	Needs    []*engine.Definition `json:"-"`
	Varies   bool                 `json:"-"`
}
