// Package jsgen writes checked expressions as JavaScript, in the shape of the Program in
// eval/world.ts. Only what a reader can change becomes code; the rest is computed now.
package jsgen

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/blackboard-reports/blackboard/engine/internal/eval"
	"github.com/blackboard-reports/blackboard/engine/internal/format"
	"github.com/blackboard-reports/blackboard/engine/internal/ir"
	"github.com/blackboard-reports/blackboard/engine/internal/value"
)

// MaxSize bounds the values in a script, in bytes.
const MaxSize = 20 << 20

// An Export is an expression that the page's script can evaluate.
type Export struct {
	Func   *ir.Func
	Format *format.Format
	WhatIf bool // its body is a what-if, whose world the script can open too
}

// A Script is a function from the built-ins to a Program.
type Script struct {
	Source string
	IDs    map[*ir.Def]int // the index in the Program of each definition that it has
}

type generator struct {
	machine *eval.Machine
	spreads []ir.Spread
	varying ir.Set // the inputs, and whatever a what-if in the script replaces

	ids       map[*ir.Def]int
	defs      []*ir.Def
	functions map[*ir.Func]int
	prelude   []string // constants and functions, each after those that it uses
	size      int
	steady    int // how many nodes are computed once for all draws
}

// Generate returns false if the script would be too large.
func Generate(m *eval.Machine, exports []Export, inputs []*ir.Def, spreads []ir.Spread) (Script, bool) {
	varying := ir.SetOf(inputs...)
	for _, spread := range spreads {
		varying = varying.Union(ir.SetOf(spread.Def))
	}
	// Writing a what-if makes its names vary, which may turn a constant into code.
	for {
		g := &generator{machine: m, spreads: spreads, varying: varying, ids: map[*ir.Def]int{}, functions: map[*ir.Func]int{}}
		source := g.program(exports, inputs)
		if g.size > MaxSize || g.varying.Key() == varying.Key() {
			return Script{source, g.ids}, g.size <= MaxSize
		}
		varying = g.varying
	}
}

func (g *generator) program(exports []Export, inputs []*ir.Def) string {
	for _, input := range inputs {
		g.id(input)
	}
	var exprs, formats, defs, spreads []string
	formatIndex := map[string]int{}
	for _, export := range exports {
		encoded, _ := json.Marshal(export.Format)
		if _, known := formatIndex[string(encoded)]; !known {
			formatIndex[string(encoded)], formats = len(formats), append(formats, string(encoded))
		}
		entry := fmt.Sprintf("[%s=>%s,%d", params(export.Func), g.node(export.Func, export.Func.Body), formatIndex[string(encoded)])
		if export.WhatIf {
			entry += ",w=>" + g.world(export.Func, export.Func.Body)
		}
		exprs = append(exprs, entry+"]")
	}
	for _, spread := range g.spreads {
		entry := fmt.Sprintf("{def:%d,seed:%d,low:%s,high:%s", g.id(spread.Def), eval.Seed(spread.Def.Name), number(spread.Low), number(spread.High))
		if !math.IsInf(spread.Min, 0) {
			entry += ",min:" + number(spread.Min) + ",max:" + number(spread.Max)
		}
		spreads = append(spreads, entry+"}")
	}
	var bodies []string
	for i := 0; i < len(g.defs); i++ {
		bodies = append(bodies, g.definition(g.defs[i]))
	}
	for i, def := range g.defs {
		defs = append(defs, g.withReads(def, bodies[i]))
	}
	join := func(parts []string) string { return strings.Join(parts, ",") }
	return fmt.Sprintf("m=>{%sreturn{defs:[%s],exprs:[%s],formats:[%s],spreads:[%s]}}",
		strings.Join(g.prelude, ""), join(defs), join(exprs), join(formats), join(spreads))
}

func (g *generator) id(def *ir.Def) int {
	id, known := g.ids[def]
	if !known {
		id = len(g.defs)
		g.ids[def], g.defs = id, append(g.defs, def)
	}
	return id
}

func (g *generator) definition(def *ir.Def) string {
	if def.Func.Reads().Common(g.varying) == nil {
		ref := &ir.Func{Body: &ir.Node{Op: ir.OpRef, Def: def}}
		if v, failure := g.machine.Run(ref, nil); failure == nil {
			return "{value:" + g.value(v) + "}"
		}
	}
	return fmt.Sprintf("[w=>%s,%d", g.node(def.Func, def.Func.Body), def.Func.Body.Size())
}

// withReads finishes a definition, once every other one that the script needs has its index.
func (g *generator) withReads(def *ir.Def, body string) string {
	if body[0] == '{' {
		return body
	}
	list := func(reads ir.Set) string {
		var ids []string
		for id := range reads.Common(g.varying).All() {
			if index, emitted := g.ids[g.machine.Def(id)]; emitted {
				ids = append(ids, strconv.Itoa(index))
			}
		}
		return ",[" + strings.Join(ids, ",") + "]"
	}
	reads := list(def.Func.Reads())
	if g.spreads != nil && list(def.Func.DrawnReads()) != reads {
		reads += list(def.Func.DrawnReads())
	}
	return body + reads + "]"
}

func params(fn *ir.Func) string {
	if fn.Params == 0 {
		return "w"
	}
	list := "(w"
	for slot := range fn.Params {
		list += "," + local(slot)
	}
	return list + ")"
}

