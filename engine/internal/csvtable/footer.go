package csvtable

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/blackboard-reports/blackboard/internal/source"
)

var (
	noteLabel    = regexp.MustCompile(`^(?i:sources?|notes?|footnotes?|quelle)\s*:`)
	noteMark     = regexp.MustCompile(`^(?:[*†‡©¹²³]+|\[\d\]|\(\d\))\s*\S.* `)
	totalLabel   = regexp.MustCompile(`^(?i:(?:grand )?totals?|sum|summe|gesamt|totale|totaal|合计|合計)(?:$|[ :])`)
	summaryLabel = regexp.MustCompile(`^(?i:(?:grand |sub-?)?totals?|average|summe|gesamt|合计|合計):?$`)
)

// dropFootnotes removes the prose below a table.
func (p *parser) dropFootnotes(rows []record, header record) []record {
	if header.filled == 1 {
		return rows
	}
	start := len(rows)
	for start > 0 && isProse(rows[start-1]) {
		start--
	}
	// A row that holds only its name looks like prose, so notes begin at a mark or a gap.
	for i := max(start, 1); i < len(rows); i++ {
		label := rows[i].label().text
		if noteLabel.MatchString(label) || noteMark.MatchString(label) {
			return rows[:i]
		}
		if rows[i].afterBlank && !rows[i-1].afterBlank {
			p.report.Warnf(rows[i].at, "the rows from here on were skipped as footnotes").
				Hint("start a note with `# `; if this is data, remove the empty row above it")
			return rows[:i]
		}
	}
	return rows
}

func isProse(r record) bool {
	label := r.label().text
	return r.filled == 1 && !isValue(label) || noteLabel.MatchString(label) && !isValue(r.fields[r.extent-1].text)
}

// dropTotals removes a last row that is labelled as a total and adds up. Any other row with
// such a label may be data, so it stays, with a warning.
func (p *parser) dropTotals(rows []record) []record {
	if last := len(rows) - 1; last > 0 && totalLabel.MatchString(rows[last].label().text) && addsUp(rows[last], rows[:last]) {
		rows = rows[:last]
	}
	if i := slices.IndexFunc(rows, func(r record) bool { return summaryLabel.MatchString(r.label().text) && r.hasValue() }); i >= 0 {
		label := rows[i].label()
		p.report.Warnf(label.at, "the row `%s` looks like a summary, but was read as data", source.Brief(label.text)).
			Hint("remove it, or give it a more specific name if it is data")
	}
	return rows
}

// addsUp reports whether some cell of total is the sum of its column.
func addsUp(total record, rows []record) bool {
	const tolerance = 0.005 // spreadsheets add before they round
	for i, f := range total.fields {
		for _, mark := range []decimalMark{point, comma} {
			want := approximate(f.text, mark)
			if want == 0 {
				continue
			}
			sum := 0.0
			for _, r := range rows {
				if i < len(r.fields) {
					sum += approximate(r.fields[i].text, mark)
				}
			}
			if math.Abs(sum/want-1) <= tolerance {
				return true
			}
		}
	}
	return false
}

// approximate is 0 for a cell that is no number.
func approximate(text string, mark decimalMark) float64 {
	value, _ := strconv.ParseFloat(readNumeral(text, "").digits[mark], 64)
	return value
}
