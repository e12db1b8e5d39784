package essay

import (
	"strconv"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/site/internal/markdown"
	"github.com/blackboard-reports/blackboard/site/internal/tex"
)

func (c *compiler) readBoard(block *markdown.Block, index int) {
	for _, d := range c.sheet.Shown(index) {
		if d.Expr != nil {
			c.need(d.Expr.Needs())
		}
		c.onBoard[d] = c.onBoard[d] || !block.Hidden
	}
	if !block.Hidden {
		c.blocks[block] = func() string { return c.board(index) }
	}
}

// checkDefinitions finds the mistakes in marks that only a page can judge.
func (c *compiler) checkDefinitions() {
	for _, d := range c.sheet.Definitions() {
		if d.Symbol.Value != "" && (c.needed[d] || c.onBoard[d] || d.Expr == nil) {
			c.symbols[d] = tex.Symbol(d.Symbol, c.store, c.report)
		}
		if c.needed[d] || c.onBoard[d] {
			c.origins[d] = c.origin(d)
		}
	}
}

func (c *compiler) style() engine.Style {
	return engine.Style{Class: c.class, Symbol: func(d *engine.Definition) string {
		if c.symbols[d] == "" {
			c.symbols[d] = tex.Symbol(d.Symbol, c.store, c.report)
		}
		return c.symbols[d]
	}}
}

func (c *compiler) board(index int) string {
	lines := c.sheet.Board(index, c.style())
	if len(lines) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString(`<div class="board">`)
	for _, line := range lines {
		c.writeLine(&out, line, true)
	}
	return out.String() + "</div>\n"
}

func write(out *strings.Builder, texts ...string) {
	for _, text := range texts {
		out.WriteString(text)
	}
}

// A browser gives no room to an operator that stands beside only text, so the stylesheet spaces this one.
const equals = `<mtext class="eq">=</mtext>`

// writeSteps puts each step in a math element of its own, so that a long line wraps at its equals signs.
func writeSteps(out *strings.Builder, steps []engine.Step, leading bool) {
	for i, step := range steps {
		sign := equals
		if i == 0 && !leading {
			sign = ""
		}
		if step.Narrow == "" {
			write(out, "<math>", sign, step.Wide, "</math>")
		} else {
			write(out, `<math class="wide">`, sign, step.Wide, `</math><math class="narrow">`, sign, step.Narrow, "</math>")
		}
	}
}

func (c *compiler) writeResult(out *strings.Builder, e *engine.Expr, class string) {
	v, _ := e.Eval()
	write(out, `<span class="result"><span class="eq">=</span><span class="`, class, `"`, c.live(e), ">", escape(e.Format().Text(v)), "</span></span>")
}

func (c *compiler) writeLine(out *strings.Builder, line engine.Line, withControl bool) {
	d := line.Definition
	if d == nil {
		write(out, `<div class="line"><div class="working scroll"><math>`, line.Symbol, `</math><div class="steps">`)
		writeSteps(out, line.Steps, true)
		out.WriteString("</div></div></div>")
		return
	}
	class := "line"
	if len(line.Steps) == 0 {
		class = "line given"
	}
	write(out, `<div class="`, class, `" data-def="`, escape(d.Name), `">`)
	if d.Label != "" || c.origins[d] != "" {
		write(out, `<p class="note"><span class="label">`, escape(d.Label), "</span> ", c.origins[d], "</p>")
	}
	write(out, `<div class="working scroll"><math>`, line.Symbol, `</math><div class="steps">`)
	writeSteps(out, line.Steps, true)
	if d.Expr != nil {
		c.writeResult(out, d.Result(), strings.TrimSpace("answer "+c.class(d)))
	}
	write(out, c.spreads[d], "</div></div>")
	if withControl && (d.Slider != nil || d.Choice != nil) {
		c.writeControl(out, d)
	}
	out.WriteString("</div>")
}

// working typesets what a pop-up may open, but can't copy from a board.
func (c *compiler) working() string {
	var out strings.Builder
	for _, d := range c.sheet.Definitions() {
		if c.needed[d] && !c.onBoard[d] {
			c.writeLine(&out, d.Line(c.style()), false)
		}
	}
	for i, e := range c.formulas {
		write(&out, `<div class="line" data-def="`, strconv.Itoa(i+1), `"><div class="working scroll"><div class="steps">`)
		writeSteps(&out, e.Steps(c.style()), false)
		c.writeResult(&out, e, "answer")
		write(&out, c.spreadOfFormula[i], "</div></div></div>")
	}
	return out.String()
}
