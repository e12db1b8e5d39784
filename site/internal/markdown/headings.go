package markdown

import (
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"
)

// A Heading is one entry of a page's contents.
type Heading struct {
	Level int
	ID    string
	Rich
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

// Slug makes a name for an address out of a text, in lower case and keeping the letters of any script.
func Slug(text string) string {
	words := strings.FieldsFunc(apostrophes.Replace(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) && r != '_'
	})
	return norm.NFC.String(strings.ToLower(strings.Join(words, "-")))
}

// describe gives a heading its id. Values are left out of it, so that a link outlives a change of numbers.
func (w *writer) describe(n *ast.Heading) Heading {
	h := Heading{Level: n.Level, Rich: Rich{Text: w.plain(n, true)}}
	if own, ok := n.LastChild().(*inline); ok && own.kind == inlineHeadingID {
		h.ID = own.text.Value
	} else {
		base := Slug(w.plain(n, false))
		if base == "" {
			base = "section"
		}
		h.ID = base
		for _, taken := w.taken[h.ID]; taken; _, taken = w.taken[h.ID] {
			w.taken[base]++
			h.ID = fmt.Sprintf("%s-%d", base, w.taken[base])
		}
		w.taken[h.ID] = 0
	}
	w.out.Anchors = append(w.out.Anchors, h.ID)
	return h
}

func (w *writer) heading(node ast.Node, entering bool) {
	n := node.(*ast.Heading)
	switch {
	case w.caption: // its headings would upset the outline of the page around it
		w.either(entering, "<p><strong>", "</strong></p>\n")
	case entering:
		h := w.describe(n)
		w.out.Headings = append(w.out.Headings, h)
		fmt.Fprintf(w, `<h%d id="%s">`, h.Level, html.EscapeString(h.ID))
	default:
		fmt.Fprintf(w, "</h%d>\n", n.Level)
	}
}

func (w *writer) takeTitle() {
	for node := w.root.FirstChild(); node != nil; node = node.NextSibling() {
		n, ok := node.(*ast.Heading)
		if !ok {
			continue
		}
		if n.Level > 1 && n.PreviousSibling() != nil {
			text := w.plain(n, true)
			w.out.Title = &Heading{Rich: Rich{html.EscapeString(text), text}}
			return
		}
		title := w.describe(n)
		for child := n.FirstChild(); child != nil; child = child.NextSibling() {
			_ = htmlRenderer.Render(w, w.bytes, child)
		}
		title.HTML, w.out.Title = w.String(), &title
		w.Reset()
		w.root.RemoveChild(w.root, n)
		return
	}
}
