package conf

import (
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/blackboard-reports/blackboard/internal/source"
)

const (
	maxSize    = 256 << 10
	maxNesting = 32
	texHint    = "for TeX or a Windows path, use single quotes, which keep every backslash: `'\\rho'`"
)

// TOML parses a document. It returns nil after a syntax error.
func TOML(text source.Text, report *source.Report) *Node {
	if !withinSize(text, report) || !withinNesting(text, report) {
		return nil
	}
	var ignored map[string]any
	_, err := toml.Decode(text.Value, &ignored)
	if err != nil && strings.ContainsAny(text.Value, "“”‘’\u00a0") {
		text = straightened(text)
		_, err = toml.Decode(text.Value, &ignored)
	}
	if err != nil {
		reportTOML(err, text, report)
		return nil
	}
	// The library has accepted the document but keeps no places, so walk it again for those.
	w := &walker{text: text, report: report}
	return w.document()
}

func withinSize(text source.Text, report *source.Report) bool {
	if len(text.Value) > maxSize {
		report.Errorf(text.Span(0, 0), "these settings are over the limit of %d KB", maxSize>>10)
	}
	return len(text.Value) <= maxSize
}

// withinNesting runs before the library does, whose time is quadratic in the depth of a key.
func withinNesting(text source.Text, report *source.Report) bool {
	depth, dots := 0, 0
	for i := 0; i < len(text.Value); i += max(1, literalLength(text.Value[i:])) {
		switch text.Value[i] {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(0, depth-1)
		case '.':
			dots++
		case '\n', '=', ',':
			dots = 0
		}
		if depth+dots > maxNesting {
			report.Errorf(text.Span(i, i+1), "these settings are nested deeper than the limit of %d", maxNesting)
			return false
		}
	}
	return true
}

var quotes = []string{`"""`, `'''`, `"`, `'`}

// literalLength measures the string or comment that starts the text. It is 0 if neither does.
func literalLength(text string) int {
	if text[0] == '#' {
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment)
	}
	for _, quote := range quotes {
		if !strings.HasPrefix(text, quote) {
			continue
		}
		for i := len(quote); i < len(text); i++ {
			switch {
			case text[i] == '\\' && quote[0] == '"':
				i++
			case text[i] == '\n' && len(quote) == 1:
				return i
			case closes(text[i:], quote):
				return i + len(quote)
			}
		}
		return len(text)
	}
	return 0
}

// closes allows for a multi-line string whose content ends in a quote mark.
func closes(rest, quote string) bool {
	return strings.HasPrefix(rest, quote) && (len(quote) == 1 || !strings.HasPrefix(rest[1:], quote))
}

// The last mark before the value's end closes it, so a quotation or an apostrophe may stand inside.
var curlyQuoted = regexp.MustCompile(`^(?:[“”]([^"\n]*?)[“”]|[‘’]([^'\n]*?)[‘’])[ \t\x{a0}]*(?:$|[\n#\]}]|,[ \x{a0}]*(?:[\n“‘"'\]]|[\w-]+ *=))`)

// straightened undoes a word processor's work: curly quotes around a value, and no-break spaces between values.
func straightened(text source.Text) source.Text {
	const quoteSize, longestValue = len("“"), 4000
	var pieces []source.Text
	start := 0
	replace := func(at, size int, plain string) {
		pieces, start = append(pieces, text.Slice(start, at), text.Span(at, at).Reading(plain)), at+size
	}
	for i := 0; i < len(text.Value); {
		rest := text.Value[i:]
		r, size := utf8.DecodeRuneInString(rest)
		if r == '\u00a0' {
			replace(i, size, " ")
		} else if strings.ContainsRune("“”‘’", r) {
			match := curlyQuoted.FindStringSubmatchIndex(rest[:min(len(rest), longestValue)])
			if match == nil {
				break
			}
			end, plain := match[3], `"`
			if end < 0 {
				end, plain = match[5], "'"
			}
			replace(i, quoteSize, plain)
			replace(i+end, quoteSize, plain)
		}
		i = max(start, i+size, i+literalLength(rest))
	}
	return source.Join(append(pieces, text.Slice(start, len(text.Value)))...)
}

// shortened keeps a library's message, which may quote the author at any length, to one line.
func shortened(message string) string {
	return strings.ToValidUTF8(message[:min(len(message), 200)], "")
}

var yamlLike = regexp.MustCompile(`^\s*[\w-]+:(\s|$)`)

func reportTOML(err error, text source.Text, report *source.Report) {
	message, start := err.Error(), 0
	if parseErr, ok := errors.AsType[toml.ParseError](err); ok {
		message, start = parseErr.Message, min(max(parseErr.Position.Start, 0), len(text.Value))
	}
	for start > 0 && start < len(text.Value) && !utf8.RuneStart(text.Value[start]) {
		start--
	}
	lineStart := strings.LastIndexByte(text.Value[:start], '\n') + 1
	line, _, _ := strings.Cut(text.Value[lineStart:], "\n")
	hint := ""
	switch {
	case strings.Contains(message, "escape") || strings.Contains(message, "hexadecimal digits"):
		hint = texHint
	case yamlLike.MatchString(line):
		hint = "this is TOML: write `key = \"value\"`"
	case strings.ContainsAny(line, "“”‘’"):
		hint = "use straight quotes: `\"`"
	case strings.Contains(line, "=") && !strings.ContainsAny(line, `"'`):
		hint = "text, and every expression, goes in quotes: `x = \"B\"`"
	}
	report.Errorf(text.Span(start, min(start+1, lineStart+len(line))), "this is not valid TOML: %s", shortened(message)).Hint(hint)
}
