package build

import (
	"cmp"
	"html"
	"html/template"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/essay"
	"github.com/blackboard-reports/blackboard/site/internal/publish"
	"github.com/blackboard-reports/blackboard/site/internal/theme"
	"github.com/blackboard-reports/blackboard/site/internal/transcript"
)

// view starts the template data for the file at a path. Its links are relative, so the same
// output works at any address, and from a disk.
func (s *Site) view(page *theme.Page, at string) *theme.View {
	view := &theme.View{Site: s.data, Page: page, Root: strings.Repeat("../", strings.Count(at, "/")), NoIndex: page.Draft}
	if view.Heading, view.Lede = asHTML("", page.Title), asHTML("", page.Summary); strings.Contains(s.config.BaseURL, "://") {
		view.Canonical = publish.URL(s.published(), at)
	}
	return view
}

func asHTML(markup, otherwise string) template.HTML {
	return template.HTML(cmp.Or(markup, html.EscapeString(otherwise)))
}

func (s *Site) execute(name string, view *theme.View, features []string, report *source.Report) []byte {
	app, err := s.theme.Script(features)
	s.theme.Explain(err, report)
	if view.Scripts = append(view.Scripts, app); slices.Contains(features, "charts") {
		view.ECharts = s.theme.ECharts()
	}
	if s.data.HasSearch {
		view.SearchScript, err = s.theme.SearchScript()
		s.theme.Explain(err, report)
	}
	content, err := s.theme.Render(name, view)
	s.theme.Explain(err, report)
	return content
}

// A filler completes a page's HTML for one of the files that show it.
type filler struct {
	*Site
	n      *node
	view   *theme.View
	report *source.Report
	own    bool // the file is the page itself
	static bool // the file can't draw a chart for itself
	prefix string
}

func (f filler) fill(markup string) template.HTML {
	return template.HTML(f.n.page.Fill(markup, f.link, f.picture))
}

func (f filler) href(t target) string {
	if f.own && t.page == f.n && t.Path == f.n.data.Path && strings.HasPrefix(t.URL, "#") {
		return html.EscapeString(t.URL)
	}
	return html.EscapeString(string(f.view.Href(t.Link)))
}

func (f filler) link(link essay.Link) string {
	switch link.Kind {
	case essay.Image:
		t := f.n.targets[link]
		return ` src="` + f.href(t) + `"` + imageSize(f.options.Content, t.file)
	case essay.Moment:
		at, _ := transcript.ParseTime(strings.TrimSpace(link.Target))
		if address := f.n.listenAt(at); address != "" {
			return ` href="` + html.EscapeString(address) + `"`
		}
		return ""
	case essay.Embed:
		return html.EscapeString(f.view.URL(embedPath(f.n, link.Target)))
	}
	return f.href(f.n.targets[link])
}

// withScript gives a view the page's script, and returns the features that it needs.
func (f filler) withScript() []string {
	if page := f.n.page; page.Script != "" {
		f.view.Scripts, f.view.HasInputs = []string{page.ScriptPath}, slices.Contains(page.Features, "controls")
	}
	return f.n.page.Features
}

func (s *Site) renderPage(n *node, number int, report *source.Report) []byte {
	page, view := n.page, s.view(&n.data, pagePath(n.data.Path, number))
	f := filler{Site: s, n: n, view: view, report: report, own: true}
	f.drawAhead(page.Figures)
	view.Heading, view.Lede, view.HeadingID = cmp.Or(f.fill(page.Title.HTML), view.Heading), cmp.Or(f.fill(page.Summary.HTML), view.Lede), page.TitleID
	view.Statement, view.Body, view.Working = f.fill(page.Statement.HTML), f.fill(page.Body), f.fill(page.Working)
	for _, h := range page.Headings {
		if h.Level <= 2 {
			view.Contents = append(view.Contents, theme.Heading{Level: h.Level, ID: h.ID, Text: h.Text})
		}
	}
	for _, a := range page.Assumptions {
		view.Assumptions = append(view.Assumptions, theme.Assumption{
			Label: f.fill(a.Label), Symbol: f.fill(a.Symbol), Value: f.fill(a.Value), Range: f.fill(a.Range), Origin: f.fill(a.Origin),
		})
		view.HasRanges = view.HasRanges || a.Range != ""
	}
	for i, cited := range page.Cited {
		link := n.targets[essay.Link{Target: cited.URL, At: cited.At}].Link
		link.Title = cited.Title
		view.Sources = append(view.Sources, theme.Source{Link: link, Number: i + 1, Kind: cited.Kind})
	}
	view.Downloads, view.Related = n.downloads(), s.relatedTo(n)
	s.addSharing(view, n)
	paginate(view, n.listed(), number)
	features := f.withScript()
	if n.data.Kind == kindEpisode {
		view.Slides, features = s.slides(n, view, report), append(slices.Clone(features), "filter")
	}
	return s.execute(n.data.Kind+".html", view, features, report)
}

func (s *Site) renderEmbed(n *node, index int, report *source.Report) []byte {
	figure := n.page.Figures[index]
	at := embedPath(n, figure.ID)
	view := s.view(&theme.Page{Kind: "embed", Path: at, Title: figure.Title, Summary: n.data.Summary, Parent: &n.data}, at)
	f := filler{Site: s, n: n, view: view, report: report}
	view.Body, view.NoIndex, view.Target = f.fill(figure.HTML), true, theme.Link{Title: n.data.Title, Path: n.data.Path, URL: "#" + figure.ID}
	return s.execute("embed.html", view, append(slices.Clone(f.withScript()), "embed"), report)
}

func (s *Site) renderRedirect(n *node, at string, report *source.Report) []byte {
	view := s.view(&n.data, at)
	view.Canonical, view.Target = s.view(&n.data, n.data.Path).Canonical, theme.Link{Title: n.data.Title, Path: n.data.Path}
	return s.execute("redirect.html", view, []string{"redirect"}, report)
}
