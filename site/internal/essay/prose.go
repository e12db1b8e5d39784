package essay

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/front"
	"github.com/blackboard-reports/blackboard/site/internal/markdown"
	"github.com/blackboard-reports/blackboard/site/internal/tex"
)

// The compiler is the markdown.Host of its page.

// compute compiles an expression that the page can't do without. It returns nil after an error.
func (c *compiler) compute(text source.Text) (*engine.Expr, string) {
	e := c.sheet.Compile(text)
	if e == nil {
		return nil, ""
	}
	v, ok := e.Value()
	if !ok {
		return nil, ""
	}
	c.need(e.Needs())
	return e, e.Format().Text(v)
}

func (c *compiler) need(definitions []*engine.Definition) {
	for _, d := range definitions {
		c.needed[d] = true
	}
}

// live is the attribute by which the page's script keeps a value up to date.
func (c *compiler) live(e *engine.Expr) string {
	if c.static || !e.CanChange() {
		return ""
	}
	return ` data-v="` + strconv.Itoa(e.ID()) + `"`
}

// hooks are the attributes of a value in the text: its colour, and what a click opens.
func (c *compiler) hooks(e *engine.Expr, class string) string {
	kind, d, opens := e.Type().Kind(), e.Definition(), ""
	if kind != engine.KindNumber && kind != engine.KindDate {
		class += " words"
	}
	switch {
	case d != nil:
		class, opens = strings.TrimSpace(class+" "+c.class(d)), d.Name
	case kind == engine.KindText || kind == engine.KindBool:
		class = "wording"
	case !c.static && e.Needs() != nil:
		c.formulas = append(c.formulas, e)
		opens = strconv.Itoa(len(c.formulas))
	}
	attributes := ` class="` + class + `"` + c.live(e)
	if opens != "" && !c.static {
		attributes += ` data-q="` + escape(opens) + `"`
	}
	return attributes
}

func (c *compiler) show(e *engine.Expr, text string) string {
	return "<span" + c.hooks(e, "value") + ">" + escape(text) + "</span>"
}

func (c *compiler) Value(text source.Text) markdown.Rich {
	e, shown := c.compute(text)
	if e == nil {
		return markdown.Rich{}
	}
	return markdown.Rich{HTML: c.show(e, shown), Text: shown}
}

func (c *compiler) Math(text source.Text, display bool) markdown.Rich {
	plain := text.Value
	markup := tex.Render(text, display, c.store, func(expr source.Text) string {
		e, shown := c.compute(expr)
		if e == nil {
			return "<mn></mn>"
		}
		plain = strings.Replace(plain, `\val{`+expr.Value+"}", shown, 1)
		return "<mn" + c.hooks(e, "val") + ">" + escape(shown) + "</mn>"
	}, c.report)
	return markdown.Rich{HTML: markup, Text: strings.Join(strings.Fields(plain), " ")}
}

func (c *compiler) Cite(key source.Text) string {
	number, cited := c.cite(key)
	return fmt.Sprintf(`<a href="%s" title="%s">%d</a>`, c.link(Address, "#source:"+strconv.Itoa(number), key.Whole()), escape(cited.Title), number)
}

var external = regexp.MustCompile(`^(?:[a-zA-Z][a-zA-Z0-9+.-]+:|//)`)

// IsExternal reports whether an address leads out of the site.
func IsExternal(target string) bool { return external.MatchString(target) }

func (c *compiler) link(kind int, target string, at source.Span) string {
	c.page.Links = append(c.page.Links, Link{kind, target, front.PlaceOf(at)})
	return slot(linkSlot, len(c.page.Links)-1)
}

func (c *compiler) Link(target string, at source.Span) string {
	if IsExternal(target) {
		return escape(strings.ReplaceAll(target, " ", "%20"))
	}
	return c.link(Address, target, at)
}

func (c *compiler) LinkText(target string) string {
	for _, f := range c.figures {
		if target == "#"+f.id {
			return f.name
		}
	}
	return target
}

func (c *compiler) Image(target string, at source.Span) string {
	const lazily = ` loading="lazy" decoding="async"`
	if IsExternal(target) {
		return ` src="` + c.Link(target, at) + `"` + lazily
	}
	return c.link(Image, target, at) + lazily
}
