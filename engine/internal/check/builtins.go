package check

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/blackboard-reports/blackboard/engine/internal/format"
	"github.com/blackboard-reports/blackboard/engine/internal/ir"
	"github.com/blackboard-reports/blackboard/engine/internal/resolve"
	"github.com/blackboard-reports/blackboard/engine/internal/syntax"
	"github.com/blackboard-reports/blackboard/engine/internal/units"
	"github.com/blackboard-reports/blackboard/engine/internal/value"
)

// A signature types a built-in whose arguments are ordinary values.
type signature struct {
	params      string // for messages
	least, most int
	typed       func(s *scope, call *ir.Node) *ir.Type // it may rewrite the call; nil means reported
}

const many = 1 << 20

var signatures = map[string]signature{}

// Built-ins that look at their arguments' syntax.
var specialForms = []string{"solve", "argmin", "argmax", "fold", "scan", "sort", "table", "date"}

func init() {
	define := func(names, params string, least, most int, typed func(*scope, *ir.Node) *ir.Type) {
		for name := range strings.FieldsSeq(names) {
			signatures[name] = signature{params, least, most, typed}
		}
	}
	define("exp ln log2 log10 sin cos tan asin acos atan sinh cosh tanh popcount", "x", 1, 1, (*scope).plainToPlain)
	define("xor bitand bitor shl shr", "a, b", 2, 2, (*scope).plainToPlain)
	define("random", "seed, i", 2, 2, (*scope).plainToPlain)
	define("abs", "x", 1, 1, (*scope).alike)
	define("mod hypot", "a, b", 2, 2, (*scope).alike)
	define("clamp", "x, low, high", 3, 3, (*scope).alike)
	define("sign", "x", 1, 1, giving((*scope).alike, ir.PlainType))
	define("atan2", "y, x", 2, 2, giving((*scope).alike, ir.PlainType))
	define("sqrt cbrt", "x", 1, 1, (*scope).root)
	define("round floor ceil", "x, step", 1, 2, (*scope).rounded)
	define("min max sum mean median stdev pstdev norm product", "list", 1, many, (*scope).aggregate)
	define("quantile", "x, 5%", 2, 2, (*scope).quantile)
	define("chance", "condition", 1, 1, (*scope).chance)
	define("any all", "list", 1, 1, (*scope).quantifier)
	define("dot", "list, list", 2, 2, (*scope).dot)
	define("len first last reverse flatten", "list", 1, 1, (*scope).ofList)
	define("concat", "list, list", 2, many, (*scope).concat)
	define("range", "low, high, step", 3, 3, (*scope).steps)
	define("about", "a, b, factor = 2", 2, 3, (*scope).about)
	define("known", "x", 1, 1, func(*scope, *ir.Node) *ir.Type { return ir.BoolType })
}

// BuiltinNames lists, in order, the functions and constants that every page has.
var BuiltinNames = sync.OnceValue(func() []string {
	names := slices.Concat(specialForms, slices.Collect(maps.Keys(signatures)), slices.Collect(maps.Keys(constants)))
	slices.Sort(names)
	return names
})

func (s *scope) builtinCall(e *syntax.Call) *ir.Node {
	name, args := e.Callee.Text, e.Args
	if resolve.IsSearch(name) {
		return s.search(e)
	}
	for _, named := range e.Named {
		if name != "about" || named.Name.Text != "factor" {
			entry := s.errorf(named.Name.At, "`%s` has no argument called `%s`", name, named.Name.Text)
			if signature, ok := signatures[name]; ok {
				entry.Hintf("write `%s(%s)`", name, signature.params)
			}
			return bad(e.At)
		}
		args = append(slices.Clip(args), named.Value)
	}
	switch name {
	case "fold", "scan":
		return s.fold(e)
	case "sort":
		return s.sort(e)
	case "table":
		return s.table(e)
	case "date":
		return s.date(e)
	}
	return s.apply(e, signatures[name], s.exprs(args))
}

func (s *scope) takes(e *syntax.Call, least, most int, params string) bool {
	return s.takesCount(e, len(e.Args), least, most, params)
}

func (s *scope) takesCount(e *syntax.Call, count, least, most int, params string) bool {
	if count < least || count > most {
		s.errorf(e.At, "`%s` can't take %s", e.Callee.Text, arguments(count)).Hintf("write `%s(%s)`", e.Callee.Text, params)
	}
	return least <= count && count <= most
}

