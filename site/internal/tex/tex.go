// Package tex turns an author's TeX into MathML, with Temml running inside the build.
package tex

import (
	"errors"
	"strings"

	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/cache"
	"github.com/blackboard-reports/blackboard/site/internal/document"
)

// Render returns a math element as MathML nodes, or nil after reporting a mistake.
// Each \val{expr} becomes the node that value returns for it. With a nil value, \val is a mistake.
func Render(text source.Text, display bool, store *cache.Cache, value func(expr source.Text) document.Node, report *source.Report) document.Prose {
	if !withinLimits(text, report) {
		return nil
	}
	marked, vals, ok := markValues(text, report)
	if !ok {
		return nil
	}
	if value == nil && len(vals) > 0 {
		report.Errorf(vals[0].expr.Whole(), "`\\val` can't be used here")
		return nil
	}
	// The values come first, so that their mistakes are reported beside any in the TeX.
	values := make(document.Prose, len(vals))
	for i, val := range vals {
		values[i] = value(val.expr)
		if shown := values[i].Value; shown != nil && !shown.Words {
			shown.Brackets = val.brackets
		}
	}
	markup, err := convert(marked.Value, display, store)
	if err != nil {
		explain(err, marked, report)
		return nil
	}
	formula := fillValues(markup, values)
	if formula == nil {
		report.Errorf(text.Whole(), "`\\val` can stand only where a number could")
	}
	return formula
}

// Symbol returns one MathML element to embed in a formula, or "" after reporting a mistake.
func Symbol(text source.Text, store *cache.Cache, report *source.Report) string {
	if strings.TrimSpace(text.Value) == "" {
		report.Errorf(text.Whole(), "the symbol is empty")
		return ""
	}
	formula := Render(text, false, store, nil, report)
	if formula == nil {
		return ""
	}
	markup := formula[0].Text
	content := strings.TrimSuffix(markup[strings.IndexByte(markup, '>')+1:], "</math>")
	if !isOneElement(content) {
		return "<mrow>" + content + "</mrow>"
	}
	return content
}

func explain(err error, text source.Text, report *source.Report) {
	if m, ok := errors.AsType[*mistake](err); ok {
		m.report(text, report)
		return
	}
	report.Errorf(text.Whole(), "can't typeset this TeX: %v", err)
}
