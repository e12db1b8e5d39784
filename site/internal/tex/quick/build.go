package quick

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func build(n *node, size level) *element {
	switch n.kind {
	case letter, ordinary, dots:
		return buildOrdinary(n)
	case space:
		return gap(n.char)
	case group:
		return oneElement(buildRow(n.body, size))
	case bracketed, stretched:
		stretchy := "false"
		if n.kind == stretched {
			stretchy = "true"
		}
		row := parent("mrow", leaf("mo", n.char, "fence", "true", "form", "prefix", "stretchy", stretchy))
		row.children = append(row.children, buildRow(n.body, size)...)
		row.children = append(row.children, leaf("mo", n.end, "fence", "true", "form", "postfix", "stretchy", stretchy))
		return row
	case operator, operatorName:
		e := applied(n, buildName(n))
		if e.tag == "" && n.kind == operator {
			e.tag = "mrow"
		}
		return e
	case scripted:
		return buildScripts(n.body[0], n.body[1], n.body[2], size)
	case fraction:
		return buildFraction(n, size)
	case root:
		row := buildRow(n.body[0].body, size)
		if inside := n.body[0].body; len(inside) == 1 && slices.Contains(shortLetters, inside[0].token) {
			row = append(row, gap("0pt").set("height", "0.5em"))
		}
		return parent("msqrt", oneElement(row))
	case accented:
		return buildAccent(n, size)
	case font:
		if len(n.char) == 1 {
			return upright(n.char)
		}
		return parent("mpadded", leaf("mi", n.char)).set("lspace", "0")
	case text:
		return leaf("mtext", strings.ReplaceAll(n.char, " ", "\u00a0"))
	}
	return buildSign(n)
}

func upright(char string) *element {
	return parent("mrow", leaf("mi", char, "mathvariant", "normal"), parent("mspace"))
}

func buildOrdinary(n *node) *element {
	switch r, _ := utf8.DecodeRuneInString(n.char); {
	case unicode.IsDigit(r):
		return leaf("mn", n.char)
	case r >= 'Α' && r <= 'Ω':
		return upright(n.char)
	case r > 0xFFFF:
		return leaf("mtext", n.char)
	case r == '′':
		return &element{tag: "mo", text: n.char, class: "tml-prime"}
	}
	return leaf("mi", n.char)
}

func buildSign(n *node) *element {
	sign := leaf("mo", n.char)
	switch {
	case n.kind == punctuation:
		sign.set("separator", "true")
	case n.kind == opening:
		sign.set("form", "prefix").set("stretchy", "false")
	case n.kind == closing:
		sign.set("form", "postfix").set("stretchy", "false")
	case n.token == `\mid`:
		sign.set("lspace", "0.22em").set("rspace", "0.22em").set("stretchy", "false")
	case strings.HasSuffix(n.token, "arrow"):
		sign.set("stretchy", "false")
	case n.token == ":":
		sign.set("lspace", "0.2222em").set("rspace", "0.2222em")
	case n.spaceBefore && n.kind == binary:
		return parent("mrow", gap("0.222em"), sign, gap("0.222em"))
	case n.spaceBefore:
		return parent("mrow", gap("0.2778em"), sign, gap("0.2778em"))
	}
	return sign
}

func buildName(n *node) *element {
	switch {
	case bigSigns[n.token] != "":
		return leaf("mo", n.char, "movablelimits", "false")
	case len(n.char) == 1:
		return leaf("mi", n.char, "mathvariant", "normal")
	}
	return leaf("mi", n.char)
}

// applied follows a function's name with the invisible sign of application, and spaces the two.
func applied(n *node, name *element) *element {
	if bigSigns[n.token] != "" {
		return name
	}
	e := parent("")
	if n.spaceBefore {
		e.children = append(e.children, gap(thin))
	}
	if e.children = append(e.children, name, leaf("mo", "\u2061")); n.spaceAfter {
		e.children = append(e.children, gap(thin))
	}
	return e
}

func buildScripts(base, below, above *node, size level) *element {
	isName := base.kind == operator || base.kind == operatorName
	e := parent("")
	if isName {
		e.children = []*element{buildName(base)}
	} else {
		e.children = []*element{build(base, size)}
	}
	which := -1
	for i, script := range []*node{below, above} {
		if script == nil {
			continue
		}
		child := build(script, min(max(size+1, scriptLevel), smallestLevel))
		if size == smallestLevel {
			child.set("scriptlevel", "2")
		}
		if class := slant(base.token); script == above && class != "" {
			child.class = strings.TrimSpace(child.class + " tml-" + class + "-pad")
		}
		e.children, which = append(e.children, child), which+i+1
	}
	e.tag = []string{"msub", "msup", "msubsup"}[which]
	if size == displayLevel && slices.Contains(withLimits, base.token) {
		if e.tag = []string{"munder", "mover", "munderover"}[which]; bigSigns[base.token] != "" {
			return parent("mrow", e)
		}
	}
	if isName {
		return applied(base, e)
	}
	return e
}

func buildFraction(n *node, size level) *element {
	switch {
	case n.token == `\frac`:
		size = min(size+1, smallestLevel)
	case n.token == `\tfrac`:
		size = max(size, textLevel)
	case size >= scriptLevel:
		size = textLevel
	default:
		size = displayLevel
	}
	e := parent("mfrac", build(n.body[0], size), build(n.body[1], size))
	if size == smallestLevel {
		for _, part := range e.children {
			part.set("scriptlevel", "2").style = "math-depth:2;"
		}
	}
	switch n.token {
	case `\dfrac`:
		return parent("mstyle", e).set("displaystyle", "true").set("scriptlevel", "0")
	case `\tfrac`:
		return parent("mstyle", e).set("displaystyle", "false").set("scriptlevel", "0")
	}
	return e
}

func buildAccent(n *node, size level) *element {
	base := n.body[0]
	if len(base.body) == 1 {
		base = base.body[0]
	}
	mark := leaf("mo", n.char, "stretchy", "false")
	mark.style = "math-depth:0;"
	if n.token != `\tilde` {
		mark.class = "wbk-acc"
	}
	class := slant(base.token)
	if base.token == "F" {
		class = "lrg"
	}
	if class != "" {
		mark.class = "chr-" + class + " wbk-" + class + strings.TrimPrefix(mark.class, "wbk")
	}
	return parent("mover", build(base, size), mark)
}
