package sample

import (
	"errors"
	"math"

	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/source"
)

// A probe evaluates one series, and remembers why it has gaps.
type probe struct {
	*sampler
	series      *spec.Series
	log         bool
	defined     bool
	cause       error
	nonPositive bool
}

// value is missing if the formula has none here.
func (p *probe) value(f *spec.Formula, args ...engine.Value) engine.Value {
	if p.failed {
		return engine.Number(math.NaN())
	}
	v, err := f.Eval(args...)
	if err == nil {
		return v
	}
	p.failed = errors.Is(err, engine.ErrStopped)
	if p.cause == nil {
		p.cause = err
	}
	return engine.Number(math.NaN())
}

func (p *probe) y(args ...engine.Value) float64 {
	y := p.value(p.series.Of, args...).Num
	if p.log && y <= 0 {
		p.nonPositive = true
		return math.NaN()
	}
	p.defined = p.defined || !math.IsNaN(y)
	return y
}

func (p *probe) text(f *spec.Formula, args ...engine.Value) string {
	if v := p.value(f, args...); !v.IsMissing() {
		return f.Format().Text(v)
	}
	return ""
}

func (p *probe) label(t *Trace, args ...engine.Value) {
	if p.series.PointLabel != nil {
		t.Labels = append(t.Labels, p.text(p.series.PointLabel, args...))
	}
}

func (p *probe) explainGaps() {
	name, at := source.Brief(p.series.Of.At.String()), p.series.Of.At
	switch {
	case p.failed:
	case p.cause != nil && !p.defined:
		p.errorf(at, "`%s` can't be computed anywhere: %v", name, p.cause)
	case p.cause != nil:
		p.report.Warnf(at, "`%s` has a gap: %v", name, p.cause).Hint("narrow the range, or cover that case with an `if`")
	case p.nonPositive:
		p.report.Warnf(at, "`%s` has a gap where it is zero or below, which a log scale can't show", name)
	case !p.defined:
		p.report.Warnf(at, "`%s` has no points to plot", name)
	}
}
