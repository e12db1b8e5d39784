package essay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/site/internal/breakeven"
)

// The positions of a range input. The script turns them into values, so that a log scale works.
const trackPositions = 1000

func (c *compiler) controls(inputs []*engine.Definition) string {
	if len(inputs) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString(`<div class="controls">`)
	for _, d := range inputs {
		c.writeControl(&out, d)
	}
	return out.String() + "</div>"
}

// writeControl writes a control that is disabled until the page's script has started.
func (c *compiler) writeControl(out *strings.Builder, d *engine.Definition) {
	c.controlCount++
	label, id := escape(labelOf(d)), fmt.Sprintf("control:%d", c.controlCount)
	fmt.Fprintf(out, `<div class="%s" data-input="%s"><label for="%s">%s %s</label>`,
		strings.TrimSpace("control "+c.class(d)), escape(d.Name), id, label, c.symbolBesideLabel(d))
	if d.Choice != nil {
		write(out, `<select id="`, id, `" disabled>`, c.optionsOf(d), "</select></div>")
		return
	}
	fmt.Fprintf(out, `<input id="%s" type="range" max="%d" value="%.0f" disabled`, id, trackPositions, trackPositions*breakeven.Share(*d.Slider, d.Slider.Start))
	if c.shading[d] != "" {
		write(out, ` style="--shading:`, c.shading[d], `"`)
	}
	unit, size := d.EntryUnit()
	fmt.Fprintf(out, `><span class="entry"><input type="text" value="%.6g" aria-label="%s, exact value" disabled><span>%s</span></span></div>`,
		d.Slider.Start/size, label, escape(unit))
}

func (c *compiler) optionsOf(d *engine.Definition) string {
	if c.options[d] == "" {
		var out strings.Builder
		for i, option := range d.Choice.Options {
			state := ""
			if i == d.Choice.Start {
				state = " selected"
			} else if !d.CanCompute(option) {
				state = " disabled"
			}
			write(&out, "<option", state, ">", escape(d.Choice.Labels[i]), "</option>")
		}
		c.options[d] = out.String()
	}
	return c.options[d]
}

// symbolBesideLabel is empty if the symbol would only repeat the label, as in "gas price gas".
func (c *compiler) symbolBesideLabel(d *engine.Definition) string {
	if d.Symbol.Value == "" && (d.Label == "" || len(d.Name) > 2 && slices.Contains(strings.Fields(strings.ToLower(d.Label)), strings.ToLower(d.Name))) {
		return ""
	}
	return `<span class="symbol">(<math>` + d.MathML(c.style()) + "</math>)</span>"
}
