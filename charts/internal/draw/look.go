// Package draw decides how a chart looks. Go builds the ECharts option, once. The TypeScript here
// fills it with data for a given size, and draws the axes and labels around what ECharts plots.
// It runs unchanged in the build and in the browser, so static and live charts agree.
package draw

import (
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
)

const colours = 8

// A Look is everything about a chart's appearance that no input changes. Its twin is in look.ts.
type Look struct {
	Type    string         `json:"type"`
	X       Axis           `json:"x"`
	Y       Axis           `json:"y"`
	Z       *Axis          `json:"z,omitempty"`       // a heatmap's values
	Stacked []bool         `json:"stacked,omitempty"` // for each series
	Spare   []int          `json:"spare"`             // colours for groups, best first
	Option  map[string]any `json:"option"`
}

// An Axis says how to place and write the values along one direction.
type Axis struct {
	Format   *engine.Format `json:"format"`
	Log      bool           `json:"log,omitempty"`
	Discrete bool           `json:"discrete,omitempty"`
	Unit     string         `json:"unit,omitempty"` // of a download
	Size     float64        `json:"size,omitempty"` // of that unit
}

func newAxis(shown *spec.Formula, log, discrete bool) Axis {
	a := Axis{Format: shown.Format(), Log: log, Discrete: discrete}
	if shown.Type().Kind() == engine.KindNumber {
		a.Unit, a.Size = shown.Type().Unit()
	}
	return a
}

// NewLook builds a chart's look. colour gives a quantity's colour on the page, or 0.
func NewLook(c *spec.Chart, colour func(*engine.Definition) int) *Look {
	look := &Look{Type: c.Type}
	for _, s := range c.Series {
		if c.Stack {
			// A line over stacked areas or bars is a total or a limit, and no part of the stack.
			look.Stacked = append(look.Stacked, s.Type != spec.Scatter && (s.Type != spec.Line || c.Type == spec.Line))
		}
	}
	ofRows := c.Type == spec.Heatmap && c.Series[0].Rows != nil
	look.X = newAxis(c.X.Shown, c.X.Log, c.X.IsDiscrete() || ofRows)
	look.Y = newAxis(c.Y.Shown, c.Y.Log, c.Y.IsDiscrete() || ofRows)
	if c.Type == spec.Heatmap {
		z := newAxis(c.Series[0].Of, c.LogValues, false)
		look.Z = &z
	}
	var own []int
	own, look.Spare = assignColours(c, colour)
	look.Option = option(c, own)
	return look
}

// assignColours gives each series a colour that no other has, as far as there are enough.
// A series with groups gets 0, since each of its groups takes a spare one.
func assignColours(c *spec.Chart, colour func(*engine.Definition) int) (own, spare []int) {
	own = make([]int, len(c.Series))
	for i, s := range c.Series {
		if s.Quantity != nil {
			if n := colour(s.Quantity); !slices.Contains(own, n) {
				own[i] = n
			}
		}
	}
	// The colours of the controls under the chart already mean something, so they come last.
	var ofControls, last []int
	for _, d := range c.Controls {
		ofControls = append(ofControls, colour(d))
	}
	for n := 1; n <= colours; n++ {
		switch {
		case slices.Contains(own, n):
		case slices.Contains(ofControls, n):
			last = append(last, n)
		default:
			spare = append(spare, n)
		}
	}
	spare = append(spare, last...)
	for i, s := range c.Series {
		if len(spare) == 0 {
			spare = []int{1, 2, 3, 4, 5, 6, 7, 8}
		}
		if own[i] == 0 && s.Group == nil && s.Type != spec.Heatmap {
			own[i], spare = spare[0], spare[1:]
		}
	}
	if len(spare) == 0 {
		spare = []int{1, 2, 3, 4, 5, 6, 7, 8}
	}
	return own, spare
}

func option(c *spec.Chart, own []int) map[string]any {
	chart := charts.NewLine()
	chart.SetGlobalOptions(
		charts.WithAnimation(false),
		charts.WithXAxisOpts(opts.XAxis{Show: opts.Bool(false)}),
		charts.WithYAxisOpts(opts.YAxis{Show: opts.Bool(false), Inverse: opts.Bool(true)}),
		charts.WithTooltipOpts(opts.Tooltip{TriggerOn: "none", BackgroundColor: "var(--paper)", BorderColor: "var(--muted)"}),
	)
	for i, s := range c.Series {
		if s.Type != spec.Heatmap {
			chart.MultiSeries = append(chart.MultiSeries, series(s, own[i], c.Type == spec.Distribution))
		}
	}
	if slices.ContainsFunc(c.Series, func(s *spec.Series) bool { return s.Type == spec.Bar }) {
		chart.ExtendXAxis(opts.XAxis{Show: opts.Bool(false)})
		chart.ExtendYAxis(opts.YAxis{Show: opts.Bool(false)})
	}
	chart.Validate()
	// go-echarts also writes a title, a legend, a toolbox and a palette, which the page has its own of.
	all, kept := chart.JSON(), map[string]any{}
	for _, key := range []string{"animation", "tooltip", "xAxis", "yAxis", "series"} {
		kept[key] = all[key]
	}
	return kept
}

func series(s *spec.Series, colour int, binned bool) charts.SingleSeries {
	series := charts.SingleSeries{Type: s.Type}
	if colour != 0 {
		series.Color = "var(--q" + strconv.Itoa(colour) + ")"
	}
	switch s.Type {
	case spec.Bar:
		series.BarGap, series.XAxisIndex, series.YAxisIndex = "0%", 1, 1
	case spec.Scatter:
		// A large series is one path, however many points it has.
		series.Large, series.LargeThreshold = opts.Bool(true), 1
		series.ItemStyle = &opts.ItemStyle{Opacity: opts.Float(0.9)}
	default:
		series.Type, series.Symbol = spec.Line, "none"
		series.LineStyle = &opts.LineStyle{Width: 2.25, Type: s.Dash}
		if s.Type == spec.Area {
			series.AreaStyle = &opts.AreaStyle{Opacity: opts.Float(0.2)}
		}
		if binned {
			series.Step, series.LineStyle.Width = "middle", 1.5
		}
	}
	return series
}