func (s *scope) apply(e *syntax.Call, sig signature, args []*ir.Node) *ir.Node {
	if !s.takesCount(e, len(args), sig.least, sig.most, sig.params) || anyBad(args...) {
		return bad(e.At)
	}
	call := &ir.Node{Op: ir.OpBuiltin, Name: e.Callee.Text, At: e.At, Args: args}
	if call.Type = sig.typed(s, call); call.Type == nil || anyBad(call) {
		return bad(e.At)
	}
	return call
}

func title(call *ir.Node) string { return "`" + call.Name + "`" }

func giving(typed func(*scope, *ir.Node) *ir.Type, result *ir.Type) func(*scope, *ir.Node) *ir.Type {
	return func(s *scope, call *ir.Node) *ir.Type {
		if typed(s, call) == nil {
			return nil
		}
		return result
	}
}

func (s *scope) plain(what string, args ...*ir.Node) bool {
	for _, arg := range args {
		if !arg.Type.IsPlain() {
			s.errorf(arg.At, "%s takes a plain number, but `%s` is %s", what, quote(arg.At), arg.Type).Hint(plainHint(arg))
			return false
		}
	}
	return true
}

func (s *scope) plainToPlain(call *ir.Node) *ir.Type {
	if !s.plain(title(call), call.Args...) {
		return nil
	}
	return ir.PlainType
}

func (s *scope) alike(call *ir.Node) *ir.Type {
	if !s.numbers(title(call), call.Args...) {
		return nil
	}
	t := s.common(title(call)+" can't mix %s and %s", call.Args)
	if t == nil {
		return nil
	}
	return t.Derived()
}

func (s *scope) root(call *ir.Node) *ir.Type {
	if !s.numbers(title(call), call.Args...) {
		return nil
	}
	return raised(call.Args[0].Type, units.NewRatio(1, map[string]int{"sqrt": 2, "cbrt": 3}[call.Name]))
}

func (s *scope) rounded(call *ir.Node) *ir.Type {
	if x := call.Args[0]; len(call.Args) == 1 {
		if x.Type.Kind == ir.Number && !x.Type.IsPlain() {
			s.errorf(call.At, "`%s` is %s, so %s needs a step", quote(x.At), x.Type, title(call)).
				Hintf("write `%s(%s, %s)`", call.Name, quote(x.At), x.Type.WrittenUnit().Amount("1"))
			return nil
		}
		call.Args = append(call.Args, constant(value.Number(1), ir.PlainType, call.At))
	}
	x, given := call.Args[0], call.Args[1]
	step, countsPlaces := decimalPlaces(given)
	switch {
	case !countsPlaces || x.Type.Kind != ir.Number:
	case !x.Type.IsPlain():
		unit := x.Type.WrittenUnit()
		entry := s.errorf(given.At, "%s takes a step in %s, not a count of decimal places", title(call), unit).
			Hintf("write `%s(%s, %s)`", call.Name, quote(x.At), unit.Amount(step))
		if given.Value.Num > 0 {
			entry.Hintf("write `%s(%s, %s)`, or `%s` for a step of that size", call.Name, quote(x.At), unit.Amount(step), unit.Amount(quote(given.At)))
		}
		return nil
	case call.Name == "round" && 2 <= given.Value.Num && given.Value.Num <= 4:
		s.report.Warnf(given.At, "this rounds to a multiple of %s, not to %[1]s decimal places", quote(given.At)).
			Hintf("write `round(%s, %s)` for decimal places, or `%s * round((%[1]s) / %[3]s)` for a multiple", quote(x.At), step, quote(given.At))
	}
	return s.alike(call)
}

// aggregate takes one list, or several values, which it gathers into one.
func (s *scope) aggregate(call *ir.Node) *ir.Type {
	if len(call.Args) > 1 {
		t := s.common(title(call)+" can't mix %s and %s", call.Args)
		if t == nil {
			return nil
		}
		call.Args = []*ir.Node{{Op: ir.OpList, Type: ir.ListOf(t), At: call.At, Args: call.Args}}
	}
	list := call.Args[0]
	if list.Type.Kind == ir.List && list.Type.Item.Kind == ir.Nothing {
		return &ir.Type{Kind: ir.Number, Zero: call.Name != "product"}
	}
	item := s.itemsOf(title(call), list)
	switch ordered := call.Name == "min" || call.Name == "max" || call.Name == "median"; {
	case item.Kind == ir.Invalid || ordered && (item.Kind == ir.Date || item.IsPlain() && item.Show.Style == "plain"): // the last year is a year
		return item
	case item.Kind != ir.Number || call.Name == "product" && !item.IsPlain():
		s.errorf(list.At, "%s can't take items that are each %s", title(call), item)
		return nil
	}
	return item.Derived()
}

