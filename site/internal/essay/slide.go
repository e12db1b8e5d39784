package essay

import (
	"github.com/blackboard-reports/blackboard/internal/conf"
	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/internal/suggest"
	"github.com/blackboard-reports/blackboard/site/internal/front"
	"github.com/blackboard-reports/blackboard/site/internal/markdown"
)

func (c *compiler) readSlide(block *markdown.Block) {
	n := conf.TOML(block.Text, c.report)
	if n == nil || !n.Require("title", "text", "chart", "show") {
		return
	}
	if n.Get("title") == nil {
		c.report.Errorf(block.At, "a slide needs a `title`")
	}
	// A deck gathers slides from many pages, so it shows the author's numbers.
	c.static = true
	slide := Slide{Title: markdown.Title(n.Get("title").Text(), c, c.report), Text: markdown.Caption(n.Get("text").Text(), c, c.report).HTML, Figure: -1}
	slide.At = front.PlaceOf(block.At)
	slide.Shown, _, _ = c.keyNumbers(n.Get("show"))
	c.static = false
	if id := n.Get("chart"); id != nil {
		if f := c.chartWithID(id.String()); f != nil {
			slide.Figure, f.onSlide = f.index, true
		} else if !c.page.Unreadable {
			id.Errorf("no chart on this page has the id `%s`", source.Brief(id.String())).Hint(suggest.OneOf(id.String(), c.chartIDs()))
		}
	}
	c.page.Slides = append(c.page.Slides, slide)
}

func (c *compiler) chartIDs() []string {
	var ids []string
	for _, f := range c.figures {
		if f.kind == markdown.Chart {
			ids = append(ids, f.id)
		}
	}
	return ids
}
