package preview_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/blackboard-reports/blackboard/internal/browsertest"
)

const overlay = `document.querySelector("blackboard-errors")`

func shows(text string) string { return fmt.Sprintf("document.body.innerText.includes(%q)", text) }

func overlayShows(text string) string {
	return fmt.Sprintf("%s?.shadowRoot.textContent.includes(%q)", overlay, text)
}

func longEssay(formula string) string {
	return "# Long\n\n```calc\nn = 2 @slider(1 .. 100)\n```\n\nThe result is {{ " + formula + " }}.\n\n## Filler\n" + strings.Repeat("\nA paragraph.\n", 100)
}

func TestEditReloadErrorAndRecovery(t *testing.T) {
	tab := browsertest.Open(t)
	d := serve(t, files{"content/a.md": longEssay("n * 10")})
	tab.Go(d.url + "a/?n=7#filler")
	tab.WaitFor(shows("The result is 70."))
	tab.Eval(`scrollTo({ top: 1500, behavior: "instant" })`, nil)

	d.write("content/a.md", longEssay("n * 100"))
	tab.WaitFor(shows("The result is 700.") + ` && document.readyState === "complete" && scrollY === 1500`)

	tab.Eval("window.isSamePage = true", nil)
	d.write("content/a.md", longEssay(`n + 1 s }} <img src="/"> {{ 1`))
	tab.WaitFor(overlayShows(d.path("content/a.md") + ":7:"))
	tab.WaitFor(overlayShows(`The result is {{ n + 1 s }} <img src="/">`))
	tab.WaitFor(`getComputedStyle(` + overlay + `.shadowRoot.querySelector("section")).position === "fixed"`)
	tab.WaitFor("window.isSamePage && " + shows("The result is 700."))

	// Undoing the mistake leaves nothing to reload.
	d.write("content/a.md", longEssay("n * 100"))
	tab.WaitFor("window.isSamePage && !" + overlay)

	d.write("content/a.md", longEssay("m"))
	tab.WaitFor(overlayShows("unknown name"))
	d.write("content/a.md", longEssay("n * 3"))
	tab.WaitFor(shows("The result is 21.") + " && !" + overlay + " && scrollY === 1500")
	if problems := tab.Problems(); len(problems) > 0 {
		t.Errorf("the page complained: %q", problems)
	}
}

func TestPageArrivesAfterAFailedStart(t *testing.T) {
	tab := browsertest.Open(t)
	d := serve(t, files{"a.md": "# A\n\n{{ typo }}"})
	tab.Go(d.url + "b/")
	tab.WaitFor(overlayShows("typo"))
	d.write("a.md", "# A")
	tab.WaitFor(`document.querySelector("h1") && !` + overlay) // the site's own 404 page
	d.write("b.md", "# Here at last")
	tab.WaitFor(shows("Here at last"))
}

func TestTemplateErrorShowsOverTheLastGoodPage(t *testing.T) {
	tab := browsertest.Open(t)
	const page = `<!doctype html><body><p>%s<img src="/dot.svg"></body>`
	const dot = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="5"/>`
	d := serve(t, files{"a.md": "# A", "templates/essay.html": fmt.Sprintf(page, "Good"), "static/dot.svg": fmt.Sprintf(dot, 5)})
	tab.Go(d.url + "a/")

	d.write("templates/essay.html", fmt.Sprintf(page, "{{ .NoSuchField }}"))
	tab.WaitFor(overlayShows("essay.html:1:") + " && " + shows("Good"))
	tab.Go(d.url + "a/?again")
	tab.WaitFor(overlayShows("NoSuchField") + " && " + shows("Good"))
	d.write("templates/essay.html", fmt.Sprintf(page, "Mended"))
	tab.WaitFor(shows("Mended") + " && document.images[0].naturalWidth === 5")

	// A new image changes no HTML, but must show.
	d.write("static/dot.svg", fmt.Sprintf(dot, 9))
	tab.WaitFor("document.images[0].naturalWidth === 9")
}

// A browser makes six HTTP connections to a host. Frames share them as tabs do.
func TestManyOpenPagesAllUpdate(t *testing.T) {
	tab := browsertest.Open(t)
	d := serve(t, files{
		"static/page.html": "<p>Before",
		"static/many.html": strings.Repeat(`<iframe src="page.html"></iframe>`, 12),
		"a.md":             "# A",
	})
	all := func(text string) string {
		return fmt.Sprintf("frames.length === 12 && Array.from(frames).every(frame => frame.%s)", shows(text))
	}
	tab.Go(d.url + "many.html")
	tab.WaitFor(all("Before"))
	d.write("static/page.html", "<p>After")
	tab.WaitFor(all("After"))
	d.write("a.md", "{{ typo }}")
	tab.WaitFor("Array.from(frames).every(frame => frame." + overlay + ")")
}