func draws(body *ir.Node) *ir.Node {
	return &ir.Node{Op: ir.OpDraws, Type: ir.ListOf(body.Type), At: body.At, Args: []*ir.Node{body}}
}

// quantile reads the items of a list, or the draws of a number.
func (s *scope) quantile(call *ir.Node) *ir.Type {
	if call.Args[0].Type.Kind != ir.List {
		call.Args[0] = draws(call.Args[0])
	}
	item := call.Args[0].Type.Item
	if !s.numbers("`quantile`", retyped(call.Args[0], item)) || !s.plain("`quantile`", call.Args[1]) {
		return nil
	}
	return item
}

func (s *scope) chance(call *ir.Node) *ir.Type {
	if x := call.Args[0]; x.Type.Kind != ir.Bool {
		s.errorf(x.At, "`chance` takes a condition, but `%s` is %s", quote(x.At), x.Type).Hint("write `chance(x > limit)`")
		return nil
	}
	call.Name, call.Args[0] = "mean", draws(call.Args[0])
	return ir.PlainType.Showing(func(c *format.Choice) { c.Unit = units.Percent() })
}

func (s *scope) quantifier(call *ir.Node) *ir.Type {
	item := s.itemsOf(title(call), call.Args[0])
	if item.Kind != ir.Invalid && item.Kind != ir.Bool {
		s.errorf(call.Args[0].At, "%s takes a list of conditions, but each item is %s", title(call), item)
		return nil
	}
	return item
}

func (s *scope) dot(call *ir.Node) *ir.Type {
	a, b := retyped(call.Args[0], s.itemsOf("`dot`", call.Args[0])), retyped(call.Args[1], s.itemsOf("`dot`", call.Args[1]))
	if anyBad(a, b) || !s.numbers("`dot`", a, b) {
		return nil
	}
	return times(a.Type, b.Type)
}

func (s *scope) ofList(call *ir.Node) *ir.Type {
	list := call.Args[0]
	if call.Name == "len" && list.Type.Kind == ir.List {
		return ir.PlainType
	}
	item := s.itemsOf(title(call), list)
	switch {
	case item.Kind == ir.Invalid:
		return nil
	case call.Name == "reverse":
		return list.Type
	case call.Name == "flatten" && item.Kind != ir.List:
		s.errorf(list.At, "`flatten` takes a list of lists, but each item is %s", item)
		return nil
	}
	return item
}

func (s *scope) concat(call *ir.Node) *ir.Type {
	t := s.common("`concat` can't mix %s and %s", call.Args)
	if t == nil || t.Kind != ir.List && s.itemsOf("`concat`", call.Args[0]).Kind == ir.Invalid {
		return nil
	}
	call.Name, call.Args = "flatten", []*ir.Node{{Op: ir.OpList, Type: ir.ListOf(t), At: call.At, Args: call.Args}}
	return t
}

func (s *scope) steps(call *ir.Node) *ir.Type {
	if t := s.alike(call); t != nil {
		return ir.ListOf(t)
	}
	return nil
}

func (s *scope) about(call *ir.Node) *ir.Type {
	if len(call.Args) == 2 {
		call.Args = append(call.Args, constant(value.Number(2), ir.PlainType, call.At))
	}
	a, b := call.Args[0], call.Args[1]
	if !s.numbers("`about`", a, b) || s.agree(b.At, "can't compare %s with %s", a, b) == nil || !s.plain("`factor`", call.Args[2]) {
		return nil
	}
	return ir.BoolType
}

// quotedArgument returns the one argument of a built-in that must know it before anything runs.
func (s *scope) quotedArgument(e *syntax.Call, example string) *syntax.String {
	if len(e.Args) == 1 {
		if text, ok := e.Args[0].(*syntax.String); ok {
			return text
		}
	}
	s.errorf(e.At, "`%s` takes one text in quotes", e.Callee.Text).Hintf("write `%s(%q)`", e.Callee.Text, example)
	return nil
}

func (s *scope) date(e *syntax.Call) *ir.Node {
	text := s.quotedArgument(e, "2026-04-29")
	if text == nil {
		return bad(e.At)
	}
	for layout, style := range map[string]string{"2006-1-2": "", "2006-1": "month", "2006": "year"} {
		if moment, err := time.Parse(layout, text.Value); err == nil {
			return constant(value.Number(float64(moment.Unix())), dateType(style), e.At)
		}
	}
	s.errorf(text.At, "`%s` is not a date", quote(text.At)).Hint("write year, month and day, as in `\"2026-04-29\"` or `\"2020-06\"`")
	return bad(e.At)
}

func dateType(style string) *ir.Type {
	return ir.DateType.Showing(func(c *format.Choice) { c.Style = style })
}
