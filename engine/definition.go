package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine/internal/ir"
	"github.com/blackboard-reports/blackboard/engine/internal/resolve"
	"github.com/blackboard-reports/blackboard/engine/internal/syntax"
	"github.com/blackboard-reports/blackboard/internal/suggest"
)

// A Definition is a named value or function.
type Definition struct {
	Name    string
	Label   string // the comment that ends it
	Formula Text   // as written, after the equals sign
	Symbol  Text   // the TeX of its @symbol; empty without one
	Expr    *Expr  // its value; nil for a function, and after an error
	Origin  Origin
	Slider  *Slider
	Choice  *Choice
	Spread  *Spread

	sheet   *Sheet
	global  *resolve.Global
	def     *ir.Def
	result  *Expr
	options *Expr
	isInput bool // as the author wrote it, whatever became of the mark
}

// An Origin says where a definition comes from.
type Origin struct {
	Sources  []Text // the keys of its @source
	Said     bool
	SaidAt   Text   // the time of its @said, if given
	SaidKind string // such as "guess"
	Assumed  bool
	Ours     bool
	Row      *Expr // the source column of the table row that it reads
}

// A markShape says which arguments a mark takes.
type markShape struct {
	least, most int
	named       []string
	example     string
}

var markShapes = map[string]markShape{
	"slider":    {1, 1, []string{"scale", "step"}, `@slider(1 .. 100, scale = "log", step = 1)`},
	"choice":    {1, 1, nil, `@choice([1, 2, 4])`},
	"uncertain": {1, 1, []string{"within"}, `@uncertain(1 .. 10, within = 0 .. 100)`},
	"source":    {1, 20, nil, `@source(key)`},
	"said":      {0, 1, []string{"kind"}, `@said("1:30:37", kind = "guess")`},
	"symbol":    {1, 1, nil, `@symbol("\rho")`},
	"assumed":   {0, 0, nil, `@assumed`},
	"ours":      {0, 0, nil, `@ours`},
	"override":  {0, 0, nil, `@override`},
	"format":    {}, // the checker reads it, since it is part of the type
}

func (s *Sheet) newDefinition(global *resolve.Global) *Definition {
	d := &Definition{
		Name: global.Name.Text, Label: global.Label, Formula: global.Formula.Text(),
		sheet: s, global: global, def: s.checker.Def(global),
		isInput: slices.ContainsFunc(global.Marks, meansInput),
	}
	if earlier := global.Overrides; earlier != nil {
		if d.Label == "" {
			d.Label = earlier.Label
		}
		if symbol := earlier.Mark("symbol"); symbol != nil && global.Mark("symbol") == nil {
			global.Marks = append(global.Marks, symbol)
		}
	}
	if d.def != nil && d.def.Type().Kind != ir.Invalid {
		d.Expr = &Expr{sheet: s, fn: &ir.Func{Body: &ir.Node{Op: ir.OpRef, Def: d.def, Type: d.def.Type(), At: global.Name.At}}}
	}
	var seen []string
	global.Marks = slices.DeleteFunc(global.Marks, func(mark *syntax.Call) bool {
		repeated := slices.Contains(seen, mark.Callee.Text)
		if seen = append(seen, mark.Callee.Text); repeated {
			s.report.Errorf(mark.At, "`%s` has `@%s` twice", d.Name, mark.Callee.Text)
		}
		return repeated || !s.wellShaped(mark)
	})
	return d
}

// meansInput is true of @slider and @choice, even misspelt.
func meansInput(mark *syntax.Call) bool {
	name, inputs := mark.Callee.Text, []string{"slider", "choice"}
	if _, known := markShapes[name]; known {
		return slices.Contains(inputs, name)
	}
	return suggest.Nearest(name, inputs) != ""
}

