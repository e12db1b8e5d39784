package browsertest

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// A Grip is the mouse with its button held, so that a test can look at the page in the middle of a drag.
type Grip struct {
	tab *Tab
	at  point
}

// Hold presses the middle of the first element that matches.
func (tab *Tab) Hold(selector string) *Grip {
	tab.t.Helper()
	at := tab.centre(selector)
	tab.mouse(chromedp.MouseMoved, at, false)
	tab.mouse(chromedp.MousePressed, at, true)
	return &Grip{tab, at}
}

// Move moves dx pixels to the right.
func (g *Grip) Move(dx float64) {
	g.tab.t.Helper()
	g.at.X += dx
	g.tab.mouse(chromedp.MouseMoved, g.at, true)
}

// Release lets go.
func (g *Grip) Release() {
	g.tab.t.Helper()
	g.tab.mouse(chromedp.MouseReleased, g.at, false)
}

// Swipe draws a finger dx pixels to the right, from the middle of the first element that matches.
func (tab *Tab) Swipe(selector string, dx float64) {
	tab.t.Helper()
	tab.Touch(selector, [2]float64{dx, 0})
}

// Touch puts a finger on the middle of the first element that matches, makes some strokes, each to the
// right and down by so many pixels, and lifts it.
func (tab *Tab) Touch(selector string, strokes ...[2]float64) {
	tab.t.Helper()
	const moves = 8
	at := tab.centre(selector)
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		send(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	touch("touchStart", &input.TouchPoint{X: at.X, Y: at.Y})
	for _, stroke := range strokes {
		for range moves {
			at.X += stroke[0] / moves
			at.Y += stroke[1] / moves
			touch("touchMove", &input.TouchPoint{X: at.X, Y: at.Y})
		}
	}
	touch("touchEnd")
}

// PDF prints the page, on the paper that its stylesheet asks for.
func (tab *Tab) PDF() []byte {
	tab.t.Helper()
	return run(tab, "print", func(ctx context.Context, target *chromedp.Target) (page.PrintToPDFResult, error) {
		return cdp.Call(ctx, target, page.PrintToPDF, page.PrintToPDFParams{PreferCSSPageSize: new(true)})
	}).Data
}
