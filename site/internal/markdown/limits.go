package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// goldmark takes quadratic time on deep nesting, on unmatched marks and on wide, ragged tables.
const (
	maxNesting = 50
	maxMarks   = 10_000 // in one paragraph; a page may have many paragraphs with fewer
	maxEffort  = maxMarks * maxMarks / 2
	maxColumns = 200
	maxCells   = 200_000
)

// withinNesting counts the quote and list markers that start each line.
func withinNesting(body source.Text, report *source.Report) bool {
	start := 0
	for line := range strings.Lines(body.Value) {
		if isRule := strings.Trim(line, "-* \t\n") == "" && len(line) < 1000; !isRule && depthOf(line) > maxNesting {
			report.Errorf(body.Span(start, start+1), "quotes and lists are nested past the limit of %d levels", maxNesting)
			return false
		}
		start += len(line)
	}
	return true
}

func depthOf(line string) (depth int) {
	for ; depth <= maxNesting; depth++ {
		line = strings.TrimLeft(line, " \t")
		marker := strings.TrimLeft(line, "0123456789")
		spaced := len(marker) > 1 && (marker[1] == ' ' || marker[1] == '\t')
		switch {
		case strings.HasPrefix(line, ">"), spaced && strings.IndexByte("-+*", line[0]) >= 0:
			line = line[1:]
		case spaced && len(marker) < len(line) && (marker[0] == '.' || marker[0] == ')'):
			line = marker[1:]
		default:
			return depth
		}
	}
	return depth
}

// effort estimates the work of matching a document's marks: each may look at those before it in its
// paragraph, and a few at the rest of their line.
type effort struct {
	paragraph    ast.Node
	marks, total int
}

type effortGuard struct{}

func (effortGuard) Trigger() []byte { return []byte("*_~[]`<${") }

func (effortGuard) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	d := documentOf(pc)
	e := &d.effort
	if e.paragraph != parent {
		e.paragraph, e.marks = parent, 0
	}
	line, segment := block.PeekLine()
	if e.total <= maxEffort {
		e.marks++
		if e.total += e.marks; line[0] == ']' || line[0] == '<' || line[0] == '`' {
			e.total += len(line) / 16
		}
		if e.total <= maxEffort {
			return nil
		}
		d.report.Errorf(d.text.Span(segment.Start, segment.Start+1), "the paragraphs up to here are over the limit of about %d marks such as `*` and `[` in one paragraph", maxMarks).
			Hint("break long paragraphs with blank lines, or put data in a code block")
	}
	block.Advance(len(bytes.TrimRight(line, "\n")))
	return &inline{}
}

type tableGuard struct{}

func (tableGuard) Transform(paragraph *ast.Paragraph, _ text.Reader, pc parser.Context) {
	d, lines := documentOf(pc), paragraph.Lines()
	for i := 1; i < lines.Len(); i++ {
		segment := lines.At(i)
		line := d.text.Value[segment.Start:segment.Stop]
		if strings.Trim(line, "|-: \t\n") != "" {
			continue
		}
		if columns := strings.Count(line, "|") - 1; columns > maxColumns || columns*(lines.Len()-i) > maxCells {
			d.report.Errorf(d.text.Span(segment.Start, segment.Start+1), "this table is over the limit of %d columns or %d cells", maxColumns, maxCells)
			lines.SetSliced(0, 1)
		}
	}
}
