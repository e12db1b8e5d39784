package preview_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/blackboard-reports/blackboard/internal/browsertest"
)

// essay has twelve definitions, ten values, five equations and two charts. A new seed
// changes every value, and so both charts.
func essay(number, edition, seed int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Essay %d\n\nEdition %d.\n\n```calc\nn = 4 @slider(1 .. 100) # count\nt_0 = %d ms # start\n", number, edition, 10+seed)
	for i := 1; i <= 10; i++ {
		fmt.Fprintf(&text, "t_%d = t_%d * 1.1 + n * %d ms # step %d\n", i, i-1, i, i)
	}
	text.WriteString("```\n")
	for i := 1; i <= 5; i++ {
		fmt.Fprintf(&text, "\nIt goes from {{ t_%d }} to {{ t_%d }}, since $x_%d = \\frac{a}{%d}$.\n", i, i+5, i, number+2)
	}
	for _, series := range []string{"t_5", "t_10"} {
		fmt.Fprintf(&text, "\n```chart\ntitle = \"Time\"\nx = \"n\"\nseries = [%q]\n```\n", series)
	}
	return text.String()
}

// BenchmarkSaveToUpdatedPage times a save until Chromium has painted the new text. A change of numbers
// redraws both charts too. It reports medians.
func BenchmarkSaveToUpdatedPage(b *testing.B) {
	for _, size := range []int{1, 1000} {
		sources := files{}
		for i := range size {
			sources[fmt.Sprintf("content/episode-%d/essay-%d.md", i/20, i)] = essay(i, 0, i)
		}
		b.Run(fmt.Sprintf("essays=%d", size), func(b *testing.B) {
			d := serve(b, sources)
			if len(d.first.Problems) > 0 {
				b.Fatal(d.first.Problems[0])
			}
			edition := 0
			b.Run("prose", func(b *testing.B) {
				timeSaves(b, d, func() (int, int) { edition++; return edition, 0 })
			})
			b.Run("numbers", func(b *testing.B) {
				timeSaves(b, d, func() (int, int) { edition++; return edition, edition })
			})
		})
	}
}

// It notes when each edition has been painted, with the page's scripts run.
const notePaints = `{
	const note = () => {
		const edition = document.querySelector(".prose p")?.textContent;
		requestAnimationFrame(() => setTimeout(() => { painted[edition] ??= performance.timeOrigin + performance.now(); }));
	};
	window.painted = {};
	addEventListener("DOMContentLoaded", () => {
		note();
		new MutationObserver(note).observe(document.querySelector(".prose"), { childList: true, characterData: true, subtree: true });
	});
}`

func timeSaves(b *testing.B, d *desk, edit func() (edition, seed int)) {
	tab := browsertest.Open(b)
	tab.BeforeLoad(notePaints)
	tab.Go(d.url + "episode-0/essay-0/")
	var total, toLoad []float64
	now := func() float64 { return float64(time.Now().UnixMicro()) / 1000 }
	for b.Loop() {
		time.Sleep(500 * time.Millisecond) // the last page finishes drawing, as it would between saves
		edition, seed := edit()
		saved := now()
		d.write("content/episode-0/essay-0.md", essay(0, edition, seed))
		d.next()
		toLoad = append(toLoad, now()-saved)
		time.Sleep(300 * time.Millisecond) // asking sooner would slow the page down
		when := fmt.Sprintf(`painted["Edition %d."]`, edition)
		tab.WaitFor(when)
		var painted float64
		tab.Eval(when, &painted)
		total = append(total, painted-saved)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(total), "ms/save")
	b.ReportMetric(median(toLoad), "ms-to-compile")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
