package markdown

import (
	"bytes"
	"html"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// An Output is a rendered document, with gaps where its directives stand.
type Output struct {
	Title    *Heading // if one was asked for and found
	Headings []Heading
	Anchors  []string // every id in it
	Text     string   // its prose, a paragraph to a line

	html string
	gaps []gap
}

type gap struct {
	at    int
	block *Block
}

// HTML fills the gaps.
func (o *Output) HTML(fill func(*Block) string) string {
	var parts []string
	from := 0
	for _, gap := range o.gaps {
		parts, from = append(parts, o.html[from:gap.at], fill(gap.block)), gap.at
	}
	return strings.Join(append(parts, o.html[from:]), "")
}

// A writer is the state of one rendering. goldmark hands it to every node's function.
type writer struct {
	bytes.Buffer
	*Document
	host        Host
	out         Output
	taken       map[string]int // for each id in use, the last number put after it
	highlighted int            // the bytes of code so far
	linked      int            // the bytes of addresses and their titles so far
	literal     string         // the raw HTML element, such as pre, inside which braces are only braces
}

func (w *writer) Buffered() int { return w.Len() }
func (w *writer) Flush() error  { return nil }

func (w *writer) write(texts ...string) {
	for _, text := range texts {
		w.WriteString(text)
	}
}

// Render asks the host for each value, in order. Headings avoid the reserved ids.
// With takeTitle, the first heading is the title, and leaves the body if it heads it.
func (d *Document) Render(host Host, reserved []string, takeTitle bool) *Output {
	w := &writer{Document: d, host: host, taken: map[string]int{}}
	for _, id := range reserved {
		w.taken[id] = 0
	}
	w.prepare()
	if takeTitle {
		w.takeTitle()
	}
	_ = htmlRenderer.Render(w, d.bytes, d.root)
	w.out.html, w.out.Text = w.String(), w.plain(d.root, true)
	return &w.out
}

// A wrapper lets a wide table scroll by itself.
type wrapper struct{ ast.BaseBlock }

var kindWrapper = ast.NewNodeKind("BlackboardWrapper")

func (*wrapper) Kind() ast.NodeKind              { return kindWrapper }
func (n *wrapper) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// prepare wraps tables, and notes the ids that the author chose, so that generated ones avoid them.
func (w *writer) prepare() {
	var tables []ast.Node
	_ = ast.Walk(w.root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		if raw, ok := w.rawText(n); ok {
			w.noteIDs(raw.Value)
		} else if footnote, ok := n.(*east.Footnote); ok {
			w.out.Anchors = append(w.out.Anchors, "fn:"+strconv.Itoa(footnote.Index))
		} else if n.Kind() == east.KindTable {
			tables = append(tables, n)
		} else if own, ok := n.(*inline); ok && own.kind == inlineHeadingID {
			if _, taken := w.taken[own.text.Value]; taken {
				w.report.Errorf(own.text.Whole(), "the id `%s` is already used on this page", own.text.Value)
			}
			w.taken[own.text.Value] = 0
		} else if ok && own.kind == inlineValue {
			w.sayUnitOnce(own)
		}
		return ast.WalkContinue, nil
	})
	for _, table := range tables {
		around := &wrapper{}
		table.Parent().ReplaceChild(table.Parent(), table, around)
		around.AppendChild(around, table)
	}
}

type nodeRenderer struct{}

func (nodeRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	for kind, render := range map[ast.NodeKind]func(*writer, ast.Node, bool){
		ast.KindHeading: (*writer).heading, ast.KindParagraph: (*writer).paragraph, ast.KindBlockquote: (*writer).quote,
		ast.KindLink: (*writer).link, kindWrapper: (*writer).wrapper,
	} {
		registry.Register(kind, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
			render(w.(*writer), n, entering)
			return ast.WalkContinue, nil
		})
	}
	for kind, render := range map[ast.NodeKind]func(*writer, ast.Node){
		ast.KindFencedCodeBlock: (*writer).fence, ast.KindImage: (*writer).image, ast.KindHTMLBlock: (*writer).raw,
		ast.KindRawHTML: (*writer).raw, kindInline: (*writer).inline, kindEquation: (*writer).equation,
	} {
		registry.Register(kind, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering {
				render(w.(*writer), n)
			}
			return ast.WalkSkipChildren, nil
		})
	}
}

