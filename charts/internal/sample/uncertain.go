package sample

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
)

const (
	bins       = 40
	bandPoints = 17 // each takes every draw, so a band has fewer points than its curve
)

func (p *probe) draws(args ...engine.Value) engine.Draws {
	all := p.sheet.Simulate([]*engine.Expr{p.series.Of.Expr}, args...)
	if all == nil {
		p.failed = true
		return engine.Draws{}
	}
	return all[0]
}

func (p *probe) band(c *spec.Chart, d *Data) *Band {
	band := &Band{}
	for _, x := range p.points(c.X, d.X, bandPoints) {
		draws := p.draws(x)
		if band.Lost = max(band.Lost, draws.Lost); len(draws.Sorted) > 0 {
			band.X = append(band.X, d.X.position(c.X, x, c.X.Category))
			band.Low, band.High = append(band.Low, draws.Quantile(0.05)), append(band.High, draws.Quantile(0.95))
		}
	}
	if band.Lost > 0 {
		p.report.Warnf(p.series.Of.At, "up to %d draws of this band can't be computed at a point, and are left out", band.Lost)
	}
	return band
}

// distribution bins the middle 99% of the draws, or the author's range.
func (p *probe) distribution(c *spec.Chart, d *Data) {
	draws := p.draws()
	if p.defined = true; p.failed {
		return
	}
	low, high := draws.Quantile(0.005), draws.Quantile(0.995)
	if d.X.Range != nil {
		low, high = d.X.Range[0], d.X.Range[1]
	} else if pad := max(math.Abs(low)/10, 1e-300); high-low <= pad*1e-9 {
		low, high = low-pad, high+pad
	}
	if c.X.Log && low <= 0 {
		p.errorf(c.X.At, "some draws are zero or below, which a log scale can't show")
		return
	}
	t := Trace{Name: p.series.Label.String()}
	below := func(share float64) int {
		count, _ := slices.BinarySearch(draws.Sorted, between(low, high, share, c.X.Log))
		return count
	}
	for i := range bins {
		t.X = append(t.X, between(low, high, (float64(i)+0.5)/bins, c.X.Log))
		t.Y = append(t.Y, float64(below(float64(i+1)/bins)-below(float64(i)/bins))/float64(len(draws.Sorted)))
	}
	d.Traces = []Trace{t}
	d.Marks = []Mark{
		{Axis: "x", At: draws.Quantile(0.05), To: optional(draws.Quantile(0.95)), Label: "90%: " + spec.Interval(c.X.Format, draws.Quantile(0.05), draws.Quantile(0.95))},
		{Axis: "x", At: draws.Quantile(0.5), Label: "median " + c.X.Format.Text(engine.Number(draws.Quantile(0.5)))},
	}
}

// tornado moves one input at a time across its interval, and puts the widest swing first.
func (p *probe) tornado(c *spec.Chart, d *Data) {
	type bar struct {
		spec.Swing
		from, to, width float64
	}
	var bars []bar
	for _, swing := range c.Swings {
		b := bar{Swing: swing, from: p.value(swing.Of, engine.Number(swing.Low)).Num, to: p.value(swing.Of, engine.Number(swing.High)).Num}
		if b.width = math.Abs(b.to - b.from); c.X.Log {
			b.width = math.Abs(math.Log(b.to / b.from))
		}
		if !math.IsNaN(b.width) {
			p.defined, bars = true, append(bars, b)
		}
	}
	// Rounding keeps equal swings in the order written, here and in the browser.
	slices.SortStableFunc(bars, func(a, b bar) int { return cmp.Compare(float32(b.width), float32(a.width)) })
	t := Trace{Name: p.series.Label.String(), X: Numbers{}, Y: Numbers{}}
	for i, b := range bars {
		d.Y.Names = append(d.Y.Names, b.Label)
		t.X, t.Y, t.Z, t.Labels = append(t.X, b.from), append(t.Y, float64(i)), append(t.Z, b.to), append(t.Labels, b.Range)
	}
	d.Traces, d.X.Current = []Trace{t}, optional(p.value(p.series.Of).Num)
}

// Drawn returns the part of the data that took draws, to six digits, for a browser to show until it has made its own.
func (d *Data) Drawn() *Data {
	drawn := *d
	drawn.Traces = slices.Clone(d.Traces)
	banded := slices.ContainsFunc(d.Traces, func(t Trace) bool { return t.Band != nil })
	for i, t := range d.Traces {
		t.X, t.Y, t.Z = shorten(t.X), shorten(t.Y), shorten(t.Z)
		if banded {
			t = Trace{Series: t.Series, Band: t.Band}
		}
		if b := t.Band; b != nil {
			t.Band = &Band{X: shorten(b.X), Low: shorten(b.Low), High: shorten(b.High)}
		}
		drawn.Traces[i] = t
	}
	return &drawn
}

// shorten keeps six digits, or more if the numbers differ only in their later ones.
func shorten(xs Numbers) Numbers {
	if len(xs) == 0 || slices.Max(xs)-slices.Min(xs) < 0.01*math.Abs(xs[0]) {
		return xs
	}
	short := make(Numbers, len(xs))
	for i, x := range xs {
		short[i], _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 6, 64), 64)
	}
	return short
}
