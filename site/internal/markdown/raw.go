package markdown

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/blackboard-reports/blackboard/internal/source"
)

var (
	rawToken     = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)|<(/?[a-zA-Z][\w-]*)(?:"[^"]*"|'[^']*'|[^'"<>])*>|\\?\{\{`)
	rawAttribute = regexp.MustCompile(`([^\s"'=<>/]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'>]+)`)

	literalElements   = []string{"script", "style", "pre", "code", "textarea"}
	addressAttributes = []string{"href", "src", "poster"}
)

func (w *writer) rawText(node ast.Node) (source.Text, bool) {
	switch n := node.(type) {
	case *ast.RawHTML:
		return w.lines(n.Segments, 0), true
	case *ast.HTMLBlock:
		var lines text.Segments
		if lines.AppendAll(n.Lines().Sliced(0, n.Lines().Len())); n.HasClosure() {
			lines.Append(n.ClosureLine)
		}
		return w.lines(&lines, 0), true
	}
	return source.Text{}, false
}

func unquote(value string) string {
	if value[0] == '"' || value[0] == '\'' {
		value = value[1 : len(value)-1]
	}
	return html.UnescapeString(value)
}

func (w *writer) noteIDs(raw string) {
	for _, attribute := range rawAttribute.FindAllStringSubmatch(raw, -1) {
		if name := strings.ToLower(attribute[1]); name == "id" || name == "name" {
			id := unquote(attribute[2])
			w.taken[id], w.out.Anchors = 0, append(w.out.Anchors, id)
		}
	}
}

// raw copies an author's HTML, with its values computed and its addresses treated as Markdown's are.
func (w *writer) raw(n ast.Node) {
	raw, _ := w.rawText(n)
	for from := 0; from < len(raw.Value); {
		match := rawToken.FindStringSubmatchIndex(raw.Value[from:])
		if match == nil {
			w.write(raw.Value[from:])
			return
		}
		start, end := from+match[0], from+match[1]
		w.write(raw.Value[from:start])
		switch token := raw.Value[start:end]; {
		case match[2] >= 0:
			w.tag(strings.ToLower(raw.Value[from+match[2]:from+match[3]]), raw.Slice(start, end))
		case w.literal != "" || token[0] == '<':
			w.write(token)
		case token[0] == '\\':
			w.write("{{")
		default:
			length, ok := valueLength(raw.Slice(start, min(len(raw.Value), start+maxInline+4)), w.report)
			if end = start + length; ok {
				w.write(w.host.Value(raw.Slice(start+2, end-2)).HTML)
			}
		}
		from = end
	}
}

func (w *writer) tag(name string, tag source.Text) {
	inScript := w.literal == "script" || w.literal == "textarea"
	if name == "/"+w.literal {
		w.literal = ""
	} else if w.literal == "" && slices.Contains(literalElements, name) {
		w.literal = name
	}
	from := 0
	for _, at := range rawAttribute.FindAllStringSubmatchIndex(tag.Value, -1) {
		attribute, value, place := strings.ToLower(tag.Value[at[2]:at[3]]), unquote(tag.Value[at[4]:at[5]]), tag.Span(at[4], at[5])
		switch {
		case inScript:
			continue
		case attribute == "srcset":
			value = w.sourceSet(value, place)
		case slices.Contains(addressAttributes, attribute), name == "object" && attribute == "data":
			value = w.host.Link(w.address(value, place), place)
		default:
			continue
		}
		w.write(tag.Value[from:at[4]], `"`, value, `"`)
		from = at[5]
	}
	w.write(tag.Value[from:])
}

// An address may hold commas, but never ends in one.
var sourceCandidate = regexp.MustCompile(`([^\s,](?:\S*[^\s,])?)(\s[^,]*)?`)

func (w *writer) sourceSet(set string, at source.Span) string {
	var candidates []string
	for _, match := range sourceCandidate.FindAllStringSubmatch(set, -1) {
		candidates = append(candidates, w.host.Link(w.address(match[1], at), at)+html.EscapeString(match[2]))
	}
	return strings.Join(candidates, ", ")
}
