package conf

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/blackboard-reports/blackboard/internal/source"
)

const (
	maxSize    = 256 << 10
	maxNesting = 32
	texHint    = "for TeX or a Windows path, use single quotes, which keep every backslash: `'\\rho'`"
)

// A word processor leaves curly quotes around a value, and no-break spaces around the sign.
var (
	curlyQuoted   = regexp.MustCompile(`(?m)^([ \t\x{a0}]*[\w.-]+[ \t\x{a0}]*=[ \t\x{a0}]*)([“”])([^"\n]*)([“”])[ \t]*$`)
	unbrokenSpace = regexp.MustCompile(`(?m)^[ \t\x{a0}]*[\w.-]+[ \t\x{a0}]*=[ \t\x{a0}]*`)
)

// TOML parses a document. It returns nil after a syntax error.
func TOML(text source.Text, report *source.Report) *Node {
	if !withinLimits(text, report) {
		return nil
	}
	var ignored map[string]any
	_, err := toml.Decode(text.Value, &ignored)
	if err != nil && strings.ContainsAny(text.Value, "“”\u00a0") {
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

func withinLimits(text source.Text, report *source.Report) bool {
	if len(text.Value) > maxSize {
		report.Errorf(text.Span(0, 0), "these settings are over the limit of %d KB", maxSize>>10)
		return false
	}
	depth, dots := 0, 0
	for i, c := range []byte(text.Value) {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(0, depth-1)
		case '.':
			dots++
		case '\n', '=', ',', ':':
			dots = 0
		}
		if depth > maxNesting || dots > 10*maxNesting {
			report.Errorf(text.Span(i, i+1), "these settings are nested deeper than the limit of %d", maxNesting)
			return false
		}
	}
	return true
}

func straightened(text source.Text) source.Text {
	replace := map[int]string{}
	for _, match := range curlyQuoted.FindAllStringSubmatchIndex(text.Value, -1) {
		replace[match[4]], replace[match[8]] = `"`, `"`
	}
	for _, match := range unbrokenSpace.FindAllStringIndex(text.Value, -1) {
		for i, r := range text.Value[match[0]:match[1]] {
			if r == '\u00a0' {
				replace[match[0]+i] = " "
			}
		}
	}
	var pieces []source.Text
	start := 0
	for i, r := range text.Value {
		if plain := replace[i]; plain != "" {
			pieces, start = append(pieces, text.Slice(start, i), text.Span(i, i).Reading(plain)), i+utf8.RuneLen(r)
		}
	}
	return source.Join(append(pieces, text.Slice(start, len(text.Value)))...)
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
	report.Errorf(text.Span(start, min(start+1, lineStart+len(line))), "this is not valid TOML: %s", message[:min(len(message), 200)]).Hint(hint)
}

// A walker steps through TOML that is known to be valid.
type walker struct {
	text   source.Text
	next   int
	report *source.Report
}

func (w *walker) rest() string { return w.text.Value[w.next:] }

func (w *walker) accept(prefix string) bool {
	w.skipSpace()
	found := strings.HasPrefix(w.rest(), prefix)
	if found {
		w.next += len(prefix)
	}
	return found
}

func (w *walker) skipSpace() {
	for {
		w.next = len(w.text.Value) - len(strings.TrimLeft(w.rest(), " \t\r\n\uFEFF"))
		if !strings.HasPrefix(w.rest(), "#") {
			return
		}
		comment, _, _ := strings.Cut(w.rest(), "\n")
		w.next += len(comment)
	}
}

func (w *walker) more() bool {
	w.skipSpace()
	return w.rest() != ""
}

func (w *walker) document() *Node {
	root := &Node{kind: table, At: w.text.Span(0, 0), report: w.report}
	for current := root; w.more(); {
		switch {
		case w.accept("[["):
			tables := w.path(root)
			tables.kind = list
			current = &Node{Key: tables.Key, KeyAt: tables.KeyAt, At: w.text.Span(w.next, w.next), kind: table, report: w.report}
			tables.add(current)
			w.accept("]]")
		case w.accept("["):
			current = w.path(root)
			w.accept("]")
		default:
			w.pair(current)
		}
	}
	return root
}

// path reads a dotted key and returns its node, which starts out as a table.
func (w *walker) path(n *Node) *Node {
	for {
		w.skipSpace()
		start := w.next
		key := w.scalar(" \t.=]")
		if n.kind == list && len(n.children) > 0 {
			n = n.children[len(n.children)-1]
		}
		child := n.Get(key.Value)
		if child == nil {
			at := w.text.Span(start, w.next)
			child = &Node{Key: key.Value, KeyAt: at, At: at, kind: table, report: w.report}
			n.add(child)
		}
		if n = child; !w.accept(".") {
			return n
		}
	}
}

func (w *walker) pair(parent *Node) {
	n := w.path(parent)
	w.accept("=")
	w.value(n)
}

func (w *walker) value(n *Node) {
	w.skipSpace()
	start := w.next
	switch {
	case w.accept("["):
		for n.kind = list; !w.accept("]") && w.more(); w.accept(",") {
			item := &Node{Key: n.Key, KeyAt: n.KeyAt, report: w.report}
			w.value(item)
			n.add(item)
		}
	case w.accept("{"):
		for n.kind = table; !w.accept("}") && w.more(); w.accept(",") {
			w.pair(n)
		}
	default:
		n.kind, n.quoted = scalar, strings.HasPrefix(w.rest(), `"`) || strings.HasPrefix(w.rest(), `'`)
		n.text = w.scalar(",]}#\n")
	}
	n.At = w.text.Span(start, w.next)
}

// scalar reads a string, or a bare word up to one of the stops. It always moves on.
func (w *walker) scalar(stops string) source.Text {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if strings.HasPrefix(w.rest(), quote) {
			return w.quoted(quote)
		}
	}
	start, length := w.next, strings.IndexAny(w.rest(), stops)
	if length < 0 {
		length = len(w.rest())
	}
	w.next = min(w.next+max(length, 1), len(w.text.Value))
	return w.text.Slice(start, start+len(strings.TrimSpace(w.text.Value[start:start+length])))
}

