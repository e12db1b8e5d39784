package spec

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/conf"
	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/internal/suggest"
)

// A slider with no more steps than this makes a discrete axis.
const maxSliderSteps = 64

var (
	axisKeys    = []string{"of", "range", "scale", "unit", "label", "values", "step", "digits", "decimals", "style"}
	namePattern = regexp.MustCompile(`^[\pL_][\pL\pN\pM_]*$`)
)

// axis reads what any axis may have. n may be nil.
func (r *reader) axis(n *conf.Node, block source.Span) *Axis {
	r.require(n, axisKeys...)
	a := &Axis{At: block, of: subject(n).Text(), Label: r.phrase(n.Get("label"))}
	if n != nil {
		a.At = n.At
	}
	a.Log = n.Get("scale").OneOf("linear", "log") == "log"
	if written := n.Get("range"); written != nil {
		a.Low, a.High = r.span(written)
	}
	return a
}

// vary makes the axis sweep its name. It reports whether it can.
func (r *reader) vary(a *Axis, n *conf.Node, key string) bool {
	name := strings.TrimSpace(a.of.Value)
	if !namePattern.MatchString(name) {
		r.errorf(a.At, "`%s` must be the name to vary", key).Hintf("write `%s = \"B\"` or `%[1]s = { of = \"B\", range = \"1 .. 100\" }`; to plot rows, set `data`", key)
		return false
	}
	d := r.sheet.Definition(name)
	a.Values = r.optional(n.Get("values"))
	if r.failed && a.Low == nil && a.Values == nil && (n.Get("range") != nil || n.Get("values") != nil) || d != nil && d.Expr == nil {
		r.failed = true
		return false
	}
	t, ok := r.domain(a, d, name, n)
	if !ok {
		return false
	}
	a.param = engine.Param{Name: name, Type: t}
	value := r.formula(shown(a.of, n), a.param)
	if value == nil {
		return false
	}
	value.buildOnly = true
	a.Shown, a.Format = value, value.Format()
	a.Category = t.Kind() != engine.KindNumber && t.Kind() != engine.KindDate
	if a.Label == nil {
		a.Label = r.label(nil, value, name)
	}
	if d != nil && d.Expr.Inputs() != nil {
		a.Current = r.keep(d.Expr, a.At)
	}
	return r.step(a, n.Get("step"), value)
}

// domain settles the values that an axis runs over, and returns their type.
func (r *reader) domain(a *Axis, d *engine.Definition, name string, n *conf.Node) (t engine.Type, ok bool) {
	switch {
	case a.Values != nil:
		if a.Values.Type().Kind() != engine.KindList {
			r.errorf(a.Values.At, "`values` must be a list, but this is %s", a.Values.Type()).Hint("write `values = \"[1, 2, 4]\"`")
			return t, false
		}
		t = a.Values.Type().Item()
	case a.Low != nil:
		t, _ = a.Low.Type().Unify(a.High.Type())
	case d != nil && d.Choice != nil:
		a.Values = r.keep(d.Options(), a.At)
		return d.Expr.Type(), true
	case d != nil && d.Slider != nil:
		a.Low, a.High = r.amount(d.Slider.Min, a.At), r.amount(d.Slider.Max, a.At)
		if s := d.Slider; s.Step > 0 && s.Max-s.Min <= maxSliderSteps*s.Step {
			a.Step = s.Step
		}
		t = d.Expr.Type()
	case d != nil && d.Spread != nil:
		a.Low, a.High, t = r.amount(d.Spread.Low, a.At), r.amount(d.Spread.High, a.At), d.Expr.Type()
	default:
		r.failed = true
		if d == nil || !d.HasBadInput() {
			r.errorf(a.of.Whole(), "there is no range to vary `%s` over", name).
				Hintf("write `{ of = %q, range = \"1 .. 100\" }`, or give it a `@slider`", name).Hint(r.nearest(d, name))
		}
		return t, false
	}
	if d == nil {
		return t, true
	}
	if d.Slider != nil && n.Get("scale") == nil {
		a.Log = d.Slider.Log && (a.Low == nil || r.isPositive(a.Low))
	}
	if _, ok = d.Expr.Type().Unify(t); !ok {
		r.errorf(a.At, "`%s` is %s, but this axis is %s", name, d.Expr.Type(), t)
	}
	return d.Expr.Type(), ok
}

func (r *reader) isPositive(f *Formula) bool {
	v, err := f.Eval()
	return err == nil && v.Num > 0
}

func (r *reader) nearest(d *engine.Definition, name string) string {
	if d != nil {
		return ""
	}
	var names []string
	for _, other := range r.sheet.Definitions() {
		names = append(names, other.Name)
	}
	return suggest.Hint(name, names)
}

// amount is a constant for the sampler, which needs only its size in base units.
func (r *reader) amount(x float64, at source.Span) *Formula {
	return r.made(at, strconv.FormatFloat(x, 'g', -1, 64))
}

func (r *reader) step(a *Axis, n *conf.Node, value *Formula) bool {
	step := r.optional(n)
	if step == nil {
		return n == nil
	}
	step.buildOnly = true
	wanted := value
	if value.Type().Kind() == engine.KindDate {
		wanted = r.made(n.At, `date("2001") - date("2000")`)
		wanted.buildOnly = true
	}
	if _, ok := wanted.Type().Unify(step.Type()); !ok {
		r.errorf(n.At, "the step must be %s, but it is %s", wanted.Type(), step.Type())
		return false
	}
	v, ok := step.Value()
	if a.Step = v.Num; ok && v.Num <= 0 {
		r.errorf(n.At, "a step must be above zero")
	}
	return a.Step > 0
}

// measure makes an axis show values of one more formula, which must be like those before it.
func (r *reader) measure(a *Axis, f *Formula) {
	if f == nil {
		return
	}
	if a.Format == nil {
		a.Shown, a.Format, a.param.Type = f, f.Format(), f.Type()
		a.Category = f.Type().Kind() != engine.KindNumber && f.Type().Kind() != engine.KindDate
		if a.Low != nil {
			r.measure(a, a.Low)
			r.measure(a, a.High)
		}
	} else if _, ok := a.param.Type.Unify(f.Type()); !ok {
		r.errorf(f.At, "this is %s, but its axis is %s", f.Type(), a.param.Type).Hint("quantities on one axis must have the same dimension")
	}
}

// place is measure for a formula that also names the axis, unless the author has.
func (r *reader) place(a *Axis, f *Formula, written string) {
	if r.measure(a, f); a.Label == nil {
		a.Label = r.label(nil, f, written)
	}
}
