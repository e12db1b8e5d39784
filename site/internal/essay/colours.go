package essay

import (
	"slices"
	"strconv"

	"github.com/blackboard-reports/blackboard/engine"
)

const colourCount = 8

// chooseColours gives one colour to each plotted quantity, and those left over to the sliders.
// When they run out, a quantity shares the least used one that is on none of its charts.
func (c *compiler) chooseColours() {
	var uses [colourCount + 1]int
	give := func(d *engine.Definition) {
		cost := uses
		for _, f := range c.figures {
			if f.chart != nil && slices.Contains(f.chart.Quantities, d) {
				for _, neighbour := range f.chart.Quantities {
					cost[c.colours[neighbour]] += 1000
				}
			}
		}
		c.colours[d] = 1 + slices.Index(cost[1:], slices.Min(cost[1:]))
		uses[c.colours[d]]++
	}
	var underCharts []*engine.Definition
	for _, f := range c.figures {
		if f.chart == nil {
			continue
		}
		underCharts = append(underCharts, f.chart.Controls...)
		for _, d := range f.chart.Quantities {
			if c.colours[d] == 0 {
				give(d)
			}
		}
	}
	for _, d := range append(underCharts, c.sheet.Definitions()...) {
		if d.Slider != nil && c.colours[d] == 0 && slices.Contains(uses[1:], 0) {
			give(d)
		}
	}
}

func (c *compiler) colour(d *engine.Definition) int { return c.colours[d] }

func (c *compiler) class(d *engine.Definition) string {
	if c.colours[d] == 0 {
		return ""
	}
	return "q" + strconv.Itoa(c.colours[d])
}