func (s *Sheet) wellShaped(mark *syntax.Call) bool {
	name := mark.Callee.Text
	shape, known := markShapes[name]
	switch {
	case !known:
		s.report.Errorf(mark.Callee.At, "unknown mark `@%s`", name).OneOf(name, slices.Sorted(maps.Keys(markShapes)))
		return false
	case name == "format":
		return true
	case len(mark.Args) < shape.least || len(mark.Args) > shape.most:
		s.report.Errorf(mark.At, "these are not the arguments of `@%s`", name).Hintf("write `%s`", shape.example)
		return false
	}
	for _, named := range mark.Named {
		if option(mark, named.Name.Text) != named.Value {
			s.report.Errorf(named.Name.At, "`@%s` has `%s` twice", name, named.Name.Text)
			return false
		}
		if !slices.Contains(shape.named, named.Name.Text) {
			s.report.Errorf(named.Name.At, "`@%s` has no option `%s`", name, named.Name.Text).
				Hintf("write `%s`", shape.example).Suggest(named.Name.Text, shape.named)
			return false
		}
	}
	return true
}

func option(mark *syntax.Call, name string) syntax.Expr {
	for _, named := range mark.Named {
		if named.Name.Text == name {
			return named.Value
		}
	}
	return nil
}

// quoted returns what stands between a string's quotes, and reports anything else.
func (s *Sheet) quoted(mark *syntax.Call, e syntax.Expr) Text {
	text, ok := e.(*syntax.String)
	if !ok {
		s.report.Errorf(e.Span(), "expected text in quotes").Hintf("write `%s`", markShapes[mark.Callee.Text].example)
		return Text{}
	}
	inside := text.At
	inside.Start += max(0, strings.Index(text.At.String(), text.Value))
	return inside.Reading(text.Value)
}

func (d *Definition) readMarks() {
	s := d.sheet
	for _, mark := range d.global.Marks {
		switch mark.Callee.Text {
		case "source":
			for _, key := range mark.Args {
				if _, isString := key.(*syntax.String); isString {
					d.Origin.Sources = append(d.Origin.Sources, s.quoted(mark, key))
				} else {
					d.Origin.Sources = append(d.Origin.Sources, key.Span().Text())
				}
			}
		case "said":
			if d.Origin.Said = true; len(mark.Args) > 0 {
				d.Origin.SaidAt = s.quoted(mark, mark.Args[0])
			}
			if kind := option(mark, "kind"); kind != nil {
				d.Origin.SaidKind = s.quoted(mark, kind).Value
			}
		case "assumed":
			d.Origin.Assumed = true
		case "ours":
			d.Origin.Ours = true
		case "symbol":
			d.Symbol = s.quoted(mark, mark.Args[0])
		case "slider", "choice":
			d.readInput(mark)
		case "uncertain":
			d.doubtSpread(mark)
		}
	}
	if d.Expr != nil {
		d.Origin.Row = d.rowSource()
	}
}

// rowSource finds the table row that the definition is, or picks out itself.
func (d *Definition) rowSource() *Expr {
	var find func(n *ir.Node) *ir.Node
	find = func(n *ir.Node) *ir.Node {
		position, t := n.Type.Field("source")
		if t != nil && t.Kind == ir.Text && n.IsClosed() && (n.Op != ir.OpRef || n.Def == d.def) {
			return &ir.Node{Op: ir.OpField, Type: t, At: n.At, Slot: position, Args: []*ir.Node{n}}
		}
		if n.Op == ir.OpField || n.Op == ir.OpBuiltin {
			for _, arg := range n.Args {
				if found := find(arg); found != nil {
					return found
				}
			}
		}
		return nil
	}
	for _, n := range []*ir.Node{d.Expr.fn.Body, d.def.Func.Body} {
		if found := find(n); found != nil {
			return &Expr{sheet: d.sheet, fn: &ir.Func{Slots: d.def.Func.Slots, Body: found}}
		}
	}
	return nil
}

// IsGiven reports whether the definition is a value that depends on no other.
func (d *Definition) IsGiven() bool { return d.Expr != nil && len(d.def.Func.Reads()) == 0 }

// HasBadInput reports whether the definition has a @slider or @choice that an error, already reported, left unusable.
func (d *Definition) HasBadInput() bool { return d.isInput && d.Slider == nil && d.Choice == nil }
