// Package markdown is CommonMark with our extensions: values, TeX, citations, callouts and
// directive blocks. It finds them and knows their places; a Host says what they become.
// No other package imports goldmark.
package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/internal/suggest"
)

// The kinds of directive block.
const (
	Calc    = "calc"
	Chart   = "chart"
	Table   = "table"
	Verdict = "verdict"
	Slide   = "slide"
)

var directives = []string{Calc, Chart, Table, Verdict, Slide}

// Rich is something to show, with and without its markup.
type Rich struct{ HTML, Text string }

// A Host computes what Markdown alone can't.
type Host interface {
	Value(expr source.Text) Rich
	Math(tex source.Text, display bool) Rich
	Cite(key source.Text) string
	// Link returns what to write between an address's quotes.
	Link(target string, at source.Span) string
	// LinkText is the text of a link that has none.
	LinkText(target string) string
	// Image returns the attributes that load an image, each after a space.
	Image(target string, at source.Span) string
}

// A Block is a fenced directive.
type Block struct {
	Kind   string
	Hidden bool
	Text   source.Text
	At     source.Span // its opening fence's word
}

// A Document is parsed Markdown.
type Document struct {
	Blocks []*Block

	text      source.Text
	bytes     []byte
	root      ast.Node
	report    *source.Report
	byNode    map[ast.Node]*Block
	effort    effort
	tooDeep   bool
	bars      int           // escaped ones in cells, so far
	footnotes []source.Text // the labels of those defined
	inCode    ast.Node      // the paragraph in which a raw code element is open
	caption   bool
}

var (
	documentKey = parser.NewContextKey()

	bodyParser = goldmark.New(goldmark.WithParser(newParser(true)),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote)).Parser()
	captionParser = goldmark.New(goldmark.WithParser(newParser(false)),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough)).Parser()
	htmlRenderer = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodeRenderer{}, 1)))).Renderer()
)

func newParser(rawHTML bool) parser.Parser {
	blocks, inlines := parser.DefaultBlockParsers(), parser.DefaultInlineParsers()
	if !rawHTML {
		isHTML := func(p util.PrioritizedValue) bool {
			return p.Value == parser.NewHTMLBlockParser() || p.Value == parser.NewRawHTMLParser()
		}
		blocks, inlines = slices.DeleteFunc(blocks, isHTML), slices.DeleteFunc(inlines, isHTML)
	}
	for i, block := range blocks {
		if p := block.Value.(parser.BlockParser); bytes.ContainsRune(p.Trigger(), '-') {
			blocks[i].Value = outsideEquations{p}
		}
	}
	return parser.NewParser(
		parser.WithBlockParsers(append(blocks, util.Prioritized(nestingGuard{}, 1), util.Prioritized(equationParser{}, 750))...),
		parser.WithInlineParsers(append(inlines, util.Prioritized(effortGuard{}, 1), util.Prioritized(inlineParser{}, 150))...),
		parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(), util.Prioritized(tableGuard{}, 150))...),
	)
}

func documentOf(pc parser.Context) *Document { return pc.Get(documentKey).(*Document) }

// Parse reads the body of a page.
func Parse(body source.Text, report *source.Report) *Document {
	d := parse(bodyParser, body, report)
	_ = ast.Walk(d.root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if fence, ok := n.(*ast.FencedCodeBlock); ok && entering && fence.Info != nil {
			d.readFence(fence)
		}
		if n.Type() == ast.TypeInline {
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
	d.warnOfUnusedFootnotes()
	return d
}

// goldmark drops a footnote that nothing refers to.
func (d *Document) warnOfUnusedFootnotes() {
	kept := map[string]bool{}
	if list, ok := d.root.LastChild().(*east.FootnoteList); ok {
		for n := list.FirstChild(); n != nil; n = n.NextSibling() {
			if footnote, ok := n.(*east.Footnote); ok {
				kept[string(footnote.Ref)] = true
			}
		}
	}
	for _, label := range d.footnotes {
		if !kept[label.Value] && !d.tooDeep && len(d.footnotes) <= maxFootnotes {
			d.report.Warnf(label.Whole(), "nothing refers to this footnote, so it is left out").Hintf("write `[^%s]` in the text", source.Brief(label.Value))
		}
	}
}

// Caption renders Markdown from inside a directive, where HTML is text and there are no directives.
// Lone paragraphs keep their p element.
func Caption(caption source.Text, host Host, report *source.Report) Rich {
	if caption.Value == "" || hasNUL(caption, report) {
		return Rich{}
	}
	d := parse(captionParser, caption, report)
	out := d.Render(host, nil, false)
	return Rich{out.HTML(nil), out.Text}
}

func parse(p parser.Parser, body source.Text, report *source.Report) *Document {
	d := &Document{text: body, bytes: []byte(body.Value), report: report, byNode: map[ast.Node]*Block{}, caption: p == captionParser}
	pc := parser.NewContext()
	pc.Set(documentKey, d)
	d.root = p.Parse(text.NewReader(d.bytes), parser.WithContext(pc))
	return d
}

func (d *Document) readFence(fence *ast.FencedCodeBlock) {
	info := fence.Info.Segment
	// Quarto writes {calc}, and Pandoc {.calc}.
	words := strings.FieldsFunc(d.text.Value[info.Start:info.Stop], func(r rune) bool { return strings.ContainsRune(" \t\u00a0{}.,", r) })
	if len(words) == 0 {
		return
	}
	block := &Block{Kind: strings.ToLower(words[0]), At: d.text.Span(info.Start, info.Stop)}
	if !slices.Contains(directives, block.Kind) {
		if near := suggest.Nearest(block.Kind, directives); near != "" && lexerFor(block.Kind) == nil {
			d.report.Warnf(block.At, "a `%s` block is shown as code", source.Brief(words[0])).Hintf("did you mean `%s`?", near)
		}
		return
	}
	for _, word := range words[1:] {
		if block.Hidden = block.Kind == Calc && word == "hidden"; !block.Hidden {
			d.report.Errorf(block.At, "a `%s` block has no option `%s`", block.Kind, source.Brief(word)).Hint("the only option is `calc hidden`")
			break
		}
	}
	block.Text = d.lines(fence.Lines(), info.Stop)
	d.Blocks, d.byNode[fence] = append(d.Blocks, block), block
}

// lines joins a block's lines, without the marks of any quote or list around them.
func (d *Document) lines(lines *text.Segments, emptyAt int) source.Text {
	if lines.Len() == 0 {
		return d.text.Slice(emptyAt, emptyAt)
	}
	var pieces []source.Text
	run := lines.At(0)
	for i := 1; i < lines.Len(); i++ {
		if line := lines.At(i); line.Start == run.Stop {
			run.Stop = line.Stop
		} else {
			pieces, run = append(pieces, d.text.Slice(run.Start, run.Stop)), line
		}
	}
	return source.Join(append(pieces, d.text.Slice(run.Start, run.Stop))...)
}
