package charts_test

import (
	"testing"

	"github.com/blackboard-reports/blackboard/charts"
)

// BenchmarkDraw times both SVGs of one chart, on a machine that has started.
func BenchmarkDraw(b *testing.B) {
	for _, p := range gallery(b) {
		for _, c := range p.charts {
			b.Run(c.ID.Value, func(b *testing.B) {
				p.draw(b, c)
				for b.Loop() {
					p.draw(b, c)
				}
			})
		}
	}
}

// BenchmarkCompile times all that a chart of three curves costs when static charts are off.
func BenchmarkCompile(b *testing.B) {
	p := gallery(b)[0]
	block := blocks(p.text, "chart")[0]
	b.ReportAllocs()
	for b.Loop() {
		charts.Compile(p.sheet, block, p.report).Script(p.colour)
	}
}
