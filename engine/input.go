package engine

import (
	"math"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine/internal/eval"
	"github.com/blackboard-reports/blackboard/engine/internal/ir"
	"github.com/blackboard-reports/blackboard/engine/internal/syntax"
	"github.com/blackboard-reports/blackboard/engine/internal/units"
	"github.com/blackboard-reports/blackboard/engine/internal/value"
	"github.com/blackboard-reports/blackboard/internal/source"
)

const maxOptions = 1000

// A Slider lets a reader move a number. Its figures are in base units.
type Slider struct {
	Start float64 `json:"start"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Step  float64 `json:"step,omitempty"`
	Log   bool    `json:"log,omitempty"`
}

// A Choice lets a reader pick one of several values.
type Choice struct {
	Options []Value
	Labels  []string // each is different
	Start   int
}

// A Spread is the 90% interval of an uncertain input, in base units.
type Spread struct {
	Low, High float64

	bounds ir.Spread
}

// amount evaluates a mark's argument, which must be like the definition itself.
func (d *Definition) amount(e *Expr) (float64, bool) {
	if e == nil {
		return 0, false
	}
	if _, ok := d.Expr.Type().Unify(e.Type()); !ok {
		d.refuseUnlike(e.fn.Body.At, e.Type(), e.syntax)
		return 0, false
	}
	v, ok := e.value()
	return v.Num, ok
}

func (d *Definition) refuseUnlike(at source.Span, t Type, parts ...syntax.Expr) {
	own := d.def.Type()
	if own.IsPlain() {
		d.sheet.report.Errorf(at, "`%s` is %s, but this is %s", d.Name, own, t)
		return
	}
	entry := d.sheet.report.Errorf(at, "`%s` is in %s, but this is %s", d.Name, own.WrittenUnit(), t)
	if t.t.IsPlain() {
		mended := withUnit(own.WrittenUnit(), parts...)
		entry.Hintf("give it a unit: `%s`", mended).Edit(at, mended)
	}
}

// withUnit writes a plain number, or both ends of a range, in a unit.
func withUnit(unit units.Product, parts ...syntax.Expr) string {
	written := make([]string, len(parts))
	for i, e := range parts {
		text := source.Brief(e.Span().String())
		if negated, ok := e.(*syntax.Unary); ok {
			e = negated.X
		}
		if number, ok := e.(*syntax.Number); ok && number.Unit == nil {
			written[i] = unit.Amount(text)
		} else {
			written[i] = "(" + text + ") * " + unit.Amount("1")
		}
	}
	return strings.Join(written, " .. ")
}

func (d *Definition) interval(e syntax.Expr) (low, high float64, ok bool) {
	from, to := d.sheet.compileRange(e)
	if from != nil && from.fn.Body.Type.IsPlain() && to.fn.Body.Type.IsPlain() && !to.fn.Body.Type.Zero && !d.def.Type().IsPlain() {
		d.refuseUnlike(e.Span(), to.Type(), from.syntax, to.syntax)
		return 0, 0, false
	}
	if low, ok = d.amount(from); ok {
		high, ok = d.amount(to)
	}
	if ok && (low >= high || math.IsInf(high-low, 0)) {
		d.sheet.report.Errorf(e.Span(), "a range must run from low to high")
		return 0, 0, false
	}
	return low, high, ok
}

func (d *Definition) takesMark(mark *syntax.Call, needsNumber bool) bool {
	switch {
	case d.def == nil:
		d.sheet.report.Errorf(mark.At, "`@%s` is for a value, but `%s` is a function", mark.Callee.Text, d.Name)
	case d.Expr == nil:
	case needsNumber && d.Expr.Type().Kind() != KindNumber:
		d.sheet.report.Errorf(mark.At, "`@%s` is for a number, but `%s` is %s", mark.Callee.Text, d.Name, d.Expr.Type()).
			Hint("to let a reader pick it, write `@choice([…])`")
	default:
		return true
	}
	return false
}

func (d *Definition) readSpread() {
	s, mark := d.sheet, d.global.Mark("uncertain")
	if mark == nil || !d.takesMark(mark, true) {
		return
	}
	bounds := ir.Spread{Def: d.def, Min: math.Inf(-1), Max: math.Inf(1)}
	var ok bool
	if bounds.Low, bounds.High, ok = d.interval(mark.Args[0]); !ok {
		return
	}
	if within := option(mark, "within"); within != nil {
		if bounds.Min, bounds.Max, ok = d.interval(within); !ok {
			return
		}
		if bounds.Min > bounds.Low || bounds.Max < bounds.High {
			s.report.Errorf(within.Span(), "`within` must contain the 90%% interval")
			return
		}
	}
	d.Spread = &Spread{bounds.Low, bounds.High, bounds}
	s.uncertain = append(s.uncertain, d)
	s.machine.AddSpread(bounds)
}

// doubtSpread warns of a stated value that its own interval calls unlikely.
func (d *Definition) doubtSpread(mark *syntax.Call) {
	if d.Spread == nil {
		return
	}
	v, failure := d.sheet.machine.Run(d.Expr.fn, nil)
	if slack := 1e-12 * math.Abs(v.Num); failure == nil && (v.Num+slack < d.Spread.Low || v.Num-slack > d.Spread.High) {
		d.sheet.report.Warnf(mark.Args[0].Span(), "`%s` is %s, outside its own 90%% interval", d.Name, d.Expr.Format().Text(v)).
			Hint("the range holds the values that it may take, not a margin around it: move the range or the value")
	}
}

func (d *Definition) readInput(mark *syntax.Call) {
	s, isSlider := d.sheet, mark.Callee.Text == "slider"
	if d.Slider != nil || d.Choice != nil {
		s.report.Errorf(mark.At, "`%s` can have `@slider` or `@choice`, not both", d.Name)
		return
	}
	if !d.takesMark(mark, isSlider) {
		return
	}
	start, ok := d.Expr.value()
	switch {
	case ok && isSlider:
		d.Slider = d.readSlider(mark, start.Num)
	case ok:
		d.Choice = d.readChoice(mark, start)
	}
	if d.Slider != nil || d.Choice != nil {
		s.inputs, s.changeable = append(s.inputs, d), s.changeable.Union(ir.SetOf(d.def))
	}
}

func (d *Definition) readSlider(mark *syntax.Call, start float64) *Slider {
	s, slider := d.sheet, &Slider{Start: start}
	var ok bool
	if slider.Min, slider.Max, ok = d.interval(mark.Args[0]); !ok {
		return nil
	}
	if e := option(mark, "scale"); e != nil {
		scale := s.quoted(mark, e).Value
		if slider.Log = scale == "log"; !slider.Log && scale != "linear" && scale != "" {
			s.report.Errorf(e.Span(), "unknown scale `%s`", source.Brief(scale)).OneOf(scale, []string{"linear", "log"})
		} else if slider.Log && slider.Min <= 0 {
			s.report.Errorf(mark.Args[0].Span(), "a log scale must start above zero")
			return nil
		}
	}
	if e := option(mark, "step"); e != nil {
		if slider.Step, ok = d.amount(s.compile(e, nil, nil)); ok && (slider.Step <= 0 || slider.Step > slider.Max-slider.Min) {
			s.report.Errorf(e.Span(), "a step must be above zero, and no longer than the range")
		}
	}
	if slack := 1e-12 * math.Abs(start); start+slack < slider.Min || start-slack > slider.Max {
		s.report.Errorf(mark.Args[0].Span(), "`%s` starts at %s, outside its slider's range", d.Name, d.Expr.Format().Text(Number(start)))
	}
	return slider
}

func (d *Definition) readChoice(mark *syntax.Call, start Value) *Choice {
	s, at := d.sheet, mark.Args[0].Span()
	list := s.compile(mark.Args[0], nil, nil)
	if list == nil {
		return nil
	}
	if t, ok := list.Type().Unify(Type{ir.ListOf(d.def.Type())}); !ok || t.t.Item.Key(false) != d.def.Type().Key(false) {
		s.report.Errorf(at, "`@choice` needs a list of values like `%s`, which is %s, but this is %s", d.Name, d.Expr.Type(), list.Type())
		return nil
	}
	options, ok := list.value()
	if !ok {
		return nil
	}
	if len(options.Items()) > maxOptions {
		s.report.Errorf(at, "this choice is over the limit of %d options", maxOptions)
		return nil
	}
	choice, format := &Choice{}, d.Expr.Type().Format()
	for _, option := range options.Items() {
		label := format.Text(option)
		if slices.Contains(choice.Labels, label) {
			s.report.Errorf(at, "two of these options read `%s`", source.Brief(label)).Hint("a reader and a shared link must be able to tell them apart")
			return nil
		}
		if !option.IsMissing() {
			choice.Options, choice.Labels = append(choice.Options, option), append(choice.Labels, label)
		}
	}
	if choice.Start = slices.Index(choice.Labels, format.Text(start)); choice.Start < 0 {
		s.report.Errorf(at, "`%s` starts as %s, which is not among these options", d.Name, source.Brief(format.Text(start)))
		return nil
	}
	return choice
}

// Options returns the options of the definition's Choice as a list.
func (d *Definition) Options() *Expr {
	if d.options == nil {
		list := &ir.Node{Op: ir.OpConst, Type: ir.ListOf(d.def.Type()), At: d.global.Name.At, Value: value.List(d.Choice.Options)}
		d.options = &Expr{sheet: d.sheet, fn: &ir.Func{Body: list}}
	}
	return d.options
}

// CanCompute reports whether every Value that the page has asked for so far has one with this option chosen.
func (d *Definition) CanCompute(option Value) bool {
	replacement := []eval.Replacement{{Def: d.def, Value: option}}
	return !slices.ContainsFunc(d.sheet.required, func(e *Expr) bool {
		if !e.fn.Reads().Has(d.def.ID) {
			return false
		}
		v, failure := d.sheet.machine.Run(e.fn, replacement)
		if failure != nil && failure.Fatal {
			d.sheet.fail(failure)
		}
		return failure != nil || v.IsMissing()
	})
}
