package eval

import (
	"cmp"
	"math"
	"slices"

	"github.com/blackboard-reports/blackboard/engine/internal/ir"
	"github.com/blackboard-reports/blackboard/engine/internal/value"
	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/internal/suggest"
)

const maxTextLength = 100_000

// A call is one use of a general built-in. None of its arguments is missing.
type call struct {
	*Machine
	node *ir.Node
	args []value.Value
}

func (c call) fail(format string, args ...any) value.Value {
	panic(c.failure(c.node.At, format, args...))
}

func (c call) list(length int) []value.Value { return c.newList(float64(length), &c.node.At) }

var general = map[string]func(call) value.Value{
	"len":     func(c call) value.Value { return value.Number(float64(len(c.args[0].Items()))) },
	"at":      func(c call) value.Value { return c.at(c.args[1].Num) },
	"first":   func(c call) value.Value { return c.at(0) },
	"last":    func(c call) value.Value { return c.at(float64(len(c.args[0].Items()) - 1)) },
	"same":    func(c call) value.Value { return c.same(c.args[0], c.args[1]) },
	"row":     call.row,
	"range":   call.steps,
	"slice":   call.slice,
	"reverse": call.reverse,
	"flatten": call.flatten,
	"sort":    call.sort,
	"dot":     call.dot,
	"join":    call.join,
	"about":   call.about,
	"clamp":   call.clamp,
}

func compileGeneral(n *ir.Node, args []code) code {
	if n.Name == "known" {
		return func(m *Machine) value.Value { return value.Bool(!args[0](m).IsMissing()) }
	}
	f := general[n.Name]
	if f == nil {
		f = aggregates[n.Name].call
	}
	return func(m *Machine) value.Value {
		start := m.push(args)
		values := m.stack[start:]
		m.stack = m.stack[:start]
		if i := slices.IndexFunc(values, value.Value.IsMissing); i >= 0 {
			return values[i]
		}
		result := f(call{m, n, values})
		if math.IsInf(result.Num, 0) || result.IsMissing() && result.IsScalar() {
			panic(m.failure(n.At, tooLarge))
		}
		return result
	}
}

func (c call) at(position float64) value.Value {
	items := c.args[0].Items()
	if len(items) == 0 {
		return c.fail("the list is empty")
	}
	index := floor(position)
	if !equal(index, position) || index < 0 || index >= float64(len(items)) {
		return c.fail("a position in this list is a whole number from 0 to %d", len(items)-1)
	}
	return items[int(index)]
}

func (c call) row() value.Value {
	rows, key, column := c.args[0].Items(), c.args[1].Text(), int(c.args[2].Num)
	c.spend(len(rows), &c.node.At)
	var found []value.Value
	var names []string
	for _, row := range rows {
		if row.IsMissing() || row.Items()[column].IsMissing() {
			continue
		}
		if name := row.Items()[column].Text(); name == key {
			found = append(found, row)
		} else if len(names) < 1000 {
			names = append(names, name)
		}
	}
	switch len(found) {
	case 0:
		f := c.failure(c.node.At, "no row is called \"%s\"", source.Brief(key))
		f.Hint = suggest.OneOf(key, names)
		panic(f)
	case 1:
		return found[0]
	}
	return c.fail("%d rows are called \"%s\"", len(found), source.Brief(key))
}

func (c call) steps() value.Value {
	low, high, step := c.args[0].Num, c.args[1].Num, c.args[2].Num
	if step == 0 {
		return c.fail("a step can't be zero")
	}
	count := max(0, floor((high-low)/step)+1)
	items := c.newList(count, &c.node.At)
	for i := range int(count) {
		items = append(items, value.Number(low+float64(float64(i)*step)))
	}
	return value.List(items)
}

// slice includes both ends, like a range, and ignores positions that the list doesn't have.
func (c call) slice() value.Value {
	items := c.args[0].Items()
	length := float64(len(items))
	from, to := min(max(0-floor(-c.args[1].Num), 0), length), min(max(floor(c.args[2].Num)+1, 0), length)
	return value.List(items[int(from):int(max(from, to))])
}

func (c call) reverse() value.Value {
	items := append(c.list(len(c.args[0].Items())), c.args[0].Items()...)
	slices.Reverse(items)
	return value.List(items)
}

func (c call) flatten() value.Value {
	lists, total := c.args[0].Items(), 0
	c.spend(len(lists), &c.node.At)
	for _, list := range lists {
		if list.IsMissing() {
			return list
		}
		total += len(list.Items())
	}
	items := c.list(total)
	for _, list := range lists {
		items = append(items, list.Items()...)
	}
	return value.List(items)
}

func (c call) sort() value.Value {
	items, keys := c.args[0].Items(), c.args[1].Items()
	c.spend(sortCost*len(keys), &c.node.At)
	order := make([]int, len(keys))
	for i, key := range keys {
		if key.IsMissing() {
			return key
		}
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(keys[i].Num, keys[j].Num), i-j) })
	sorted := c.list(len(items))
	for _, i := range order {
		sorted = append(sorted, items[i])
	}
	return value.List(sorted)
}

func (c call) dot() value.Value {
	xs, ys := c.args[0].Items(), c.args[1].Items()
	if len(xs) != len(ys) {
		return c.fail("dot needs lists of one length, but these have %d and %d items", len(xs), len(ys))
	}
	c.spend(len(xs), &c.node.At)
	total := 0.0
	for i, x := range xs {
		if x.IsMissing() {
			return x
		} else if ys[i].IsMissing() {
			return ys[i]
		}
		total += float64(x.Num * ys[i].Num) // the conversion stops a fused multiply-add, which browsers lack
	}
	return value.Number(total)
}

func (c call) same(a, b value.Value) value.Value {
	c.spend(1+len(a.Text())/64, &c.node.At)
	if a.IsMissing() {
		return a
	} else if b.IsMissing() {
		return b
	}
	if !equal(a.Num, b.Num) || a.Text() != b.Text() || len(a.Items()) != len(b.Items()) {
		return value.Bool(false)
	}
	for i, item := range a.Items() {
		if result := c.same(item, b.Items()[i]); result.Num != 1 {
			return result
		}
	}
	return value.Bool(true)
}

func (c call) join() value.Value {
	text := c.args[0].Text() + c.args[1].Text()
	if c.spend(len(text), &c.node.At); len(text) > maxTextLength {
		return c.fail("this text is over the limit of %d characters", maxTextLength)
	}
	return value.Text(text)
}

func (c call) about() value.Value {
	a, b, factor := c.args[0].Num, c.args[1].Num, c.args[2].Num
	if factor < 1 {
		return c.fail("a factor must be at least 1")
	}
	return value.Bool(atMost(min(b/factor, b*factor), a) && atMost(a, max(b/factor, b*factor)))
}

func (c call) clamp() value.Value {
	x, low, high := c.args[0].Num, c.args[1].Num, c.args[2].Num
	if !atMost(low, high) {
		return c.fail("a range must run from low to high")
	}
	return value.Number(min(max(x, low), high))
}
