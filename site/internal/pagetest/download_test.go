package pagetest

import (
	"encoding/csv"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

const credited = "# A\n\n```calc\nv = 10 m/s @said @slider(1 m/s .. 50 m/s) # speed\nd = 100 m @slider(0 m .. 200 m) # distance\nt = d / v # time\n```\n\n" +
	"```chart\nid = 'time'\ntitle = '=Time at {{ v }}, by \"a\" & b'\nx = 'd'\nsamples = 3\nseries = ['t', { of = 't / 2', label = 'a rather long name' }]\nmarks = [{ x = '50 m', label = 'gate' }]\n```\n"

// Opens a picture in a far wider font than the page's, and lists the labels that leave it.
const clippedLabels = `(() => {
	const holder = document.body.appendChild(document.createElement("div"));
	holder.innerHTML = saved.text;
	const frame = holder.firstChild.getBoundingClientRect();
	return [...holder.querySelectorAll("text")].filter((label) => {
		label.style.fontFamily = "monospace";
		const { left, right, top, bottom } = label.getBoundingClientRect();
		return left < frame.left || right > frame.right || top < frame.top || bottom > frame.bottom;
	}).map((label) => label.textContent);
})()`

func TestADownloadSaysWhoseNumbersItHas(t *testing.T) {
	t.Parallel()
	r := newReader(t, build(t, map[string]string{"a.md": credited}))
	r.open("a/?v=20m/s")
	const title, speed, distance = `=Time at 20 m/s, by "a" & b`, "speed: 20 m/s, set by the reader (the author's value is 10 m/s)", "distance: 100 m"
	rows, err := csv.NewReader(strings.NewReader(r.download("time", "csv"))).ReadAll()
	want := [][]string{
		{"distance [m]", "time [s]", "a rather long name [s]", "marked point", "chart title", "chart inputs", "chart marks"},
		{"0", "0", "0", "", "'" + title, distance + "; " + speed, "Marked: gate, at 50 m."},
		{"100", "5", "2.5", "yes", "", "", ""},
		{"200", "10", "5", "", "", "", ""},
	}
	if err != nil || !reflect.DeepEqual(rows, want) {
		t.Errorf("the data is %q: %v", rows, err)
	}

	r.download("time", "svg")
	r.is(clippedLabels, "")
	for _, line := range []string{title, speed, distance} {
		r.is(fmt.Sprintf(`texts("body > div:last-child text").split(" | ").includes(%q)`, line), "true")
	}
	r.is(`/said/.test(saved.text)`, "false")
}
