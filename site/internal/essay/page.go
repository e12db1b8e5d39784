// Package essay compiles one Markdown file into a Page: its HTML, its script and its figures.
//
// A Page depends only on its file, the files that it uses and its Settings, so it can be cached.
// What depends on the rest of the site, such as where a link leads, is left as a slot to fill.
package essay

import (
	"strconv"
	"strings"

	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/front"
	"github.com/blackboard-reports/blackboard/site/internal/markdown"
	"github.com/blackboard-reports/blackboard/site/internal/related"
)

// A Page is a compiled file. Any HTML in it may have slots.
type Page struct {
	front.Page
	Path       string
	Unreadable bool // so its front matter and anchors are unknown

	Title, Summary, Statement markdown.Rich
	TitleID                   string
	Body                      string
	Text                      string
	Terms                     []related.Term
	Headings                  []markdown.Heading
	Anchors                   []string
	Links                     []Link

	Figures     []Figure
	Verdicts    []Verdict
	Slides      []Slide
	Assumptions []Assumption
	Cited       []front.Source // numbered from 1
	Working     string         // the lines that pop-ups open and no board shows

	Script     string
	ScriptPath string
	Features   []string // the theme's scripts that it needs
	Values     []byte   // values.json
	Uses       []Use
	Problems   []source.Problem
}

// The kinds of Link.
const (
	Address = iota
	Image   // fills its slot with attributes
	Moment  // its target is a time in the episode, and it fills its slot with attributes
	Embed   // its target is a chart's id
)

// A Link is a reference to something in the site.
type Link struct {
	Kind   int
	Target string
	At     front.Place
}

// A Figure is a chart.
type Figure struct {
	ID, Title string
	HTML      string
	Drawing   []byte // for charts.Draw; nil if nothing shows its static picture
	At        front.Place
}

// A Verdict is a claim's outcome with the author's numbers.
type Verdict struct {
	ID, Says            string
	Outcome, Reads      string // such as "partly" and "Partly holds"
	Number, NumberLabel string
}

// A Slide is one of the episode's highlights.
type Slide struct {
	Title  markdown.Rich
	Text   string
	Figure int // its index, or -1
	Shown  string
	At     front.Place
}

// An Assumption is a value that the page takes as given. Each field is HTML.
type Assumption struct{ Label, Symbol, Value, Range, Origin string }

// A Use is a file that the page has read.
type Use struct{ Path, Hash string }

// A slot is a letter and an index between two NULs, which no source file can hold.
const (
	linkSlot    = 'L'
	pictureSlot = 'P'
)

func slot(kind byte, index int) string { return "\x00" + string(kind) + strconv.Itoa(index) + "\x00" }

// Fill completes some of the page's HTML.
func (p *Page) Fill(html string, link func(Link) string, picture func(index int) string) string {
	if !strings.Contains(html, "\x00") {
		return html
	}
	var filled strings.Builder
	filled.Grow(len(html) + 1024)
	for {
		before, rest, _ := strings.Cut(html, "\x00")
		filled.WriteString(before)
		name, after, found := strings.Cut(rest, "\x00")
		if !found {
			return filled.String() + rest
		}
		switch index, err := strconv.ParseUint(name[min(1, len(name)):], 10, 31); {
		case err == nil && name[0] == linkSlot && int(index) < len(p.Links):
			filled.WriteString(link(p.Links[index]))
		case err == nil && name[0] == pictureSlot && int(index) < len(p.Figures):
			filled.WriteString(picture(int(index)))
		default: // a NUL from an escape in a TOML string
			after = rest
		}
		html = after
	}
}

// Picture is the slot for a figure's picture.
func Picture(index int) string { return slot(pictureSlot, index) }
