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

// Each edition must leave the page reading as a fresh load of it does.
func TestWordingChangesWithoutAReload(t *testing.T) {
	const working = "\n\n```calc\nn = 2 @slider(1 .. 100) # count\n```\n\n```calc hidden\nm = 3 * n # %s\n```\n\n```chart\nx = 'n'\nseries = ['n']\n```\n"
	tab, fresh := browsertest.Open(t), browsertest.Open(t)
	d := serve(t, files{"a.md": "# A\n\nIt is {{ n }} or $m = \\val{m}$ now." + fmt.Sprintf(working, "triple")})
	tab.BeforeLoad(`WebSocket = class extends WebSocket {
		constructor(url) { super(url); this.addEventListener("message", () => { window.isConnected = true; }); }
	}`)
	tab.Go(d.url + "a/?n=7")
	for _, edition := range []struct {
		prose, label, marker string
		reloads              bool
	}{
		{"It was {{ n }} or $m = \\val{m}$ then.", "triple", "It was 7", false},
		{"It *really* was {{ n }} or $m = \\val{m}$ then.", "triple", "really was 7", false},
		{"## First\n\n- <mark>a</mark>\n- $x^2$\n\nIt *really* was {{ n }} or $m = \\val{m}$ then.", "triple", "First", true},
		{"It is {{ n }} or $m = \\val{m}$ again.", "triple", "again", true},
		{"- a & b\n- $x^2$\n\nIt is {{ n }} or $m = \\val{m}$ again.", "triple", "a & b", false},
		{"- a & c\n\nIt is {{ n }} or $m = \\val{m}$ again.", "triple", "a & c", false},
		{"- a & c\n\nIt is {{ n }} or $m = \\val{m}$ again. So {{ n }}.", "triple", "So 7.", true},
		{"- a & d\n\nIt is {{ n }} or $m = \\val{m}$ again. So {{ n }}.", "thrice", "a & d", true},
	} {
		tab.WaitFor("window.isConnected") // before that, any change reloads the page
		tab.Eval("window.isSamePage = true", nil)
		d.write("a.md", "# A\n\n"+edition.prose+fmt.Sprintf(working, edition.label))
		tab.WaitFor(shows(edition.marker) + ` && document.readyState === "complete"`)
		fresh.Go(d.url + "a/?n=7")
		const read = `[...document.querySelectorAll(".prose > :not(figure)")].map((e) => e.outerHTML).join() + document.querySelector("template.working").innerHTML`
		var got, want string
		var isSamePage bool
		tab.Eval(read, &got)
		fresh.Eval(read, &want)
		if tab.Eval("!!window.isSamePage", &isSamePage); got != want || isSamePage == edition.reloads {
			t.Fatalf("%s: reloaded %t\n got %.2000s\nwant %.2000s", edition.marker, !isSamePage, got, want)
		}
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
