package tex

import (
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// A mistake is an error that Temml threw.
type mistake struct {
	Message  string // empty if Temml itself failed, as it does on `x_`
	Position int    // in UTF-16 units, or -1
}

func (m *mistake) Error() string { return m.Message }

var context = regexp.MustCompile(`(?s) at (position \d+|end of input): .*`)

func (m *mistake) report(text source.Text, report *source.Report) {
	at := text.Whole()
	if m.Position >= 0 {
		start := byteOffset(text.Value, m.Position)
		at = text.Span(start, start)
		if start < len(text.Value) {
			at = text.Span(start, start+len(tokenAt(text.Value, start)))
		}
	}
	cause := strings.TrimSpace(context.ReplaceAllString(m.Message, ""))
	if cause == "" {
		cause = "something is missing after a command, `^` or `_`"
	}
	report.Errorf(at, "this is not valid TeX: %s", cause)
}

func byteOffset(text string, units int) int {
	for i, r := range text {
		if units <= 0 {
			return i
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}
