package build

import (
	"strconv"

	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/essay"
	"github.com/blackboard-reports/blackboard/site/internal/theme"
)

func (n *node) slideCount() int {
	count := len(n.page.Slides)
	for _, from := range n.essays() {
		count += len(from.page.Slides)
	}
	return count
}

func (s *Site) slides(episode *node, view *theme.View, report *source.Report) []theme.Slide {
	var slides []theme.Slide
	for _, from := range append([]*node{episode}, episode.essays()...) {
		for _, slide := range from.page.Slides {
			number := len(slides) + 1
			f := filler{Site: s, n: from, view: view, report: report, static: true, prefix: strconv.Itoa(number)}
			made := theme.Slide{
				Number: number, Title: slide.Title.Text, Heading: f.fill(slide.Title.HTML), Text: f.fill(slide.Text), Shown: f.fill(slide.Shown), From: &from.data,
			}
			if slide.Figure >= 0 {
				made.Chart = f.fill(essay.Picture(slide.Figure))
			}
			slides = append(slides, made)
		}
	}
	return slides
}

func (s *Site) renderDeck(n *node, report *source.Report) []byte {
	at := n.data.Episode.Deck
	view := s.view(&theme.Page{
		Kind: "deck", Path: at, Title: n.data.Title + ": highlights", Summary: n.data.Summary, Parent: &n.data, Draft: n.data.Draft, AIGenerated: n.data.AIGenerated,
	}, at)
	view.Slides, view.Card = s.slides(n, view, report), s.cardURL(n)
	return s.execute("deck.html", view, []string{"deck"}, report)
}
