package resolve

import (
	"fmt"
	"strings"

	"github.com/blackboard-reports/blackboard/engine/internal/syntax"
)

// number looks up a literal's unit. No variable ever changes a unit, so one of the same name
// is only worth a hint or a warning.
func (w *walker) number(e *syntax.Number) {
	if e.Unit == nil {
		return
	}
	_, ok := w.page.Units.Product(e.Scale, e.Unit, func(i int) string {
		if name := e.Unit[i].Name; w.find(name) != nil {
			return fmt.Sprintf("`%s` is a name, not a unit: write `%s`", name, withOperator(e, i))
		}
		return ""
	})
	for i, factor := range e.Unit {
		if ok && w.isVariable(factor) {
			before, after := splitAt(e, i)
			w.page.report.Warnf(factor.At, "`%s` is read as a unit here, not as the variable", factor.Name).
				Hintf("write `%s` for the variable, or `%s%s%s` for the unit", withOperator(e, i), before, w.page.Units.Alternative(factor.Name), after)
		}
	}
}

// isVariable reports whether the file that uses a unit also gives its name to a value.
func (w *walker) isVariable(unit syntax.UnitFactor) bool {
	symbol := w.find(unit.Name)
	if symbol != nil && symbol.Global != nil {
		return symbol.Global.At.File == unit.At.File && symbol.Global.Params == nil
	}
	return symbol != nil && symbol.declared
}

// splitAt returns a literal's text before and after the name of one of its unit's factors.
func splitAt(e *syntax.Number, i int) (before, after string) {
	content, name := e.At.File.Content, e.Unit[i].At
	return content[e.At.Start:name.Start], content[name.End:e.At.End]
}

// withOperator rewrites a literal so that one of its unit's factors is a variable.
func withOperator(e *syntax.Number, i int) string {
	before, after := splitAt(e, i)
	operator := " * "
	if i > 0 {
		operator = " / "
	}
	return strings.TrimRight(before, " /") + operator + e.Unit[i].Name + after
}
