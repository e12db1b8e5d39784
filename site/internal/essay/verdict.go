package essay

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/conf"
	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/breakeven"
	"github.com/blackboard-reports/blackboard/site/internal/markdown"
)

// How each outcome is named in data, and how it reads.
var (
	outcomeNames = [...]string{breakeven.Fails: "fails", breakeven.Partly: "partly", breakeven.Holds: "holds"}
	outcomeWords = [...]string{breakeven.Fails: "Does not hold", breakeven.Partly: "Partly holds", breakeven.Holds: "Holds"}
)

type verdict struct {
	Verdict
	index                int
	says, because, shown string
	holds, partly        *engine.Expr
	formula              source.Text // gives a breakeven.Outcome
	outcome              *engine.Expr
	margins              string
	script               verdictScript
}

// A verdictScript is the Verdict of the theme's page.ts.
type verdictScript struct {
	Outcome int              `json:"outcome"`
	Effort  breakeven.Effort `json:"effort"`
	Sliders []sliderScript   `json:"sliders"`
}

type sliderScript struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Outcome int    `json:"outcome"` // takes the slider's value
	Shades  bool   `json:"shades,omitempty"`
}

func (c *compiler) condition(n *conf.Node) *engine.Expr {
	e, _ := c.compute(n.Text())
	if e != nil && e.Type().Kind() != engine.KindBool {
		n.Errorf("`%s` needs a condition, but this is %s", n.Key, e.Type()).Hint("compare it: `about(x, 1000, factor = 2)` or `x > 10`")
		return nil
	}
	return e
}

func (c *compiler) readVerdict(block *markdown.Block) {
	n := conf.TOML(block.Text, c.report)
	v := &verdict{index: len(c.verdicts)}
	id := n.Get("id").Text()
	if id.Value == "" {
		id = block.At.Reading(fmt.Sprintf("verdict-%d", v.index+1))
	}
	v.ID, c.verdicts = id.Value, append(c.verdicts, v)
	if c.claimID(v.ID, id.Whole()); n == nil || !n.Require("says", "holds", "partly", "because", "show", "id") {
		return
	}
	if n.Get("says") == nil || n.Get("holds") == nil {
		c.report.Errorf(block.At, "a verdict needs `says`, the claim in words, and `holds`, its test")
		return
	}
	says := markdown.Title(n.Get("says").Text(), c, c.report)
	v.says, v.Says, v.because = says.HTML, says.Text, markdown.Caption(n.Get("because").Text(), c, c.report).HTML
	v.shown, v.NumberLabel, v.Number = c.keyNumbers(n.Get("show"))
	glue := block.At.Reading
	pieces := []source.Text{glue("if ("), n.Get("holds").Text(), glue("\n) then 2 else ")}
	v.holds = c.condition(n.Get("holds"))
	if partly := n.Get("partly"); partly != nil {
		if v.partly = c.condition(partly); v.partly == nil {
			return
		}
		pieces = append(pieces, glue("if ("), partly.Text(), glue("\n) then 1 else "))
	}
	if v.holds == nil {
		return
	}
	v.formula = source.Join(append(pieces, glue("0"))...)
	if v.outcome = c.sheet.Compile(v.formula); v.outcome != nil {
		published, _ := v.outcome.Value()
		v.Outcome, v.Reads = outcomeNames[int(published.Num)], outcomeWords[int(published.Num)]
		c.page.Verdicts, c.blocks[block] = append(c.page.Verdicts, v.Verdict), func() string { return c.verdictHTML(v) }
	}
}

// keyNumbers renders a `show` list, and returns its first label and number as text too.
func (c *compiler) keyNumbers(list *conf.Node) (html, firstLabel, firstNumber string) {
	for i, item := range list.Items() {
		of := item
		if item.IsTable() {
			if item.Require("of", "label"); item.Get("of") == nil {
				item.Errorf("this needs `of`, the expression to show")
				continue
			}
			of = item.Get("of")
		}
		e, text := c.compute(of.Text())
		if e == nil {
			continue
		}
		label := markdown.Title(item.Get("label").Text(), c, c.report)
		if label.Text == "" {
			if label.Text = strings.TrimSpace(of.String()); e.Definition() != nil {
				label.Text = labelOf(e.Definition())
			}
			label.HTML = escape(label.Text)
		}
		if html += "<div><dt>" + label.HTML + "</dt><dd>" + c.show(e, text) + "</dd></div>"; i == 0 {
			firstLabel, firstNumber = label.Text, text
		}
	}
	if html != "" {
		html = `<dl class="key-numbers">` + html + "</dl>"
	}
	return html, firstLabel, firstNumber
}

