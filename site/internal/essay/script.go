package essay

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/site/internal/theme"
)

// writeScript writes the Page of the theme's page.ts, and lists the features that run it.
func (c *compiler) writeScript() {
	page := c.page
	var charts, tables []string
	var verdicts []verdictScript
	uses := func(feature string, needed bool) {
		if needed && !slices.Contains(page.Features, feature) {
			page.Features = append(page.Features, feature)
		}
	}
	definitions := c.sheet.Definitions()
	hasInputs := slices.ContainsFunc(definitions, func(d *engine.Definition) bool { return d.Slider != nil || d.Choice != nil })
	uses("controls", hasInputs) // first, to claim the numbers that can be dragged
	uses("explain", len(c.needed) > 0)
	for _, f := range c.figures {
		switch {
		case f.chart != nil:
			charts = append(charts, string(f.chart.Script(c.colour)))
			uses("charts", true)
			for _, module := range f.chart.Modules() {
				uses(module, true)
			}
			uses("grids", f.chart.Grids)
			uses("uncertain-charts", f.chart.Uncertain)
		case f.table.Varies:
			tables = append(tables, string(f.table.Script()))
			uses("tables", true)
		default:
			tables = append(tables, "null")
		}
	}
	for _, v := range c.verdicts {
		verdicts = append(verdicts, v.script)
		uses("verdicts", v.outcome.Inputs() != nil)
		uses("break-even", len(v.script.Sliders) > 0)
	}
	uses("uncertain", slices.ContainsFunc(definitions, func(d *engine.Definition) bool { return d.Spread != nil && c.needed[d] }))
	if page.Features == nil {
		return
	}
	encoded, _ := json.Marshal(verdicts)
	compiled := c.sheet.Script()
	uses("basic", c.sheet.IsBasic())
	page.Script = fmt.Sprintf("blackboardPage={compiled:%s,charts:[%s],tables:[%s],verdicts:%s}\n", compiled, strings.Join(charts, ","), strings.Join(tables, ","), encoded)
	page.ScriptPath = theme.AssetPath("pages/page.js", []byte(page.Script))
}
