package pagetest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestAnInputKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	r := newReader(t, build(t, map[string]string{"a.md": calcPage(`g = 1.0350005 @slider(1 .. 2)
burn = 350 s @slider(100 s .. 5000 s)
wait = 5 minute @slider(1 s .. 1 day, scale = "log")
size = 6371 m @slider(1 mm .. 1000 km, scale = "log")
earth = 5.972e24 kg @slider(1e23 kg .. 1e27 kg)
n = 10 @slider(1 .. 1e7)
p = 99% @slider(0% .. 100%)
twice = 2 * burn`, "Inputs {{ g }}; {{ burn }}; {{ wait }}; {{ size }}; {{ n }}; {{ earth }}. Results {{ twice }}; {{ p * p -> % }}.")}))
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
		{"earth", "5.683e26", "5.683 × 10²⁶ kg", "5.683e26"},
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

func TestALoanEndsAtZero(t *testing.T) {
	t.Parallel()
	site := build(t, map[string]string{"a.md": calcPage(`loan = 300_000 USD @slider(1000 USD .. 1e6 USD)
r = 6.5% / 12
pay = loan * r / (1 - (1 + r)^-360)
rows = scan({month: 0, owed: loan}, 1 .. 360, (s, i) => {month: i, owed: s.owed * (1 + r) - pay})
due = rows[358].owed * (1 + r)
left = due - pay`, "Left: {{ last(rows).owed }}.\n\n```table\ndata = 'rows[359 .. 359]'\ncolumns = ['month', 'owed']\n```")})
	if values := site.read(t, "a/values.json"); !regexp.MustCompile(`"due - pay","value":-?[\d.]+e-\d+,"unit":"USD","text":"\$0"`).MatchString(values) {
		t.Errorf("values.json should keep the computed number: %.300s", values[strings.Index(values, `"due - pay"`):])
	}
	r := newReader(t, site)
	for link, payment := range map[string]string{"a/": "$1,896", "a/?loan=450000USD": "$2,844"} {
		r.open(link)
		r.reads(".prose > p,"+answerOf("left")+",figure td", "$0 | Left: $0. | 360 | $0")
		r.reads(`.board [data-def="left"] mn`, payment+" | "+payment)
	}
}
