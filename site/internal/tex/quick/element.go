package quick

import (
	"slices"
	"strings"
)

// An element with no tag stands for its children.
type element struct {
	tag, text    string
	attributes   []string // names and values in turn
	class, style string
	children     []*element
}

func leaf(tag, text string, attributes ...string) *element {
	return &element{tag: tag, text: text, attributes: attributes}
}

func parent(tag string, children ...*element) *element { return &element{tag: tag, children: children} }

func gap(width string) *element { return leaf("mspace", "", "width", width) }

func (e *element) get(name string) string {
	if i := slices.Index(e.attributes, name); i >= 0 {
		return e.attributes[i+1]
	}
	return ""
}

func (e *element) set(name, value string) *element {
	if i := slices.Index(e.attributes, name); i >= 0 {
		e.attributes[i+1] = value
	} else {
		e.attributes = append(e.attributes, name, value)
	}
	return e
}

// tighten takes the space from around a sign.
func (e *element) tighten() {
	if e.tag == "mo" && e.get("fence") == "" {
		e.set("lspace", "0em").set("rspace", "0em")
	}
}

func (e *element) write(out *strings.Builder) {
	put := func(parts ...string) {
		for _, part := range parts {
			out.WriteString(part)
		}
	}
	if e.tag != "" {
		put("<", e.tag)
		for i := 0; i < len(e.attributes); i += 2 {
			put(" ", e.attributes[i], `="`, e.attributes[i+1], `"`)
		}
		if e.class != "" {
			put(` class="`, e.class, `"`)
		}
		if e.style != "" {
			put(` style="`, e.style, `"`)
		}
		put(">", e.text)
		defer put("</", e.tag, ">")
	}
	for _, child := range e.children {
		child.write(out)
	}
}
