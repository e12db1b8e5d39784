package markdown

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/document"
)

// sayUnitOnce deals with a unit typed beside a value that brings its own. A sign, as in ${{ price }}
// or {{ rate }}%, is dropped. A word gets a warning, since the value's unit may change with its size.
func (c *compiler) sayUnitOnce(value *inline) {
	shown := func() string { return document.Prose{c.compute(value)}.Text() }
	if before, ok := value.PreviousSibling().(*ast.Text); ok && !before.SoftLineBreak() {
		for _, sign := range []string{"$", "£", "€", "¥"} {
			typed := c.text.Value[before.Segment.Start:before.Segment.Stop]
			if strings.HasSuffix(typed, sign) && strings.HasPrefix(strings.TrimPrefix(shown(), "−"), sign) {
				before.Segment.Stop = before.Segment.Start + len(strings.TrimSuffix(strings.TrimSuffix(typed, sign), `\`))
			}
		}
	}
	after, ok := value.NextSibling().(*ast.Text)
	if !ok {
		return
	}
	start := after.Segment.Start
	typed := c.text.Value[start:min(len(c.text.Value), start+40)]
	if strings.HasPrefix(typed, "%") && strings.HasSuffix(shown(), "%") {
		after.Segment.Start++
	} else if rest, spaced := strings.CutPrefix(typed, " "); spaced {
		word := rest[:strings.IndexFunc(rest+" ", func(r rune) bool { return !unicode.IsLetter(r) })]
		number, unit, _ := strings.Cut(shown(), " ")
		if unit = unit[strings.LastIndexByte(unit, ' ')+1:]; unit != "" && word != "" && strings.ContainsFunc(number, isDigit) &&
			strings.TrimSuffix(unit, "s") == strings.TrimSuffix(word, "s") {
			c.report.Warnf(c.text.Span(start+1, start+1+len(word)), "this reads “%s %s”", source.Brief(shown()), word).
				Hint("a value shows its own unit, so leave this one out")
		}
	}
}
