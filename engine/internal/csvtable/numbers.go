package csvtable

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/blackboard-reports/blackboard/engine/internal/units"
	"github.com/blackboard-reports/blackboard/internal/source"
)

// maxDigits bounds the cost of exact arithmetic on a cell.
const maxDigits = 400

var currencyCodes = map[rune][]string{'$': {"USD"}, '€': {"EUR"}, '£': {"GBP"}, '¥': {"JPY", "CNY"}, '₹': {"INR"}, '₩': {"KRW"}}

// readNumbers takes all the number columns, since one may show the decimal mark of another.
func (p *parser) readNumbers(columns []*column) {
	var inFile [2]bool
	var undecided []*column
	for _, c := range columns {
		p.warnOfPercentUnderUnit(c)
		if !p.checkSigns(c) {
			continue
		}
		points, commas := p.firstWith(c, point), p.firstWith(c, comma)
		switch {
		case points >= 0 && commas >= 0:
			p.blame(c, max(points, commas), "and `%s` above it disagree on the decimal mark", source.Brief(c.Cells[min(points, commas)].Text)).
				Hint("write every number in the column with a decimal point and no thousands separators")
		case points >= 0:
			inFile[point] = true
			p.setDigits(c, point)
		case commas >= 0:
			inFile[comma] = true
			p.setDigits(c, comma)
		default:
			undecided = append(undecided, c)
		}
	}
	// Where semicolons part the cells, a comma is likely to be decimal whatever the currency.
	if inFile == [2]bool{} && p.delimiter != ';' {
		inFile[point] = slices.ContainsFunc(undecided, func(c *column) bool {
			return slices.ContainsFunc(c.numerals, func(n numeral) bool { return n.english })
		})
	}
	for _, c := range undecided {
		row := slices.IndexFunc(c.numerals, numeral.ambiguous)
		switch {
		case row < 0 || inFile[point] && !inFile[comma]:
			p.setDigits(c, point)
		case inFile[comma] && !inFile[point]:
			p.setDigits(c, comma)
		case p.errors == 0: // mending an earlier error may settle this too
			readings := c.numerals[row].digits
			p.blame(c, row, "could mean %s or %s", source.Brief(readings[point]), source.Brief(readings[comma])).
				Notef("the rest of the file doesn't settle which mark is the decimal one").
				Hint("remove thousands separators, or give one decimal a fourth place, as in `1.2340`")
		}
	}
}

// firstWith finds the first row that can only be read with this decimal mark, or returns -1.
func (p *parser) firstWith(c *column, mark decimalMark) int {
	pointIsDecimal := mark == point && (p.delimiter == ',' || p.delimiter == noDelimiter && !strings.Contains(p.file.Content, ","))
	for i, n := range c.numerals {
		if n.digits[mark] != "" && n.digits[1-mark] == "" || pointIsDecimal && n.ambiguous() && strings.ContainsAny(c.Cells[i].Text, ".．") {
			return i
		}
	}
	return -1
}

func (p *parser) setDigits(c *column, mark decimalMark) {
	for i, n := range c.numerals {
		if c.Cells[i].Missing {
			continue
		}
		digits := n.digits[mark]
		if len(digits) > maxDigits {
			p.blame(c, i, "is over the limit of %d digits", maxDigits).Hint("round it, or head the column " + c.headed("text"))
			return
		}
		if value, err := strconv.ParseFloat(digits, 64); err != nil || value == 0 && digits != "0" {
			p.blame(c, i, "is outside the range of numbers, about 1e-323 to 1e308").Hint("if it is a code, head the column " + c.headed("text"))
			return
		}
		c.Cells[i].Digits = digits
	}
}

// checkSigns reports whether the currency and percent signs agree with the header and each other.
func (p *parser) checkSigns(c *column) bool {
	first := slices.IndexFunc(c.numerals, func(n numeral) bool { return n.currency != 0 })
	if first < 0 {
		p.settlePercents(c)
		p.doubtTitle(c)
		return true
	}
	sign := c.numerals[first].currency
	code := "USD"
	if codes := currencyCodes[sign]; codes != nil {
		code = codes[0]
	} else if sign == '¢' {
		code = "cent"
	}
	other := slices.IndexFunc(c.numerals, func(n numeral) bool { return cmp.Or(n.currency, sign) != sign })
	switch {
	case other >= 0:
		p.blame(c, other, "is in another currency than `%s` above it", source.Brief(c.Cells[first].Text)).Hint("convert the column to one currency")
	case c.Unit.Value == "":
		p.blame(c, first, "has a currency sign, but its column has no unit").Hint("name the currency in the header, as in " + c.headed(code))
	case namesOtherCurrency(c.Unit.Value, sign):
		p.blame(c, first, "is not in its column's unit, `%s`", source.Brief(c.Unit.Value)).Hint("convert it, or correct the header")
	case !p.signFits(c.Unit, sign):
		if _, per, found := strings.Cut(c.Unit.Value, "/"); found {
			code += "/" + source.Brief(per)
		}
		p.blame(c, first, "is in `%s` by its sign, but in `%s` by its header", code, source.Brief(c.Unit.Value)).
			Hintf("head the column %s, or take the signs out of its cells", c.headed(code))
	default:
		return true
	}
	return false
}

// signFits reports whether a unit counts in just what the sign stands for, and not in cents or millions.
func (p *parser) signFits(unit source.Text, sign rune) bool {
	product, known := p.units.Read(unit)
	return !known || product.Scale == 0 && slices.ContainsFunc(product.Factors, func(f units.Factor) bool {
		return f.Power.Num == 1 && f.Prefix.Symbol == "" && f.Unit.MayHaveSign(string(sign))
	})
}

func namesOtherCurrency(unit string, sign rune) bool {
	for other, codes := range currencyCodes {
		if other != sign && slices.ContainsFunc(codes, func(code string) bool { return strings.Contains(unit, code) }) {
			return true
		}
	}
	return false
}

func (p *parser) warnOfPercentUnderUnit(c *column) {
	i := slices.IndexFunc(c.numerals, func(n numeral) bool { return n.percent })
	if i < 0 || c.Unit.Value == "" || isPercentUnit(c.Unit.Value) {
		return
	}
	p.report.Warnf(c.Cells[i].At, "`%s` was read as that share of one `%s`, its column's unit", source.Brief(c.Cells[i].Text), source.Brief(c.Unit.Value)).
		Hint("write it without `%`, or head the column " + c.headed("%"))
}

// settlePercents finds a column of percentages. It warns of 40 beside 30%, where a sign was probably forgotten.
func (p *parser) settlePercents(c *column) {
	if c.Unit.Value != "" || !slices.ContainsFunc(c.numerals, func(n numeral) bool { return n.percent }) {
		return
	}
	if i := slices.IndexFunc(c.numerals, func(n numeral) bool { return n.valid() && !n.percent && n.digits[point] != "0" }); i >= 0 {
		p.report.Warnf(c.Cells[i].At, "`%s` was not read as a percentage, unlike others in its column", source.Brief(c.Cells[i].Text)).
			Hint("add `%`, or head the column " + c.headed("%"))
	} else {
		c.Percent = true
	}
}
