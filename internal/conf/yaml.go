package conf

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// Aliases can make a small document stand for a huge one.
const maxYAMLNodes = 100_000

var (
	yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	tomlLike  = regexp.MustCompile(`(?m)^[\w.-]+ *= `)
)

type yamlReader struct {
	text   source.Text
	lines  []int
	report *source.Report
	nodes  int
}

// YAML parses a document of keys and values. It returns nil after a syntax error.
func YAML(text source.Text, report *source.Report) *Node {
	if !withinLimits(text, report) {
		return nil
	}
	r := &yamlReader{text: text, report: report, lines: []int{0}}
	for i, c := range []byte(text.Value) {
		if c == '\n' {
			r.lines = append(r.lines, i+1)
		}
	}
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text.Value), &document)
	switch {
	case err == nil && len(document.Content) == 0:
		return &Node{kind: table, At: text.Span(0, 0), report: report}
	case err == nil && document.Content[0].Kind == yaml.MappingNode:
		if root := r.node(document.Content[0], &Node{}, 0); r.nodes <= maxYAMLNodes {
			return root
		}
		report.Errorf(text.Span(0, 0), "these settings are over the limit of %d values or %d levels", maxYAMLNodes, maxNesting)
	case tomlLike.MatchString(text.Value):
		report.Errorf(text.Span(0, 0), "front matter between `---` is YAML, but this looks like TOML").Hint("put it between `+++` lines")
	case err == nil:
		report.Errorf(text.Span(0, 0), "front matter must be keys and values").Hint("write `title: My essay`, with a space after the colon")
	default:
		r.reportSyntax(err)
	}
	return nil
}

func (r *yamlReader) reportSyntax(err error) {
	line, message := 1, err.Error()
	if match := yamlError.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1])
		message = match[2]
	}
	hint := "put a value in quotes if it holds `: ` or starts with a sign; indent with spaces, not tabs"
	if strings.Contains(message, "escape") {
		hint = texHint
	}
	start := r.offset(line, 1)
	r.report.Errorf(r.text.Span(start, start), "this is not valid YAML: %s", message[:min(len(message), 200)]).Hint(hint)
}

func (r *yamlReader) offset(line, column int) int {
	offset := r.lines[min(max(line, 1), len(r.lines))-1]
	for ; column > 1 && offset < len(r.text.Value); column-- {
		_, size := utf8.DecodeRuneInString(r.text.Value[offset:])
		offset += size
	}
	return offset
}

// place finds a scalar's text. One that is folded or escaped is placed at its start.
func (r *yamlReader) place(y *yaml.Node) source.Text {
	start := r.offset(y.Line, y.Column)
	for skip := range 2 {
		if from := min(start+skip, len(r.text.Value)); strings.HasPrefix(r.text.Value[from:], y.Value) {
			return r.text.Slice(from, from+len(y.Value))
		}
	}
	return r.text.Span(start, start).Reading(y.Value)
}

// node fills in n, which already has its key. It returns nil for an empty value.
func (r *yamlReader) node(y *yaml.Node, n *Node, depth int) *Node {
	if r.nodes++; r.nodes > maxYAMLNodes || depth > maxNesting {
		r.nodes = maxYAMLNodes + 1
		return nil
	}
	n.text, n.report = r.place(y), r.report
	n.At = n.text.Whole()
	switch y.Kind {
	case yaml.AliasNode:
		return r.node(y.Alias, n, depth+1)
	case yaml.SequenceNode:
		n.kind = list
		for _, item := range y.Content {
			if child := r.node(item, &Node{Key: n.Key, KeyAt: n.KeyAt}, depth+1); child != nil {
				n.add(child)
			}
		}
	case yaml.MappingNode:
		n.kind = table
		for i := 0; i+1 < len(y.Content); i += 2 {
			key := r.place(y.Content[i])
			if n.Get(key.Value) != nil {
				r.report.Errorf(key.Whole(), "the key `%s` is set twice", source.Brief(key.Value))
			} else if child := r.node(y.Content[i+1], &Node{Key: key.Value, KeyAt: key.Whole()}, depth+1); child != nil {
				n.add(child)
			}
		}
	default:
		return r.scalar(y, n)
	}
	return n
}

func (r *yamlReader) scalar(y *yaml.Node, n *Node) *Node {
	n.quoted = y.Style != 0
	switch {
	case y.Value == "" && !n.quoted || y.Value == "~":
		return nil
	case y.Style == yaml.DoubleQuotedStyle && strings.ContainsAny(y.Value, "\a\b\f\r\v\x1b"):
		n.Errorf("in double quotes, a backslash before a letter makes a control character").Hint(texHint)
	case !n.quoted && len(y.LineComment) > 1 && y.LineComment[1] != ' ':
		r.report.Warnf(n.At, "`%s` is a comment, so it is left out of this value", source.Brief(y.LineComment)).Hint("to keep it, put the whole value in quotes")
	}
	return n
}
