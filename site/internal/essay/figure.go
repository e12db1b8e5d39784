package essay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/charts"
	"github.com/blackboard-reports/blackboard/internal/conf"
	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/front"
	"github.com/blackboard-reports/blackboard/site/internal/markdown"
)

// A figure is a chart or a table. After an error it is neither, but keeps its id.
type figure struct {
	chart *charts.Chart
	table *charts.Table

	kind, id, name         string
	index                  int // among those of its kind
	titleText, captionText source.Text
	title, caption         markdown.Rich
	onSlide                bool
	at                     source.Span
}

func (c *compiler) readFigure(block *markdown.Block) {
	f := &figure{kind: block.Kind, at: block.At}
	for _, earlier := range c.figures {
		if earlier.kind == f.kind {
			f.index++
		}
	}
	var id source.Text
	if block.Kind == markdown.Chart {
		f.name = fmt.Sprintf("Figure %d", f.index+1)
		if f.chart = charts.Compile(c.sheet, block.Text, c.report); f.chart != nil {
			id, f.titleText, f.captionText = f.chart.ID, f.chart.Title, f.chart.Caption
			c.need(f.chart.Needs)
			c.need(f.chart.Controls)
			c.blocks[block] = func() string { return c.chartHTML(f) }
		}
	} else {
		f.name = fmt.Sprintf("Table %d", f.index+1)
		if f.table = charts.CompileTable(c.sheet, block.Text, c.report); f.table != nil {
			id, f.titleText, f.captionText = f.table.ID, f.table.Title, f.table.Caption
			c.need(f.table.Needs)
			c.need(f.table.Controls)
			c.blocks[block] = func() string { return c.tableHTML(f) }
		}
	}
	if c.blocks[block] == nil { // links to it aren't further mistakes
		id = conf.TOML(block.Text, &source.Report{}).Get("id").Text()
		c.page.Unreadable = c.page.Unreadable || id.Value == ""
	}
	if id.Value == "" {
		id = block.At.Reading(markdown.Slug(f.name))
	}
	f.id = id.Value
	c.claimID(f.id, id.Whole())
	c.figures = append(c.figures, f)
}

func (c *compiler) chartWithID(id string) *figure {
	if i := slices.IndexFunc(c.figures, func(f *figure) bool { return f.kind == markdown.Chart && f.id == id }); i >= 0 {
		return c.figures[i]
	}
	return nil
}

func (f *figure) opening(attributes string) string {
	return fmt.Sprintf(`<figure class="%s" id="%s" data-%[1]s="%[3]d"%s><p class="figure-title"><span class="figure-name">%s</span> %s</p>`,
		f.kind, escape(f.id), f.index, attributes, f.name, f.title.HTML)
}

func (c *compiler) chartHTML(f *figure) string {
	var out strings.Builder
	plots := make([]string, len(f.chart.Quantities))
	for i, d := range f.chart.Quantities {
		plots[i] = fmt.Sprintf("%s:%d", d.Name, c.colour(d))
	}
	write(&out, f.opening(` data-plots="`+escape(strings.Join(plots, " "))+`"`), Picture(f.index), c.controls(f.chart.Controls), "<figcaption>", f.caption.HTML, `<p class="figure-tools">`,
		`<button type="button" data-download="csv" disabled>Data (CSV)</button> <button type="button" data-download="svg" disabled>Picture (SVG)</button> `,
		`<a class="embed-link" href="`, c.link(Embed, f.id, f.at), `">Embed</a></p></figcaption></figure>`, "\n")
	made := Figure{ID: f.id, Title: f.title.Text, HTML: out.String(), At: front.PlaceOf(f.at)}
	if made.Title == "" {
		made.Title = f.name
	}
	if c.StaticCharts || f.onSlide {
		made.Drawing = f.chart.Drawing(c.colour)
	}
	// A chart in a footnote is rendered out of turn.
	c.page.Figures = append(c.page.Figures, make([]Figure, max(0, f.index+1-len(c.page.Figures)))...)
	c.page.Figures[f.index] = made
	return made.HTML
}

func (c *compiler) tableHTML(f *figure) string {
	var out strings.Builder
	write(&out, f.opening(""), `<div class="scroll"><table><thead><tr>`)
	alignments := make([]string, len(f.table.Columns))
	for i, column := range f.table.Columns {
		if column.Numeric {
			alignments[i] = ` class="number"`
		}
		label := escape(column.Label)
		if class := c.class(column.Quantity); class != "" {
			label = `<span class="` + class + `">` + label + "</span>"
		}
		write(&out, `<th scope="col"`, alignments[i], ">", label, "</th>")
	}
	out.WriteString("</tr></thead><tbody>")
	for _, row := range f.table.Rows {
		out.WriteString("<tr>")
		for i, cell := range row {
			write(&out, "<td", alignments[i], ">", escape(cell), "</td>")
		}
		out.WriteString("</tr>")
	}
	write(&out, "</tbody></table></div>", c.controls(f.table.Controls))
	if f.caption.HTML != "" {
		write(&out, "<figcaption>", f.caption.HTML, "</figcaption>")
	}
	return out.String() + "</figure>\n"
}
