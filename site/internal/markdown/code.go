package markdown

import (
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// Past this much in a block or in a page, code is shown without colours, since some lexers are slow.
const (
	maxHighlighted       = 64 << 10
	maxHighlightedInPage = 256 << 10
)

// chroma's own search tries every lexer's file patterns, which takes milliseconds for an unknown name.
var lexersByName = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		for _, name := range append([]string{lexer.Config().Name}, lexer.Config().Aliases...) {
			byName[strings.ToLower(name)] = lexer
		}
	}
	byName["yml"] = byName["yaml"]
	return byName
})

func lexerFor(language string) chroma.Lexer {
	return lexersByName()[strings.ToLower(strings.Trim(language, "{}."))]
}

func tokenClass(t chroma.TokenType) string {
	switch {
	case t.InCategory(chroma.Comment):
		return "code-comment"
	case t.InCategory(chroma.Keyword), t == chroma.NameTag:
		return "code-keyword"
	case t.InSubCategory(chroma.LiteralString), t == chroma.GenericInserted:
		return "code-string"
	case t.InSubCategory(chroma.LiteralNumber), t == chroma.GenericDeleted:
		return "code-number"
	case t == chroma.NameFunction, t == chroma.NameBuiltin, t == chroma.NameClass, t == chroma.NameAttribute:
		return "code-name"
	}
	return ""
}

func (w *writer) escape(text string) { w.Write(util.EscapeHTML([]byte(text))) }

func (w *writer) fence(node ast.Node) {
	if block := w.byNode[node]; block != nil {
		w.out.gaps = append(w.out.gaps, gap{w.Len(), block})
		return
	}
	n := node.(*ast.FencedCodeBlock)
	code, language := string(n.Lines().Value(w.bytes)), unescape(n.Language(w.bytes))
	if language == "math" { // as on GitHub
		w.write(`<div class="equation scroll">`, w.host.Math(w.lines(n.Lines(), n.Info.Segment.Stop), true).HTML, "</div>\n")
		return
	}
	w.write("<pre><code")
	tokens := []chroma.Token{{Value: code}}
	if language != "" {
		w.write(` class="language-`)
		w.escape(language)
		w.write(`"`)
		if lexer := lexerFor(language); lexer != nil && len(code) <= maxHighlighted && w.highlighted < maxHighlightedInPage {
			w.highlighted += len(code)
			if found, err := chroma.Tokenise(chroma.Coalesce(lexer), nil, code); err == nil {
				tokens = found
			}
		}
	}
	w.write(">")
	for _, token := range tokens {
		if class := tokenClass(token.Type); class != "" {
			w.write(`<span class="`, class, `">`)
			w.escape(token.Value)
			w.write("</span>")
		} else {
			w.escape(token.Value)
		}
	}
	w.write("</code></pre>\n")
}
