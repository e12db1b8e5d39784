package csvtable

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/blackboard-reports/blackboard/internal/source"
)

const maxDateLength = 48

var (
	timeOfDay = regexp.MustCompile(`(?:t|,? )(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|([+-])(\d\d)(?::?([0-5]\d))?)?$`)

	// In each spelling, y, m and d are what they seem, and a and b are the day and month in either order.
	// A two-digit year is matched only so that it is refused and not taken for text.
	spellings = []*regexp.Regexp{
		regexp.MustCompile(`^(?P<y>\d{4})[-/.](?P<m>\d\d?|[a-z]{3,9})(?:[-/.](?P<d>\d\d?))?$`),
		regexp.MustCompile(`^(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.](?P<y>\d{4})$`),
		regexp.MustCompile(`^(?P<a>\d\d?)/(?P<b>\d\d?)/(?P<y>\d\d)$`),
		regexp.MustCompile(`^(?P<m>\d\d)[-/](?P<y>(?:19|20)\d\d)$`),
		regexp.MustCompile(`^(?:(?P<d>\d\d?)(?:st|nd|rd|th|\.)?[- ])?(?P<m>[a-z]{3,9})\.?,?[- ](?P<y>\d{4})$`),
		regexp.MustCompile(`^(?:(?P<d>\d\d?)-)?(?P<m>[a-z]{3})-(?P<y>\d\d)$`),
		regexp.MustCompile(`^(?P<m>[a-z]{3,9})\.? (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>\d{4})$`),
		regexp.MustCompile(`^(?P<y>\d{4})年(?P<m>\d\d?)月(?:(?P<d>\d\d?)日)?$`),
	}
)

// A date is a cell's reading as a moment: with the day first, and with the month first.
type date struct {
	shaped    bool // it is spelled like a date, though it may not exist
	shortYear bool
	noDay     bool
	valid     [2]bool
	seconds   [2]float64
}

func isYear(text string) bool {
	return len(text) == 4 && allDigits(text) && "1500" <= text && text <= "2200"
}

func readDate(text string) date {
	if len(text) > maxDateLength || !strings.ContainsFunc(text, unicode.IsDigit) {
		return date{}
	}
	text, clock, clockExists := cutTime(strings.ToLower(strings.Map(plainRune, text)))
	for _, spelling := range spellings {
		match := spelling.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		part := func(name string) string {
			if i := spelling.SubexpIndex(name); i >= 0 {
				return match[i]
			}
			return ""
		}
		d := date{shaped: true, shortYear: len(part("y")) == 2, noDay: part("d")+part("a") == ""}
		for order, names := range [2][2]string{{"a", "b"}, {"b", "a"}} {
			day := integer(part("d") + part(names[0]))
			if d.noDay {
				day = 1
			}
			month, known := readMonth(part("m") + part(names[1]))
			if !known {
				return date{}
			}
			moment := time.Date(integer(part("y")), month, day, 0, 0, 0, 0, time.UTC)
			d.valid[order] = clockExists && moment.Month() == month && moment.Day() == day
			d.seconds[order] = float64(moment.Unix()) + clock
		}
		return d
	}
	return date{}
}

// cutTime splits off a time of day, as seconds after midnight UTC.
func cutTime(text string) (rest string, seconds float64, exists bool) {
	if !strings.Contains(text, ":") {
		return text, 0, true
	}
	match := timeOfDay.FindStringSubmatch(text)
	if match == nil {
		return text, 0, true
	}
	hour, minute := integer(match[1]), integer(match[2])
	seconds, _ = strconv.ParseFloat("0"+match[3], 64)
	exists = hour < 24 && minute < 60 && seconds < 61 && integer(match[6]) < 24
	if half := match[4]; half != "" {
		exists = exists && hour <= 12
		if hour %= 12; half == "pm" {
			hour += 12
		}
	}
	offset := integer(match[6])*60 + integer(match[7])
	if match[5] == "-" {
		offset = -offset
	}
	return strings.TrimSuffix(text, match[0]), seconds + float64(60*(60*hour+minute-offset)), exists
}

func readMonth(text string) (time.Month, bool) {
	if allDigits(text) {
		return time.Month(integer(text)), true
	}
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), text) {
			return month, true
		}
	}
	return 0, false
}

// integer is 0 for a part that was left out.
func integer(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}

// withDashes respells 2024 and 20240131, which are numbers unless the header says [date].
func withDashes(text string) string {
	if len(text) == 8 && allDigits(text) {
		return text[:4] + "-" + text[4:6] + "-" + text[6:]
	}
	if isYear(text) {
		return text + "-01"
	}
	return text
}

func (p *parser) readDates(c *column) {
	hint := "write it like `2024-01-31`, or head the column " + c.headed("text")
	dates := make([]date, len(c.Cells))
	for i, cell := range c.Cells {
		if cell.Missing {
			continue
		}
		dates[i] = readDate(withDashes(cell.Text))
		if dates[i].shortYear {
			p.blame(c, i, "needs a year of four digits").Hint(hint)
			return
		}
		if dates[i].valid == [2]bool{} {
			p.blame(c, i, "is not a valid date").Hint(hint)
			return
		}
		c.MonthOnly = c.MonthOnly || dates[i].noDay
	}
	dayFirst := slices.IndexFunc(dates, func(d date) bool { return d.valid == [2]bool{true, false} })
	monthFirst := slices.IndexFunc(dates, func(d date) bool { return d.valid == [2]bool{false, true} })
	either := slices.IndexFunc(dates, func(d date) bool { return d.seconds[0] != d.seconds[1] })
	order := 0
	switch {
	case dayFirst >= 0 && monthFirst >= 0:
		p.blame(c, max(dayFirst, monthFirst), "and `%s` above it disagree on whether the day or the month comes first",
			source.Brief(c.Cells[min(dayFirst, monthFirst)].Text)).Hint(hint)
	case monthFirst >= 0:
		order = 1
	case dayFirst < 0 && either >= 0:
		spell := func(order int) string {
			return time.Unix(int64(dates[either].seconds[order]), 0).UTC().Format("2 January")
		}
		p.blame(c, either, "could mean %s or %s", spell(0), spell(1)).Hint(hint)
	}
	for i, d := range dates {
		c.Cells[i].Seconds = d.seconds[order]
	}
}
