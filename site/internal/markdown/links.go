package markdown

import (
	"bytes"
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// A reference repeats its definition, so a small page could make a huge one.
const maxLinked = 32 << 20

// mayLink counts what a link adds to the page.
func (w *writer) mayLink(n ast.Node, size int) bool {
	before := w.linked
	if w.linked += size; w.linked > maxLinked && before <= maxLinked {
		w.report.Errorf(w.placeOf(n, nil), "the addresses and titles of this page's links are over the limit of %d MB", maxLinked>>20)
	}
	return w.linked <= maxLinked
}

// address warns of one that only its author could follow.
func (w *writer) address(target string, at source.Span) string {
	if strings.HasPrefix(target, "file:") {
		w.report.Warnf(at, "a `file:` address works only on this computer").Hint("copy the file beside this page, and write its name")
	}
	return target
}

// placeOf finds an address in the source. That of a reference link lies elsewhere, so the link stands for it.
func (w *writer) placeOf(n ast.Node, address []byte) source.Span {
	start := min(max(n.Pos(), 0), len(w.bytes))
	near := w.bytes[start:min(len(w.bytes), start+maxInline)]
	if i := bytes.Index(near, append([]byte("]("), address...)); i >= 0 {
		return w.text.Span(start+i+2, start+i+2+len(address))
	}
	return w.text.Span(start, start+min(1, len(near)))
}

func titleAttribute(title []byte) string {
	if title == nil {
		return ""
	}
	return fmt.Sprintf(` title="%s"`, util.EscapeHTML([]byte(unescape(title))))
}

func (w *writer) link(node ast.Node, entering bool) {
	if !entering {
		w.write("</a>")
		return
	}
	n := node.(*ast.Link)
	if !w.mayLink(n, len(n.Destination)+len(n.Title)) {
		return
	}
	target, at := unescape(n.Destination), w.placeOf(n, n.Destination)
	w.write(`<a href="`, w.host.Link(w.address(target, at), at), `"`, titleAttribute(n.Title), ">")
	if !n.HasChildren() {
		w.write(html.EscapeString(w.host.LinkText(target)))
	}
}

func (w *writer) image(node ast.Node) {
	n := node.(*ast.Image)
	if !w.mayLink(n, len(n.Destination)+len(n.Title)) {
		return
	}
	at, alt := w.placeOf(n, n.Destination), w.plain(n, true)
	if alt == "" {
		w.report.Warnf(at, "this image has no alt text").Hint("say what it shows between the brackets: `![a rack of GPUs](…)`")
	}
	w.write("<img", w.host.Image(w.address(unescape(n.Destination), at), at), ` alt="`, html.EscapeString(alt), `"`, titleAttribute(n.Title), ">")
}
