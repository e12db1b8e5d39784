package pagetest

import (
	"fmt"
	"slices"
	"testing"
)

// A move costs its event handler, and the next frame from its start to the first task after it. That covers our update,
// style, layout and paint, but not the wait for the frame to start, nor the compositor.
const timeMoves = `(async (track, count) => {
	const times = [];
	for (let i = 0; i < count; i++) {
		times.push(await new Promise((done) => {
			let start;
			requestAnimationFrame(() => { start = performance.now(); });
			const before = performance.now();
			track.value = 100 + (i * 7) %% 800;
			track.dispatchEvent(new Event("input"));
			const handling = performance.now() - before;
			requestAnimationFrame(() => {
				const { port1, port2 } = new MessageChannel();
				port1.onmessage = () => done(handling + performance.now() - start);
				port2.postMessage(0);
			});
		}));
	}
	return times;
})($(%q), %d)`

// BenchmarkInputToPaint drags a slider under a live chart of the batching page. The target is a median of 16.7 ms, one frame at 60 Hz.
func BenchmarkInputToPaint(b *testing.B) {
	for _, drag := range [][2]string{{"step", "B"}, {"step", "L"}, {"cost", "B"}, {"penalty", "L"}} {
		b.Run(drag[0]+"/"+drag[1], func(b *testing.B) {
			r := newReader(b, flagship(b))
			r.open(batching)
			for _, chart := range []string{"step", "cost", "penalty", "spread", drag[0]} {
				r.reach("#" + chart)
			}
			slider := "#" + drag[0] + " " + track(drag[1])
			r.Hold(slider)
			r.settle()
			var times []float64
			spent := r.CPU(func() {
				for b.Loop() {
					var more []float64
					r.Eval(fmt.Sprintf(timeMoves, slider, 60), &more)
					times = append(times, more...)
				}
			})
			slices.Sort(times)
			for unit, part := range map[string]string{"cpu-ms": "Task", "script-ms": "Script", "layout-ms": "Layout", "style-ms": "RecalcStyle"} {
				b.ReportMetric(spent[part]/float64(len(times)), unit)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*95/100], "p95-ms")
		})
	}
}
