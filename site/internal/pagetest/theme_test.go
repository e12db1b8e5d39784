package pagetest

import (
	"testing"

	"github.com/blackboard-reports/blackboard/internal/browsertest"
)

func TestThemeSwitch(t *testing.T) {
	t.Parallel()
	r := readIn(t, browsertest.Open(t), small(t)) // the choice is stored, and must reach no other test
	r.open("trip/")
	const dark = `[getComputedStyle(document.body).color.match(/\d+/)[0] > 128, $(".theme-switch").ariaPressed]`
	const stroke = `getComputedStyle($('#time .live path[stroke^="var(--q"]')).stroke`
	r.reach("#time")
	light := r.get(stroke)
	r.is(dark, "false,false")
	r.Click(".theme-switch")
	if r.is(dark, "true,true"); r.get(stroke) == light {
		t.Error("the chart kept its light colours")
	}
	r.open("plain/")
	r.is(dark, "true,true")

	// A reader's choice outranks the system's.
	r.Emulate(browsertest.Media{Dark: true})
	r.Click(".theme-switch")
	r.is(dark, "false,false")
}

func TestPrintShowsTheReadersNumbers(t *testing.T) {
	r := visit(t, "trip/")
	r.Resize(1280, 300)
	r.focus(inProse("v"))
	r.Press("End")
	r.WaitFor("window.echarts")
	r.settle()
	r.PDF()
	r.is(`[$$("#time .plot.is-live").length, $$(".pending").length]`, "1,0") // the other chart doesn't depend on the speed
	r.is(`/ 1\ss\b/.test($("#time .plot").ariaLabel)`, "true")

	r.Emulate(browsertest.Media{Print: true, Dark: true})
	r.is(`$$("[type=range], .masthead, .figure-tools").filter((e) => e.checkVisibility()).length`, "0")
	r.is(`[$('#time `+box("v")+`'), $(".print-notice")].map((e) => e.checkVisibility())`, "true,true")
	r.is(`getComputedStyle(document.body).color.match(/\d+/)[0] < 128`, "true")
}
