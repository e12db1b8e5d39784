package essay

import (
	"fmt"
	"regexp"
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
		parts = append(parts, fmt.Sprintf(`%s<span class="long">:</span> <a href="%s"><span class="long">%s </span>[%d]</a>`, escape(kind), address, escape(cited.Title), number))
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

var webAddress = regexp.MustCompile(`https?://[^\s<>"()]*[^\s<>"().,;:]`)

// A link reads as its address, without the scheme, the query and the path past two folders.
var readablePart = regexp.MustCompile(`//(?:www\.)?([^/?#]*(?:/[^/?#]+){0,2})`)

// linkAddresses turns each web address in a text into a link.
func linkAddresses(text string) string {
	var out strings.Builder
	from := 0
	for _, at := range webAddress.FindAllStringIndex(text, -1) {
		address := text[at[0]:at[1]]
		write(&out, escape(text[from:at[0]]), `<a href="`, escape(address), `">`, escape(readablePart.FindStringSubmatch(address)[1]), "</a>")
		from = at[1]
	}
	return out.String() + escape(text[from:])
}

// rowSource shows the source column of a table's row, which follows the reader's choice of row.
func (c *compiler) rowSource(row *engine.Expr) string {
	v, _ := row.Eval()
	attributes := ""
	if row.CanChange() {
		attributes = fmt.Sprintf(` data-source="%d"`, row.ID())
	}
	return `from a table<span class="long">: <span` + attributes + ">" + linkAddresses(row.Format().Text(v)) + "</span></span>"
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
		row := Assumption{Label: escape(labelOf(d)), Symbol: c.symbolBesideLabel(d), Origin: c.origins[d]}
		if row.Value = "<span" + c.live(d.Result()) + ">" + escape(text) + "</span>"; d.Spread != nil {
			row.Range = `<span data-range="` + escape(d.Name) + `">` + statedRange(d) + "</span>"
		}
		rows = append(rows, row)
	}
	return rows
}
