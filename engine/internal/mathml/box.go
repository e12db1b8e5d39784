// Package mathml typesets calc expressions. It works from the syntax tree, so a formula appears
// as it was written, with real fractions and only the brackets that it needs.
package mathml

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"
)

// How tightly a box holds together, loosest first.
const (
	levelClause = iota
	levelOr
	levelAnd
	levelNot
	levelCompare
	levelRange
	levelSum
	levelProduct
	levelFraction
	levelPower
	levelAtom
)

// A Box is one MathML element, with its rough width in characters.
type Box struct {
	XML   string
	Width int

	level  int
	signed bool // it starts with a minus
}

func token(tag, attributes, text string) Box {
	return Box{XML: "<" + tag + attributes + ">" + html.EscapeString(text) + "</" + tag + ">", Width: utf8.RuneCountInString(text), level: levelAtom}
}

func operator(sign string) Box {
	b := token("mo", "", sign)
	b.Width++
	return b
}

func (s Setter) keyword(key string) Box {
	return token("mtext", ` class="word"`, "\u00a0"+s.Words.Say(key)+"\u00a0")
}

func row(level int, parts ...Box) Box {
	joined := Box{level: level, signed: len(parts) > 0 && parts[0].signed}
	length := len("<mrow></mrow>")
	for _, part := range parts {
		length += len(part.XML)
	}
	var xml strings.Builder
	xml.Grow(length)
	xml.WriteString("<mrow>")
	for _, part := range parts {
		xml.WriteString(part.XML)
		joined.Width += part.Width
	}
	xml.WriteString("</mrow>")
	joined.XML = xml.String()
	return joined
}

var tallElements = []string{"<mfrac", "<mtable", "<munderover", "<msqrt", "<mroot"}

func fenced(opening string, inside Box, closing string) Box {
	// A bracket that may stretch is drawn loosely, even around one line.
	attributes := ` stretchy="false"`
	if slices.ContainsFunc(tallElements, func(tag string) bool { return strings.Contains(inside.XML, tag) }) {
		attributes = ""
	}
	return row(levelAtom, token("mo", attributes, opening), inside, token("mo", attributes, closing))
}

// atLeast brackets a box that holds together less tightly than its place needs.
func atLeast(level int, b Box) Box {
	if b.level < level {
		return fenced("(", b, ")")
	}
	return b
}

func script(tag string, base, small Box) Box {
	return Box{XML: "<" + tag + ">" + base.XML + small.XML + "</" + tag + ">", Width: base.Width + (small.Width*3+3)/4, level: levelAtom}
}

func table(rows ...[]Box) Box {
	b := Box{level: levelAtom}
	var xml strings.Builder
	for _, cells := range rows {
		width := 0
		xml.WriteString("<mtr>")
		for _, cell := range cells {
			xml.WriteString("<mtd>" + cell.XML + "</mtd>")
			width += cell.Width + 1
		}
		xml.WriteString("</mtr>")
		b.Width = max(b.Width, width)
	}
	b.XML = `<mtable displaystyle="true">` + xml.String() + "</mtable>"
	return b
}

// Quantity sets a formatted value, with the given attributes. It is never mtext, which MathML
// takes for a space, so that an operator between two would lose its own spacing.
func (s Setter) Quantity(text, attributes string) Box {
	b := token("mn", attributes, text)
	if strings.ContainsAny(text, " /%$") {
		b.level = levelProduct
	}
	if strings.HasPrefix(text, s.Words.Minus) {
		b.level, b.signed = min(b.level, levelProduct), true
	}
	return b
}

// Raw wraps MathML that was typeset elsewhere.
func Raw(xml string) Box { return Box{XML: "<mrow>" + xml + "</mrow>", Width: 3, level: levelAtom} }

// With adds attributes to the box's element.
func (b Box) With(attributes string) Box {
	end := strings.IndexByte(b.XML, '>')
	b.XML = b.XML[:end] + attributes + b.XML[end:]
	return b
}