var readsDraws = regexp.MustCompile(`\b(?:chance|quantile)\s*\(`)

// analyse finds how far each slider can move before the verdict changes, and how often it holds.
func (c *compiler) analyse(v *verdict) {
	v.script = verdictScript{Outcome: v.outcome.ID(), Effort: breakeven.Fine, Sliders: []sliderScript{}}
	if readsDraws.MatchString(v.formula.Value) || slices.ContainsFunc(v.outcome.Needs(), func(d *engine.Definition) bool { return readsDraws.MatchString(d.Formula.Value) }) {
		v.script.Effort = breakeven.Coarse
	}
	var items strings.Builder
	for _, d := range v.outcome.Inputs() {
		if d.Slider == nil {
			continue
		}
		moved := c.sheet.Compile(v.formula, engine.Param{Name: d.Name, Type: d.Expr.Type()})
		if moved == nil {
			continue
		}
		stretches := breakeven.Find(*d.Slider, d.Slider.Start, v.script.Effort, func(x float64) breakeven.Outcome {
			outcome, err := moved.Eval(engine.Number(x))
			if err != nil || outcome.IsMissing() {
				return breakeven.Unknown
			}
			return breakeven.Outcome(outcome.Num)
		})
		// A track has room for one verdict: the first.
		slider := sliderScript{d.Name, labelOf(d), moved.ID(), c.shading[d] == ""}
		if v.script.Sliders = append(v.script.Sliders, slider); slider.Shades {
			c.shading[d] = breakeven.Shading(*d.Slider, stretches)
		}
		text := func(x float64) string { return d.Result().Format().Text(engine.Number(x)) }
		write(&items, "<li>", escape(breakeven.Sentence(slider.Label, stretches, text)), "</li>")
	}
	if items.Len() > 0 {
		key := ""
		if !slices.ContainsFunc(v.script.Sliders, func(s sliderScript) bool { return !s.Shades }) {
			key = `<span class="slider-key"> (green on its slider)</span>`
		}
		v.margins = `<p class="margins-title">Moving one input at a time` + key + `</p><ul class="break-even">` + items.String() + "</ul>"
	}
	if v.outcome.Uncertain() != nil {
		v.margins += c.chanceHTML(v)
	}
}

func (c *compiler) chanceHTML(v *verdict) string {
	draws := c.sheet.Simulate([]*engine.Expr{v.outcome})
	if draws == nil {
		return ""
	}
	partly := ""
	if v.partly != nil {
		partly = `, and partly holds in <b data-share="1">` + share(draws[0], breakeven.Partly) + "</b>"
	}
	return `<p class="chance">Drawing the uncertain inputs from their stated ranges, it holds in <b data-share="2">` + share(draws[0], breakeven.Holds) +
		`</b> of the draws` + partly + `<span data-lost>` + lostNote(draws[0]) + `</span>. That follows from the ranges: it is not the chance that the speaker is right.</p>`
}

func (c *compiler) verdictHTML(v *verdict) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<div class="verdict" id="%s" data-verdict="%d"><p class="stamp"><strong class="outcome %s">%s</strong>`, escape(v.ID), v.index, v.Outcome, v.Reads)
	if v.outcome.Inputs() != nil {
		out.WriteString(` <span class="yours" role="status"></span>`)
	}
	write(&out, `</p><p class="says">`, v.says, "</p>", v.shown, v.because, `<div class="margins">`)
	for i, test := range []*engine.Expr{v.holds, v.partly} {
		if test != nil {
			write(&out, `<div class="test scroll"><span class="margins-title">`, [...]string{"Holds if", "Partly if"}[i], "</span>")
			writeSteps(&out, test.Steps(c.style())[:1], false)
			out.WriteString("</div>")
		}
	}
	return out.String() + v.margins + "</div></div>\n"
}
