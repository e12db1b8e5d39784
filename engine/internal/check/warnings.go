package check

import (
	"math"
	"slices"
	"time"

	"github.com/blackboard-reports/blackboard/engine/internal/ir"
	"github.com/blackboard-reports/blackboard/engine/internal/syntax"
	"github.com/blackboard-reports/blackboard/engine/internal/units"
)

var monthsIn = map[string]float64{"month": 1, "year": 12, "decade": 120, "century": 1200}

// calendarLiteral finds the months or years in `3 months` or `n * 1 year`.
func calendarLiteral(n *ir.Node) *units.Unit {
	if factors := n.Type.Show.Unit.Factors; n.Op == ir.OpConst && len(factors) == 1 && n.Type.Dim.IsTime() {
		if unit := factors[0].Unit; monthsIn[unit.Name] != 0 && unit == units.Builtin(unit.Name) && n.Value.Num != 0 {
			return unit
		}
	}
	if n.Op == ir.OpBuiltin && slices.Contains([]string{"mul", "neg", "add", "sub"}, n.Name) {
		for _, arg := range n.Args {
			if unit := calendarLiteral(arg); unit != nil {
				return unit
			}
		}
	}
	return nil
}

// warnOfCalendarSpan warns that a month or a year is an average, and takes no step in the calendar.
func (s *scope) warnOfCalendarSpan(e *syntax.Binary, date, span *ir.Node) {
	unit := calendarLiteral(span)
	if unit == nil {
		return
	}
	const day, month = 86400, 365.25 * 86400 / 12
	days := monthsIn[unit.Name] * month / day
	entry := s.Warnf(span.At, "a %s is always %g days, so this may miss the same day of the month", unit.Name, days).
		Hintf("write the date itself; if the average is meant, write `%g day` for each %s", days, unit.Name)
	months := span.Value.Num / month
	if date.Op != ir.OpConst || span.Op != ir.OpConst || months != math.Round(months) || months > 12_000 {
		return
	}
	if e.Op == "-" {
		months = -months
	}
	from := time.Unix(int64(date.Value.Num), 0).UTC()
	if to := from.AddDate(0, int(months), 0); to.Day() == from.Day() && to.Year() > 0 && to.Year() <= 9999 {
		entry.Hintf("write `date(%q)`; if the average is meant, write `%g day` for each %s", to.Format(time.DateOnly), days, unit.Name)
	}
}

// misreadMoney returns the unit that makes a result money times metres or times bits a second.
func misreadMoney(t *ir.Type) *units.Unit {
	if t.Show.Fixed || len(t.Show.Unit.Factors) < 2 {
		return nil
	}
	var suspect *units.Unit
	money := false
	for _, f := range t.Show.Unit.Factors {
		switch once := f.Power == units.Whole(1); {
		case once && f.Unit.IsMoney():
			money = true
		case once && f.Prefix.Symbol == "" && (f.Unit == units.Builtin("meter") || f.Unit == units.Builtin("bps")):
			suspect = f.Unit
		case !f.Unit.Dim.IsTime():
			return nil
		}
	}
	if !money {
		return nil
	}
	return suspect
}

// warnOfMisreadMoney catches 1.5m meant as millions and 75 bps as basis points. It looks only at a whole
// result, since the unit may yet cancel, and only at the first definition to have it.
func (s *scope) warnOfMisreadMoney(result *ir.Node) {
	unit := misreadMoney(result.Type)
	if unit == nil {
		return
	}
	for id := range result.Reads().All() {
		if t := s.Defs[id].Type(); misreadMoney(t) != nil || t.Dim.Equal(result.Type.Dim) {
			return
		}
	}
	meaning, mend := "`m` is metres", "write `million`, or give the price per metre"
	if unit.Name == "bps" {
		meaning, mend = "`bps` is bits per second", "write basis points as a percentage: 75 of them are `0.75%`"
	}
	s.Warnf(result.At, "this is in %s, since %s", result.Type.Show.Unit, meaning).
		Hintf("%s; if the unit is meant, add `-> %s`", mend, result.Type.Show.Unit)
}