func (w *writer) either(entering bool, opening, closing string) {
	if entering {
		w.write(opening)
	} else {
		w.write(closing)
	}
}

func (w *writer) wrapper(_ ast.Node, entering bool) {
	w.either(entering, `<div class="scroll">`, "</div>\n")
}

func (w *writer) paragraph(n ast.Node, entering bool) {
	image, isImage := n.FirstChild().(*ast.Image)
	if !isImage || n.ChildCount() > 1 || w.linked > maxLinked {
		w.either(entering, "<p>", "</p>\n")
		return
	}
	caption := unescape(image.Title)
	if caption == "" {
		caption = w.plain(image, true)
	}
	if caption != "" {
		caption = "<figcaption>" + html.EscapeString(caption) + "</figcaption>"
	}
	w.either(entering, `<figure class="picture">`, caption+"</figure>\n")
}

func (w *writer) quote(n ast.Node, entering bool) {
	if n.HasChildren() {
		if mark, ok := n.FirstChild().FirstChild().(*inline); ok && mark.kind == inlineCallout {
			w.either(entering, `<div class="callout `+mark.text.Value+`" role="note">`, "</div>\n")
			return
		}
	}
	w.either(entering, "<blockquote>\n", "</blockquote>\n")
}

func (w *writer) equation(n ast.Node) {
	if n.(*equation).closed {
		w.write(`<div class="equation scroll">`, w.host.Math(w.lines(n.Lines(), 0), true).HTML, "</div>\n")
	}
}

func (w *writer) inline(node ast.Node) {
	n := node.(*inline)
	// A citation stays on the line of the word before it.
	if text, ok := n.PreviousSibling().(*ast.Text); ok && n.kind == inlineCitation && !text.HardLineBreak() {
		if kept := len(bytes.TrimRight(w.Bytes(), " \n")); kept == w.Len()-1 {
			w.Truncate(kept)
			w.write("\u00a0")
		}
	}
	w.write(w.compute(n).HTML)
}

func (w *writer) compute(n *inline) Rich {
	if n.rich != nil {
		return *n.rich
	}
	var rich Rich
	switch n.kind {
	case inlineValue:
		rich = w.host.Value(n.text)
	case inlineMath:
		rich = w.host.Math(n.text, false)
	case inlineDisplay:
		rich = w.host.Math(n.text, true)
		rich.HTML = `<span class="equation scroll">` + rich.HTML + "</span>"
	case inlineCitation:
		rich.HTML = w.citation(n.text)
	case inlineCallout:
		rich.HTML = `<strong class="callout-title">` + strings.ToUpper(n.text.Value[:1]) + n.text.Value[1:] + "</strong>"
	case inlineNothing, inlineHeadingID:
	}
	n.rich = &rich
	return rich
}

// citation keeps what stands around the keys, as in [@a, p. 3; @b].
func (w *writer) citation(text source.Text) string {
	var cited strings.Builder
	from := 0
	for _, key := range citationKey.FindAllStringIndex(text.Value, -1) {
		cited.WriteString(html.EscapeString(text.Value[from:key[0]]) + w.host.Cite(text.Slice(key[0]+1, key[1])))
		from = key[1]
	}
	return `<span class="cite">[` + cited.String() + html.EscapeString(text.Value[from:]) + "]</span>"
}

func unescape(text []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text))))
}

// plain returns the text under a node, a block to a line.
func (w *writer) plain(root ast.Node, withValues bool) string {
	var text strings.Builder
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			if node.Kind() == east.KindTableCell {
				text.WriteByte(' ')
			} else if node.Type() == ast.TypeBlock && text.Len() > 0 && !strings.HasSuffix(text.String(), "\n") {
				text.WriteByte('\n')
			}
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Text:
			if value := n.Value(w.bytes); n.IsRaw() || !bytes.ContainsAny(value, `\&`) {
				text.Write(value)
			} else {
				text.WriteString(unescape(value))
			}
			if n.SoftLineBreak() || n.HardLineBreak() {
				text.WriteByte(' ')
			}
		case *ast.AutoLink:
			text.Write(n.Label(w.bytes))
		case *ast.Link:
			if !n.HasChildren() && text.Len() < maxLinked {
				text.WriteString(w.host.LinkText(unescape(n.Destination)))
			}
		case *inline:
			if withValues || n.kind != inlineValue {
				text.WriteString(w.compute(n).Text)
			}
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(text.String())
}
