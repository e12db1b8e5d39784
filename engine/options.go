package engine

import (
	"github.com/blackboard-reports/blackboard/engine/internal/ir"
	"github.com/blackboard-reports/blackboard/engine/internal/value"
)

// Options returns the options of the definition's Choice as a list.
func (d *Definition) Options() *Expr {
	list := &ir.Node{Op: ir.OpConst, Type: ir.ListOf(d.def.Type()), At: d.global.Name.At, Value: value.List(d.Choice.Options)}
	return &Expr{sheet: d.sheet, fn: &ir.Func{Body: list}}
}
