package browsertest

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type point struct{ X, Y float64 }

// centre scrolls an element into view, and finds the middle of its first box.
func (tab *Tab) centre(selector string) point {
	tab.t.Helper()
	quoted, _ := json.Marshal(selector)
	var p *point
	tab.Eval(fmt.Sprintf(`{
		const element = document.querySelector(%s);
		element?.scrollIntoViewIfNeeded();
		const box = element?.getClientRects()[0];
		box ? { X: box.x + box.width / 2, Y: box.y + box.height / 2 } : null;
	}`, quoted), &p)
	if p == nil {
		tab.t.Fatalf("nothing visible matches %s", selector)
	}
	return *p
}

func (tab *Tab) mouse(kind input.DispatchMouseEventType, at point, held bool) {
	tab.t.Helper()
	event := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y}
	if held {
		event.Button, event.Buttons = input.MouseButtonLeft, 1
	}
	if kind != chromedp.MouseMoved {
		event.Button, event.ClickCount = input.MouseButtonLeft, 1
	}
	send(tab, input.DispatchMouseEvent, event)
}

// Hover moves the mouse to the middle of the first element that matches.
func (tab *Tab) Hover(selector string) {
	tab.t.Helper()
	tab.mouse(chromedp.MouseMoved, tab.centre(selector), false)
}

// Click clicks the middle of the first element that matches, or whatever covers it.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Drag(selector, 0)
}

// Drag presses the middle of the first element that matches, moves dx pixels to the right, and lets go.
func (tab *Tab) Drag(selector string, dx float64) {
	tab.t.Helper()
	const moves = 5
	at := tab.centre(selector)
	tab.mouse(chromedp.MouseMoved, at, false)
	tab.mouse(chromedp.MousePressed, at, true)
	for i := 0; dx != 0 && i < moves; i++ {
		at.X += dx / moves
		tab.mouse(chromedp.MouseMoved, at, true)
	}
	tab.mouse(chromedp.MouseReleased, at, false)
}

var modifiers = map[string]kb.Modifier{"Shift": kb.ModifierShift, "Control": kb.ModifierCtrl, "Alt": kb.ModifierAlt, "Meta": kb.ModifierMeta}

// Press presses keys in turn, named as in KeyboardEvent.key: "ArrowRight", "Enter", " ", "Shift+Tab", "Control+a".
func (tab *Tab) Press(keys ...string) {
	tab.t.Helper()
	for _, name := range keys {
		var held kb.Modifier
		for prefix, rest, ok := strings.Cut(name, "+"); ok && modifiers[prefix] != 0; prefix, rest, ok = strings.Cut(name, "+") {
			held, name = held|modifiers[prefix], rest
		}
		events := kb.Encode(tab.keyNamed(name))
		down, up := events[0], events[len(events)-1]
		// chromedp would send the character as an event of its own, which a page can't cancel as it can a real key's.
		if len(events) == 3 && held&^kb.ModifierShift == 0 {
			down.Text, down.UnmodifiedText = events[1].Text, events[1].UnmodifiedText
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			event.Modifiers |= int64(held)
			send(tab, input.DispatchKeyEvent, *event)
		}
	}
}

func (tab *Tab) keyNamed(name string) rune {
	tab.t.Helper()
	if runes := []rune(name); len(runes) == 1 {
		return runes[0]
	}
	for r, key := range kb.Keys {
		if key.Key == name && key.Code == name {
			return r
		}
	}
	tab.t.Fatalf("there is no key called %q", name)
	return 0
}

// Type types text into whatever has the focus.
func (tab *Tab) Type(text string) {
	tab.t.Helper()
	run(tab, "type "+text, chromedp.KeyEvent(text))
}
