package eval

import (
	"github.com/blackboard-reports/blackboard/engine/internal/ir"
	"github.com/blackboard-reports/blackboard/engine/internal/value"
)

// MayDraw reports whether a node is quantile or chance, or a what-if, which may lead to one.
func MayDraw(n *ir.Node) bool {
	return n.Op == ir.OpWhatIf || n.IsBuiltin() && n.Args[0].Op == ir.OpDraws
}

// IsSteady reports whether a node takes draws of its own, and is the same in every draw around it.
// Computing it in each would square the work of chance(x > quantile(x, 90%)).
func (m *Machine) IsSteady(n *ir.Node) bool {
	return m.drawn != nil && n.IsClosed() && n.Reads().Meets(m.drawn) && !n.DrawnReads().Meets(m.drawn)
}

// onceForAllDraws keeps a steady node's value in the world that the draws were taken in.
func onceForAllDraws(n *ir.Node, run code) code {
	var steady, decided bool
	return func(m *Machine) value.Value {
		if !m.world.plan.drawn {
			return run(m)
		}
		if !decided {
			steady, decided = m.IsSteady(n), true
		}
		if !steady {
			return run(m)
		}
		outer := m.world.parent
		v, known := outer.steady[n]
		if !known {
			v = run(m)
			if outer.steady == nil {
				outer.steady = map[*ir.Node]value.Value{}
			}
			outer.steady[n] = v
		}
		return v
	}
}
