package essay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/internal/suggest"
	"github.com/blackboard-reports/blackboard/site/internal/breakeven"
	"github.com/blackboard-reports/blackboard/site/internal/front"
)

func (c *compiler) lookUp(key string) (front.Source, bool) {
	if i := slices.IndexFunc(c.Sources, func(s front.Source) bool { return s.Key == key }); i >= 0 {
		return c.Sources[i], true
	}
	return front.Source{}, false
}

// cite puts a source in the page's list, and returns its number there.
func (c *compiler) cite(key source.Text) (int, front.Source) {
	cited, known := c.lookUp(key.Value)
	if !known && !c.SourcesUnknown {
		keys := make([]string, len(c.Sources))
		for i, s := range c.Sources {
			keys[i] = s.Key
		}
		c.report.Errorf(key.Whole(), "unknown source `%s`", source.Brief(key.Value)).
			Hintf("add `[sources.%s]`, with its `title` and `url`, to the front matter or site.toml", source.Brief(key.Value)).Hint(suggest.Hint(key.Value, keys))
	}
	if !slices.Contains(c.page.Cited, cited) {
		c.page.Cited = append(c.page.Cited, cited)
		c.page.Anchors = append(c.page.Anchors, "source:"+strconv.Itoa(len(c.page.Cited)))
	}
	return slices.Index(c.page.Cited, cited) + 1, cited
}

// origin says where a definition comes from. A board hides the parts whose class is "long".
func (c *compiler) origin(d *engine.Definition) string {
	var parts []string
	o := d.Origin
	for _, key := range o.Sources {
		number, cited := c.cite(key)
		kind, address := cited.Kind, c.link(Address, "#source:"+strconv.Itoa(number), key.Whole())
		if kind == "" {
			kind = "source"
		}
		if IsExternal(cited.URL) {
			address = escape(cited.URL)
		}
		parts = append(parts, fmt.Sprintf(`%s <a href="%s"><span class="long">%s </span>[%d]</a>`, escape(kind), address, escape(cited.Title), number))
	}
	if o.Row != nil {
		parts = append(parts, c.rowSource(o.Row))
	}
	if o.Said {
		said := "said"
		if o.SaidAt.Value != "" {
			front.Moment(o.SaidAt, c.report.Errorf)
			said += " at <a" + c.link(Moment, o.SaidAt.Value, o.SaidAt.Whole()) + ">" + escape(o.SaidAt.Value) + "</a>"
		}
		if o.SaidKind != "" {
			said += " (" + escape(o.SaidKind) + ")"
		}
		parts = append(parts, said)
	}
	if o.Assumed {
		parts = append(parts, "assumed")
	}
	if o.Ours {
		parts = append(parts, "our step")
	}
	if parts == nil {
		return ""
	}
	return `<span class="origin">` + strings.Join(parts, ", ") + "</span>"
}

func isWebAddress(text string) bool {
	return (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")) && !strings.ContainsAny(text, " \n")
}

// rowSource shows the source column of a table's row, which follows the reader's choice of row.
func (c *compiler) rowSource(row *engine.Expr) string {
	v, _ := row.Eval()
	text, attributes := row.Format().Text(v), ""
	if row.CanChange() {
		attributes = fmt.Sprintf(` data-source="%d"`, row.ID())
	} else if cited, known := c.lookUp(text); known && isWebAddress(cited.URL) {
		return `from <a href="` + escape(cited.URL) + `">` + escape(cited.Title) + "</a>"
	}
	if isWebAddress(text) {
		attributes, text = attributes+` href="`+escape(text)+`"`, front.Link{URL: text}.Name()
	}
	return `from <a class="row-source"` + attributes + ">" + escape(text) + "</a>"
}

func isAssumption(d *engine.Definition) bool {
	o := d.Origin
	stated := d.Slider != nil || d.Choice != nil || d.Spread != nil || o.Sources != nil || o.Said || o.Assumed || o.Row != nil
	kind := d.Expr.Type().Kind()
	return stated || d.IsGiven() && (kind == engine.KindNumber || kind == engine.KindDate)
}

func statedRange(d *engine.Definition) string {
	f := d.Result().Format()
	return escape(breakeven.Span(f.Text(engine.Number(d.Spread.Low)), "to", f.Text(engine.Number(d.Spread.High))))
}

func (c *compiler) assumptions() []Assumption {
	var rows []Assumption
	for _, d := range c.sheet.Definitions() {
		if !c.needed[d] || !isAssumption(d) {
			continue
		}
		v, _ := d.Expr.Eval()
		text := d.Result().Format().Text(v)
		row := Assumption{Label: escape(labelOf(d)), Symbol: "<math>" + d.MathML(c.style()) + "</math>", Origin: c.origins[d]}
		if row.Value = "<span" + c.live(d.Result()) + ">" + escape(text) + "</span>"; d.Spread != nil {
			row.Range = `<span data-range="` + escape(d.Name) + `">` + statedRange(d) + "</span>"
		}
		rows = append(rows, row)
	}
	return rows
}
