package pagetest

import (
	"fmt"
	"testing"
)

func TestAnInputKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	r := newReader(t, build(t, map[string]string{"a.md": calcPage(`g = 1.0350005 @slider(1 .. 2)
burn = 350 s @slider(100 s .. 5000 s)
wait = 5 minute @slider(1 s .. 1 day, scale = "log")
size = 6371 m @slider(1 mm .. 1000 km, scale = "log")
n = 10 @slider(1 .. 1e7)
p = 99% @slider(0% .. 100%)
twice = 2 * burn`, "Inputs {{ g }}; {{ burn }}; {{ wait }}; {{ size }}; {{ n }}. Results {{ twice }}; {{ p * p -> % }}.")}))
	shows := func(name, text, inBox string) {
		t.Helper()
		r.reads(inProse(name)+","+answerOf(name), text+" | "+text)
		r.mentions(".assumptions", text)
		r.is(fmt.Sprintf("$(%q).value", box(name)), inBox)
	}
	r.open("a/")
	shows("g", "1.0350005", "1.0350005")
	shows("burn", "350 s", "350")
	shows("size", "6,371 m", "6371")
	for _, c := range []struct{ name, typed, text, inBox string }{
		{"g", "1.0625", "1.0625", "1.0625"},
		{"burn", "4321", "4,321 s", "4321"},
		{"wait", "437", "437 minutes", "437"},
		{"wait", "7.25 hours", "7.25 hours", "435"},
		{"size", "123.456 km", "123.456 km", "123,456"},
		{"size", "2.5 mm", "2.5 mm", "0.0025"},
		{"n", "1 234 567", "1,234,567", "1.234567M"},
	} {
		r.enter(c.name, c.typed)
		shows(c.name, c.text, c.inBox)
	}
	r.enter("p", "99.99")
	r.mentions(".prose > p", "Results 2.4 hours; 99.98%.")

	r.open("a/?g=1.004&burn=1234.5s")
	shows("g", "1.004", "1.004")
	shows("burn", "1,234.5 s", "1234.5")

	// Nine tenths of the way from a second to a day is 7.70 hours.
	r.Eval(fmt.Sprintf(`Object.assign($(%q), { value: 900 }).dispatchEvent(new Event("input"))`, track("wait")), nil)
	r.reads(inProse("wait"), "7.7 hours")
}
