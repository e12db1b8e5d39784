package essay

import (
	"html"
	"io/fs"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/cache"
	"github.com/blackboard-reports/blackboard/site/internal/front"
	"github.com/blackboard-reports/blackboard/site/internal/markdown"
	"github.com/blackboard-reports/blackboard/site/internal/related"
)

// LayoutIDs are the ids that the theme puts around a page's body.
var LayoutIDs = []string{"main", "assumptions", "sources", "related", "moments", "highlights"}

// Settings are what a page needs to know of its site.
type Settings struct {
	Sources        []front.Source
	SourcesUnknown bool // site.toml can't be read, so no key is called unknown
	Drafts         bool
	StaticCharts   bool
}

// A compiler holds one page while it is made. Colours are settled first, then the prose is rendered,
// and boards and controls come last, since they depend on every expression on the page.
type compiler struct {
	Settings
	page   *Page
	report *source.Report
	store  *cache.Cache
	sheet  *engine.Sheet

	blocks   map[*markdown.Block]func() string
	figures  []*figure
	verdicts []*verdict
	colours  map[*engine.Definition]int
	symbols  map[*engine.Definition]string
	origins  map[*engine.Definition]string
	needed   map[*engine.Definition]bool
	onBoard  map[*engine.Definition]bool
	spreads  map[*engine.Definition]string
	shading  map[*engine.Definition]string
	options  map[*engine.Definition]string
	formulas []*engine.Expr // values in the text that no definition names

	spreadOfFormula []string

	static       bool // the text being rendered is for a page without this one's script
	controlCount int
}

// Blocks returns a Markdown file's calc blocks.
func Blocks(file *source.File, report *source.Report) []source.Text {
	_, body, _ := front.Split(file, report)
	return calcBlocks(markdown.Parse(body, report))
}

func calcBlocks(document *markdown.Document) []source.Text {
	var blocks []source.Text
	for _, block := range document.Blocks {
		if block.Kind == markdown.Calc {
			blocks = append(blocks, block.Text)
		}
	}
	return blocks
}

// Compile makes a page. One with errors has only what the rest of the site needs to be checked.
func Compile(files fs.FS, file *source.File, settings Settings, store *cache.Cache) *Page {
	report := &source.Report{}
	matter, texts, readable := front.Read(file, report)
	page := &Page{Page: matter, Path: file.Path, Unreadable: !readable}
	if matter.Draft && !settings.Drafts {
		return page
	}
	settings.Sources = slices.Concat(matter.Sources, settings.Sources)
	settings.SourcesUnknown = settings.SourcesUnknown || !readable
	c := &compiler{
		Settings: settings, page: page, report: report, store: store, blocks: map[*markdown.Block]func() string{},
		colours: map[*engine.Definition]int{}, symbols: map[*engine.Definition]string{}, origins: map[*engine.Definition]string{},
		needed: map[*engine.Definition]bool{}, onBoard: map[*engine.Definition]bool{}, spreads: map[*engine.Definition]string{},
		shading: map[*engine.Definition]string{}, options: map[*engine.Definition]string{},
	}
	reads := &recorder{FS: files}
	document := markdown.Parse(texts.Body, report)
	c.sheet = engine.Open(reads, calcBlocks(document), report)
	c.readBlocks(document.Blocks)
	out := c.renderProse(document, texts)
	c.checkDefinitions()
	if !report.Failed() {
		c.finish(out)
	}
	page.Uses, page.Problems = reads.uses, report.Problems()
	return page
}

func (c *compiler) readBlocks(blocks []*markdown.Block) {
	boards := 0
	for _, block := range blocks {
		switch block.Kind {
		case markdown.Calc:
			c.readBoard(block, boards)
			boards++
		case markdown.Chart, markdown.Table:
			c.readFigure(block)
		}
	}
	c.chooseColours()
	for _, f := range c.figures {
		f.title, f.caption = markdown.Title(f.titleText, c, c.report), markdown.Caption(f.captionText, c, c.report)
	}
	for _, block := range blocks {
		switch block.Kind {
		case markdown.Verdict:
			c.readVerdict(block)
		case markdown.Slide:
			c.readSlide(block)
		}
	}
}

func (c *compiler) renderProse(document *markdown.Document, texts front.Texts) *markdown.Output {
	page := c.page
	title := func(text source.Text) markdown.Rich { return markdown.Title(text, c, c.report) }
	page.Title, page.Summary, page.Statement = title(texts.Title), title(texts.Summary), title(texts.Statement)
	out := document.Render(c, slices.Concat(LayoutIDs, page.Anchors), page.Title.Text == "")
	if out.Title != nil {
		page.Title, page.TitleID = out.Title.Rich, out.Title.ID
	}
	if page.Title.Text == "" {
		page.Title = page.Statement
	}
	page.Headings, page.Anchors, page.Text = out.Headings, append(page.Anchors, out.Anchors...), out.Text
	return out
}

func (c *compiler) finish(out *markdown.Output) {
	page := c.page
	c.simulate()
	for _, v := range c.verdicts {
		c.analyse(v)
	}
	page.Body = out.HTML(func(block *markdown.Block) string {
		if render := c.blocks[block]; render != nil {
			return render()
		}
		return ""
	})
	page.Assumptions, page.Working, page.Values = c.assumptions(), c.working(), c.values()
	page.Terms = related.Terms(page.Title.Text, page.Summary.Text+"\n"+page.Text)
	c.writeScript()
}

// claimID reserves an id for a figure or a verdict.
func (c *compiler) claimID(id string, at source.Span) {
	same := func(other string) bool { return strings.EqualFold(id, other) }
	switch {
	case strings.ToLower(id) != markdown.Slug(id):
		c.report.Errorf(at, "an id is made of letters, digits, `-` and `_`").Hintf("write `%s`", source.Brief(markdown.Slug(id)))
	case slices.ContainsFunc(c.page.Anchors, same) || slices.ContainsFunc(LayoutIDs, same):
		c.report.Errorf(at, "the id `%s` is already used on this page", source.Brief(id))
	}
	c.page.Anchors = append(c.page.Anchors, id)
}

// labelOf is what a definition is called in a sentence.
func labelOf(d *engine.Definition) string {
	if d.Label != "" {
		return d.Label
	}
	return strings.ReplaceAll(d.Name, "_", " ")
}

var escape = html.EscapeString
