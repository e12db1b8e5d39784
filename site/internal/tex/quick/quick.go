// Package quick typesets everyday TeX in Go, in microseconds where Temml in goja takes milliseconds.
//
// It gives exactly Temml's bytes, quirks included, or else declines; a mistake is always declined.
// The tests in the parent package hold it to that. After an upgrade of Temml, mend it or narrow it.
package quick

import "strings"

// A level is TeX's style: display, text, script, or the smallest.
type level int

const (
	displayLevel level = iota
	textLevel
	scriptLevel
	smallestLevel
)

// Render returns a math element, or false if the formula needs Temml.
func Render(tex string, display bool) (string, bool) {
	p := &parser{rest: tex}
	nodes := p.row("")
	if p.declined {
		return "", false
	}
	math, size := parent("math"), textLevel
	if display {
		math.set("display", "block")
		math.class, math.style, size = "tml-display", "display:block math;", displayLevel
	}
	switch math.children = buildRow(nodes, size); {
	case len(math.children) == 1 && math.children[0].tag != "":
	case display:
		math.children = []*element{parent("mrow", math.children...)}
	default:
		math.children = breakable(math.children)
	}
	var out strings.Builder
	math.write(&out)
	return out.String(), true
}

// breakable cuts an inline formula into rows after its signs, where a line may break.
func breakable(elements []*element) (rows []*element) {
	afterSign := true
	for _, e := range elements {
		parts := e.children
		if e.tag != "" {
			parts = []*element{e}
		}
		for i, part := range parts {
			staysWithSign := part.tag == "mspace" && len(rows) > 0 && (e.tag != "" || i > 0)
			if afterSign && !staysWithSign {
				rows, afterSign = append(rows, parent("mrow")), false
			}
			rows[len(rows)-1].children = append(rows[len(rows)-1].children, part)
			afterSign = afterSign || part.tag == "mo" && part.get("form") != "prefix" && part.get("movablelimits") == ""
		}
	}
	return rows
}

// buildRow builds neighbours, closing up runs of relations and joining digits into numbers.
func buildRow(nodes []*node, size level) []*element {
	built := make([]*element, len(nodes))
	for i, n := range nodes {
		built[i] = build(n, size)
	}
	if len(built) == 1 {
		built[0].tighten()
		return built
	}
	var row []*element
	last := &element{}
	for i, e := range built {
		more := i+1 < len(nodes)
		if nodes[i].kind == relation && more && nodes[i+1].kind == relation {
			e.set("rspace", "0em")
		}
		if nodes[i].kind == relation && i > 0 && nodes[i-1].kind == relation {
			e.set("lspace", "0em")
		}
		groupsDigits := nodes[i].token == "," && nodes[i].touchesNext && more && built[i+1].tag == "mn"
		if last.tag == "mn" && (e.tag == "mn" || isPoint(e) || groupsDigits) {
			last.text += e.text
			continue
		}
		number := e
		if e.tag == "msup" || e.tag == "msub" {
			number = e.children[0]
		}
		if number.tag == "mn" && (last.tag == "mn" || isPoint(last)) {
			number.text, row = last.text+number.text, row[:len(row)-1]
		}
		row, last = append(row, e), e
	}
	return row
}

// isPoint recognises a decimal point, or a comma written as {,}.
func isPoint(e *element) bool {
	return e.tag == "mi" && e.text == "." || e.tag == "mo" && e.text == "," && e.get("lspace") != ""
}

func oneElement(row []*element) *element {
	if len(row) == 1 && row[0].tag != "" {
		return row[0]
	}
	row[0].tighten()
	row[len(row)-1].tighten()
	return parent("mrow", row...)
}
