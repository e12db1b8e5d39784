package charts

import "github.com/blackboard-reports/blackboard/engine"

// Script is Model, with each expression put into the sheet's Script.
//
// Deprecated: use Model.
func (c *Chart) Script(colour func(*engine.Definition) int) []byte {
	return c.Model(colour, (*engine.Expr).ID)
}

// Script is Model, with each expression put into the sheet's Script.
//
// Deprecated: use Model.
func (t *Table) Script() []byte { return t.Model((*engine.Expr).ID) }
