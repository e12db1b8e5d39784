package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// An equation is TeX between $$ that starts a line and ends on a later one. It is a block, or else
// a line of it that holds only = or - would make a heading.
type equation struct {
	ast.BaseBlock
	start  int
	closed bool
}

var kindEquation = ast.NewNodeKind("BlackboardEquation")

func (*equation) Kind() ast.NodeKind              { return kindEquation }
func (*equation) IsRaw() bool                     { return true }
func (n *equation) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type equationParser struct{}

func (equationParser) Trigger() []byte             { return []byte("$") }
func (equationParser) CanInterruptParagraph() bool { return true }
func (equationParser) CanAcceptIndentedLine() bool { return false }

func (equationParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	d := documentOf(pc)
	_, segment := reader.PeekLine()
	rest, opens := strings.CutPrefix(strings.TrimLeft(d.text.Value[segment.Start:segment.Stop], " \t"), "$$")
	if !opens || strings.Contains(rest, "$$") || strings.HasPrefix(rest, "$") || d.awaitsDollars(pc.LastOpenedBlock().Node) {
		return nil, parser.NoChildren
	}
	start := segment.Stop - len(rest)
	if !strings.Contains(d.text.Value[start:], "$$") {
		if strings.TrimSpace(rest) == "" {
			d.unclosed(start)
		}
		return nil, parser.NoChildren
	}
	n := &equation{start: start}
	n.Lines().Append(text.NewSegment(start, segment.Stop))
	reader.AdvanceToEOL()
	return n, parser.NoChildren
}

// awaitsDollars reports whether a paragraph has opened an equation in mid-line.
func (d *Document) awaitsDollars(n ast.Node) bool {
	if n == nil || n.Kind() != ast.KindParagraph || n.Lines().Len() == 0 {
		return false
	}
	end := n.Lines().At(n.Lines().Len() - 1).Stop
	return strings.Count(d.text.Value[max(n.Lines().At(0).Start, end-maxInline):end], "$$")%2 == 1
}

func (equationParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, segment := reader.PeekLine()
	end := strings.Index(documentOf(pc).text.Value[segment.Start:segment.Stop], "$$")
	if end < 0 {
		node.Lines().Append(segment)
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	node.Lines().Append(text.NewSegment(segment.Start, segment.Start+end))
	node.(*equation).closed = true
	if length := segment.Padding + end + 2; util.IsBlank(line[length:]) {
		reader.AdvanceToEOL()
	} else {
		reader.Advance(length)
	}
	return parser.Close
}

func (equationParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	if n := node.(*equation); !n.closed {
		documentOf(pc).unclosed(n.start)
	}
}

func (d *Document) unclosed(after int) {
	d.report.Errorf(d.text.Span(after-2, after), "this `$$` is never closed").Hint("end the equation with `$$`, or write `\\$` for a dollar sign")
}