func local(slot int) string { return "x" + strconv.Itoa(slot) }

func (g *generator) nodes(fn *ir.Func, nodes []*ir.Node) []string {
	parts := make([]string, len(nodes))
	for i, n := range nodes {
		parts[i] = g.node(fn, n)
	}
	return parts
}

func (g *generator) node(fn *ir.Func, n *ir.Node) string {
	if folded, ok := g.fold(fn, n); ok {
		return folded
	}
	if eval.MayDraw(n) && g.machine.IsSteady(n) {
		g.steady++
		site := g.steady
		return fmt.Sprintf("w.once(%d,_=>%s)", site, g.operation(fn, n))
	}
	return g.operation(fn, n)
}

func (g *generator) operation(fn *ir.Func, n *ir.Node) string {
	switch n.Op {
	case ir.OpConst:
		return g.value(n.Value)
	case ir.OpRef:
		return fmt.Sprintf("w.get(%d)", g.id(n.Def))
	case ir.OpLocal:
		return local(n.Slot)
	case ir.OpWhatIf:
		return fmt.Sprintf("(w=>%[2]s)(%[1]s)", g.world(fn, n), g.node(fn, n.Last()))
	}
	args, x := g.nodes(fn, n.Args), local(n.Slot)
	switch n.Op {
	case ir.OpBuiltin:
		return "m." + n.Name + "(" + strings.Join(args, ",") + ")"
	case ir.OpIf:
		return fmt.Sprintf("(c=>c!==c?c:c?%s:%s)(%s)", args[1], args[2], args[0])
	case ir.OpLet:
		return fmt.Sprintf("(%s=>%s)(%s)", x, args[1], args[0])
	case ir.OpList:
		return "[" + strings.Join(args, ",") + "]"
	case ir.OpField:
		return fmt.Sprintf("m.field(%s,%d)", args[0], n.Slot)
	case ir.OpCall:
		return fmt.Sprintf("f%d(%s)", g.function(n.Func), strings.Join(append([]string{"w"}, args...), ","))
	case ir.OpMap:
		return fmt.Sprintf("m.map(%s,%d,%s=>%s,%[3]s=>%[5]s)", args[0], n.Args[1].Size()+n.Last().Size(), x, args[1], args[2])
	case ir.OpFold:
		return fmt.Sprintf("m.%s(%s,%s,%d,(%s,%s)=>%s)", n.Name, args[0], args[1], n.Last().Size(), x, local(n.Slot+1), args[2])
	case ir.OpSearch:
		return fmt.Sprintf("m.search(%q,%s,%s,%d,%s=>%s)", n.Name, args[0], args[1], n.Last().Size(), x, args[2])
	case ir.OpDraws:
		if g.spreads == nil {
			return "[" + args[0] + "]" // every draw is the same
		}
		return fmt.Sprintf("m.draws(w,%d,w=>%s)", n.Last().Size(), args[0])
	}
	return "NaN"
}

// world opens a what-if. The list of names is a constant, which the runtime hangs its plan on.
func (g *generator) world(fn *ir.Func, whatIf *ir.Node) string {
	g.varying = g.varying.Union(ir.SetOf(whatIf.Replaced...))
	ids := make([]string, len(whatIf.Replaced))
	for i, def := range whatIf.Replaced {
		ids[i] = strconv.Itoa(g.id(def))
	}
	name := "r" + strings.Join(ids, "_")
	if declaration := "const " + name + "=[" + strings.Join(ids, ",") + "];"; !slices.Contains(g.prelude, declaration) {
		g.prelude = append(g.prelude, declaration)
	}
	return fmt.Sprintf("w.with(%s,[%s])", name, strings.Join(g.nodes(fn, whatIf.Args[:len(ids)]), ","))
}

func (g *generator) function(fn *ir.Func) int {
	index, known := g.functions[fn]
	if !known {
		index = len(g.functions)
		g.functions[fn] = index
		body := g.node(fn, fn.Body)
		g.prelude = append(g.prelude, fmt.Sprintf("const f%d=%s=>(m.spend(%d),%s);", index, params(fn), fn.Body.Size(), body))
	}
	return index
}

// fold computes a number or a text that nothing can change. A list stays in its definition,
// where it is written once.
func (g *generator) fold(fn *ir.Func, n *ir.Node) (string, bool) {
	if n.Op == ir.OpConst || n.Type.Kind == ir.List || n.Type.Kind == ir.Record || !n.IsClosed() || n.Reads().Common(g.varying) != nil {
		return "", false
	}
	v, failure := g.machine.Run(&ir.Func{Slots: fn.Slots, Body: n}, nil)
	return g.value(v), failure == nil
}

func (g *generator) value(v value.Value) string {
	var text string
	switch {
	case g.size > MaxSize || v.IsMissing():
		return "NaN"
	case v.IsScalar():
		text = number(v.Num)
	case v.IsText():
		encoded, _ := json.Marshal(v.Text())
		text = string(encoded)
	default:
		items := make([]string, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = g.value(item)
		}
		g.size += 2
		return "[" + strings.Join(items, ",") + "]"
	}
	g.size += len(text) + 1
	return text
}

func number(x float64) string {
	return strings.Replace(strconv.FormatFloat(x, 'g', -1, 64), "e+", "e", 1)
}