func (w *walker) quoted(quote string) source.Text {
	multiline := len(quote) == 3
	if w.next += len(quote); multiline && strings.HasPrefix(w.rest(), "\n") {
		w.next++
	}
	var pieces []source.Text
	start, inTeX := w.next, false
	for w.rest() != "" && (!strings.HasPrefix(w.rest(), quote) || multiline && strings.HasPrefix(w.rest()[1:], quote)) {
		if c := w.rest()[0]; c != '\\' || quote[0] == '\'' {
			inTeX = inTeX != (c == '$' && (inTeX || !strings.ContainsAny(w.rest()[1:min(2, len(w.rest()))], "0123456789{ ")))
			w.next++
			continue
		}
		pieces = append(pieces, w.text.Slice(start, w.next), w.escape(inTeX))
		start = w.next
	}
	pieces = append(pieces, w.text.Slice(start, w.next))
	w.next = min(w.next+len(quote), len(w.text.Value))
	return source.Join(pieces...)
}

var (
	escapes    = map[byte]string{'b': "\b", 't': "\t", 'n': "\n", 'f': "\f", 'r': "\r", 'e': "\x1b", '"': `"`, '\\': `\`}
	codeDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}
	texCommand = regexp.MustCompile(`^\\([bfre][a-z]+|(t(au|heta|imes|ext[a-z]*|frac|ilde|anh?|o)|n(u|eq?|abla))\b)`)
)

func (w *walker) escape(inTeX bool) source.Text {
	at, rest := w.text.Span(w.next, w.next+2), w.rest()[:min(len(w.rest()), 40)]+"  "
	if digits := codeDigits[rest[1]]; digits > 0 && len(rest) > digits+2 {
		code, _ := strconv.ParseInt(rest[2:2+digits], 16, 32)
		w.next += 2 + digits
		return at.Reading(string(rune(code)))
	}
	meaning, known := escapes[rest[1]]
	if !known { // a backslash at the end of a line joins it to the next
		w.next = len(w.text.Value) - len(strings.TrimLeftFunc(w.rest()[1:], unicode.IsSpace))
		return at.Reading("")
	}
	// TOML reads "\rho" as a carriage return and "ho", which no author means.
	if command := texCommand.FindString(rest); command != "" || inTeX && meaning < " " && unicode.IsLetter(rune(rest[2])) {
		w.report.Errorf(w.text.Span(w.next, w.next+max(2, len(command))), "in double quotes, `%s` is a control character", rest[:2]).Hint(texHint)
		meaning = rest[:2]
	}
	w.next += 2
	return at.Reading(meaning)
}
