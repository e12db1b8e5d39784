package mathml

import "github.com/blackboard-reports/blackboard/engine/internal/syntax"

var fences = map[string][2]string{"abs": {"|", "|"}, "floor": {"⌊", "⌋"}, "ceil": {"⌈", "⌉"}, "norm": {"‖", "‖"}}

// BuiltinName sets the name of a built-in function or constant.
func BuiltinName(name string) Box {
	switch name {
	case "log2", "log10":
		return script("msub", token("mi", "", "log"), token("mn", "", name[3:]))
	case "pi":
		name = "π"
	}
	return token("mi", "", name)
}

func (s Setter) call(e *syntax.Call) Box {
	callee := s.Name(e.Callee)
	if len(e.Args) == 1 && s.IsBuiltin(e.Callee) {
		if b, ok := s.notation(e.Callee.Text, e.Args[0]); ok {
			return b
		}
	}
	if e.Callee.Text == "about" && s.IsBuiltin(e.Callee) && len(e.Args) >= 2 {
		return s.about(e)
	}
	inner := s.narrowed(callee.Width)
	args := append(inner.all(e.Args), inner.bindings(e.Named, operator("="), s.Name)...)
	return row(levelAtom, callee, fenced("(", inner.commas(args), ")"))
}

// about sets a ≈ b within a factor of 2, in parts that a phone can stack.
func (s Setter) about(e *syntax.Call) Box {
	factor := token("mn", "", "2")
	if len(e.Args) > 2 {
		factor = s.Set(e.Args[2])
	} else if len(e.Named) > 0 {
		factor = s.Set(e.Named[0].Value)
	}
	inner, sign := s.narrowed(2), operator("≈")
	a, b := atLeast(levelRange, inner.Set(e.Args[0])), atLeast(levelRange, inner.Set(e.Args[1]))
	near := Box{XML: sign.XML + b.XML, Width: sign.Width + b.Width}
	return s.chain(levelCompare, a, near, row(levelClause, keyword("within a factor of"), atLeast(levelRange, factor)))
}

// notation sets the built-ins that mathematics has signs for.
func (s Setter) notation(name string, arg syntax.Expr) (Box, bool) {
	inner := s.narrowed(3)
	if fence, ok := fences[name]; ok {
		return fenced(fence[0], inner.Set(arg), fence[1]), true
	}
	switch name {
	case "sqrt":
		x := inner.Set(arg)
		return Box{XML: "<msqrt>" + x.XML + "</msqrt>", Width: x.Width + 2, level: levelPower}, true
	case "cbrt":
		root := script("mroot", inner.Set(arg), token("mn", "", "3"))
		root.level = levelPower
		return root, true
	case "date":
		if text, ok := arg.(*syntax.String); ok {
			return token("mn", "", text.Value), true
		}
	case "sum":
		if terms, ok := arg.(*syntax.Comprehension); ok && len(terms.Loops) == 1 && terms.Loops[0].Filter == nil {
			return inner.summation(terms.Item, terms.Loops[0]), true
		}
	}
	return Box{}, false
}

func (s Setter) summation(item syntax.Expr, loop syntax.Loop) Box {
	relation, from, above := "∈", loop.List, row(levelAtom)
	if low, high, ok := syntax.AsRange(loop.List); ok {
		relation, from, above = "=", low, s.Set(high)
	}
	below := row(levelAtom, Symbol(loop.Name.Text), operator(relation), s.Set(from))
	sign := Box{XML: "<munderover><mo>∑</mo>" + below.XML + above.XML + "</munderover>", Width: max(3, below.Width*3/4)}
	return row(levelSum, sign, operand(levelProduct, s.narrowed(sign.Width).Set(item)))
}
