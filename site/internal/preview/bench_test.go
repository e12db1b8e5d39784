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

// BenchmarkSaveToUpdatedPage times a save until Chromium has parsed the new page and run its scripts.
// It reports medians: of that, and of the part before the browser starts to reload.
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

func timeSaves(b *testing.B, d *desk, edit func() (edition, seed int)) {
	const timing = `performance.getEntriesByType("navigation")[0]`
	tab := browsertest.Open(b)
	tab.Go(d.url + "episode-0/essay-0/")
	var total, onServer []float64
	for b.Loop() {
		time.Sleep(500 * time.Millisecond) // the last page finishes drawing, as it would between saves
		edition, seed := edit()
		saved := float64(time.Now().UnixMicro()) / 1000
		d.write("content/episode-0/essay-0.md", essay(0, edition, seed))
		d.next()
		time.Sleep(300 * time.Millisecond) // asking sooner would slow the page down
		tab.WaitFor(shows(fmt.Sprintf("Edition %d.", edition)) + " && " + timing + ".domContentLoadedEventEnd > 0")
		var told, ready float64
		tab.Eval("performance.timeOrigin", &told)
		tab.Eval(timing+".domContentLoadedEventEnd", &ready)
		total, onServer = append(total, told+ready-saved), append(onServer, told-saved)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(total), "ms/save")
	b.ReportMetric(median(onServer), "server-ms/save")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
