package essay

import (
	"fmt"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/site/internal/breakeven"
)

// simulate finds the 90% interval of each result that a board or a pop-up can show, in one pass over the draws.
func (c *compiler) simulate() {
	var exprs []*engine.Expr
	var keep []func(string)
	add := func(e *engine.Expr, set func(string)) {
		if e.Type().Kind() == engine.KindNumber && e.Uncertain() != nil {
			exprs, keep = append(exprs, e), append(keep, set)
		}
	}
	for _, d := range c.sheet.Definitions() {
		if d.Spread != nil {
			c.spreads[d] = `<span class="interval">90%: <span data-range="` + escape(d.Name) + `">` + statedRange(d) + "</span></span>"
		} else if c.needed[d] {
			add(d.Result(), func(html string) { c.spreads[d] = html })
		}
	}
	c.spreadOfFormula = make([]string, len(c.formulas))
	for i, e := range c.formulas {
		add(e, func(html string) { c.spreadOfFormula[i] = html })
	}
	if exprs == nil {
		return
	}
	for i, draws := range c.sheet.Simulate(exprs) {
		keep[i](fmt.Sprintf(`<span class="interval">90%%: <span data-interval="%d">%s</span></span>`, exprs[i].ID(), escape(interval(exprs[i].Format(), draws))))
	}
}

// interval and lostNote have twins in the theme's uncertain.ts.
func interval(f *engine.Format, draws engine.Draws) string {
	if len(draws.Sorted) == 0 {
		return "no draw can be computed"
	}
	low, high := f.Text(engine.Number(draws.Quantile(0.05))), f.Text(engine.Number(draws.Quantile(0.95)))
	if low == high {
		return low + lostNote(draws)
	}
	return breakeven.Span(low, "to", high) + lostNote(draws)
}

func lostNote(draws engine.Draws) string {
	if draws.Lost == 0 {
		return ""
	}
	return fmt.Sprintf(" (leaving out %d that can’t be computed)", draws.Lost)
}

// share words the part of the draws that have an outcome. It is never all or none unless that is exact.
func share(draws engine.Draws, outcome breakeven.Outcome) string {
	count, total := 0, len(draws.Sorted)
	for _, drawn := range draws.Sorted {
		if drawn == float64(outcome) {
			count++
		}
	}
	switch {
	case count == 0:
		return "none"
	case count == total:
		return "all"
	case 100*count < total:
		return "under 1%"
	case 100*count > 99*total:
		return "over 99%"
	}
	return fmt.Sprintf("%d%%", (200*count+total)/(2*total))
}
