package quick

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxDepth = 40

type node struct {
	kind  kind
	token string  // the symbol or command as written
	char  string  // what a symbol, a name or an opening bracket shows
	end   string  // the closing bracket
	body  []*node // a group's content, a command's arguments, or a base and its two scripts

	spaceBefore, spaceAfter bool // around a function's name, or a sign between words
	touchesNext             bool // no space follows in the source
}

type parser struct {
	rest     string
	previous kind
	depth    int
	declined bool
}

// decline ends the parse. It returns a node, so that callers need no checks.
func (p *parser) decline() *node {
	p.rest, p.declined = "", true
	return &node{}
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t\n") }

// peek returns the next command or character, or "" at the end.
func (p *parser) peek() string {
	if len(p.rest) > 1 && p.rest[0] == '\\' {
		return p.rest[:max(2, len(p.rest)-len(strings.TrimLeft(p.rest[1:], letters+"@")))]
	}
	_, size := utf8.DecodeRuneInString(p.rest)
	return p.rest[:size]
}

func (p *parser) next() string {
	token := p.peek()
	if p.rest = p.rest[len(token):]; len(token) > 2 && token[0] == '\\' {
		p.skipSpace()
	}
	return token
}

// row reads up to and including the closer, which is "" for the end of the formula.
func (p *parser) row(closer string) []*node {
	if p.depth++; p.depth > maxDepth {
		p.decline()
	}
	var row []*node
	p.previous = start
	for p.skipSpace(); p.rest != "" && p.peek() != closer; {
		n := p.scripted()
		row, p.previous = append(row, n), n.kind
	}
	if p.depth--; p.next() != closer || len(row) == 0 {
		p.decline()
	}
	return row
}

func (p *parser) scripted() *node {
	base := p.atom()
	var below, above *node
	for {
		switch p.skipSpace(); {
		case p.peek() == "_" && below == nil:
			below = p.script()
		case p.peek() == "^" && above == nil:
			above = p.script()
		case p.peek() == "'" && above == nil:
			for above = (&node{kind: group}); p.peek() == "'"; {
				above.body = append(above.body, &node{kind: ordinary, token: p.next(), char: "′"})
			}
		case below == nil && above == nil:
			return base
		case spaces[base.token] != "":
			return p.decline()
		default:
			if base.kind == operator || base.kind == operatorName {
				p.spaceAfterName(base)
			}
			return &node{kind: scripted, body: []*node{base, below, above}}
		}
	}
}

func (p *parser) script() *node {
	p.next()
	p.skipSpace()
	if token := p.peek(); token == "{" || token == `\text` || token == `\mathrm` || symbols[token].char != "" {
		return p.atom()
	}
	return p.decline()
}

func (p *parser) spaceAfterName(n *node) {
	if p.peek() == "}" { // Temml counts this as a delimiter only where it doesn't end an argument
		p.decline()
	}
	n.spaceAfter = !slices.Contains(delimiters, p.peek())
}

func (p *parser) atom() *node {
	n := &node{token: p.next()}
	if s, ok := symbols[n.token]; ok {
		n.kind, n.char, n.touchesNext = s.kind, s.char, strings.TrimLeft(p.rest, " \t\n") == p.rest
		if n.kind == binary && slices.Contains([]kind{start, binary, operator, opening, punctuation, relation}, p.previous) {
			n.kind = opening
		}
		n.spaceBefore = p.previous == text && strings.HasPrefix(strings.TrimLeft(p.rest, " "), `\text`)
		return n
	}
	switch r, _ := utf8.DecodeRuneInString(n.token); {
	case r > 0xFFFF && unicode.Is(unicode.Co, r): // the mark of a value
		n.kind, n.char = ordinary, n.token
	case n.token == "{":
		n.kind, n.body = group, p.row("}")
	case brackets[n.token].char != "":
		b := brackets[n.token]
		n.kind, n.char, n.end, n.body = bracketed, b.char, symbols[b.closer].char, p.row(b.closer)
	case n.token == `\left`:
		n.kind, n.char = stretched, p.fence(true)
		n.body = p.row(`\right`)
		n.end = p.fence(false)
	case spaces[n.token] != "":
		if n.kind, n.char = space, spaces[n.token]; len(n.token) == 2 {
			return &node{kind: group, token: n.token, body: []*node{n}}
		}
		if p.depth > 1 { // a quad's width depends on the level
			p.decline()
		}
	default:
		previous := p.previous
		p.command(n)
		p.previous = previous
	}
	return n
}

func (p *parser) fence(left bool) string {
	switch token := p.next(); {
	case token == ".":
		return ""
	case left && brackets[token].char != "":
		return brackets[token].char
	case token == "|" || token == `\|` || symbols[token].kind == closing && token != "!":
		return symbols[token].char
	}
	return p.decline().char
}

func (p *parser) command(n *node) {
	n.spaceBefore = slices.Contains([]kind{letter, ordinary, group, closing, stretched, font}, p.previous)
	switch token := n.token; {
	case token == `\frac` || token == `\dfrac` || token == `\tfrac`:
		n.kind, n.body = fraction, []*node{p.argument(), p.argument()}
	case token == `\sqrt` && p.peek() == "{":
		n.kind, n.body = root, []*node{p.argument()}
	case accents[token] != "":
		n.kind, n.char, n.body = accented, accents[token], []*node{p.argument()}
	case token == `\text`:
		if n.kind, n.char = text, p.word(letters+digits+" ,.-/():"); strings.Contains(n.char, "--") || strings.Contains(n.char, "  ") {
			p.decline()
		}
	case token == `\mathrm`:
		n.kind, n.char = font, p.word(letters)
	case token == `\operatorname`:
		n.kind, n.char = operatorName, p.word(letters)
		p.spaceAfterName(n)
	case bigSigns[token] != "":
		n.kind, n.char = operator, bigSigns[token]
	case slices.Contains(functions, token) || slices.Contains(withLimits, token):
		n.kind, n.char = operator, token[1:]
		p.spaceAfterName(n)
	default:
		p.decline()
	}
}

// argument reads a group, or one symbol as a group.
func (p *parser) argument() *node {
	switch p.skipSpace(); {
	case p.peek() == "{":
		return p.atom()
	case symbols[p.peek()].char != "":
		p.previous = start
		return &node{kind: group, body: []*node{p.atom()}}
	}
	return p.decline()
}

// word reads text between braces that has only the allowed characters.
func (p *parser) word(allowed string) string {
	inside, opens := strings.CutPrefix(p.rest, "{")
	word, rest, closes := strings.Cut(inside, "}")
	if !opens || !closes || word == "" || strings.Trim(word, allowed) != "" {
		return p.decline().char
	}
	p.rest = rest
	return word
}
