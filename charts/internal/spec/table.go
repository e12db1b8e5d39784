package spec

import (
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/conf"
	"github.com/blackboard-reports/blackboard/internal/phrase"
	"github.com/blackboard-reports/blackboard/internal/source"
)

// ReadTable compiles a table block. It returns nil after an error.
func ReadTable(sheet *engine.Sheet, block *conf.Node, report *source.Report) *Table {
	r, t := &reader{sheet: sheet, report: report}, &Table{}
	r.require(block, "id", "title", "caption", "controls", "rows", "data", "columns")
	rows, data, columns := block.Get("rows"), block.Get("data"), block.Get("columns").Items()
	add := func(f *Formula, label phrase.Phrase) {
		if f != nil {
			t.Columns, t.Labels = append(t.Columns, f), append(t.Labels, label)
		}
	}
	var param engine.Param
	switch {
	case (rows == nil) == (data == nil):
		r.errorf(block.At, "a table needs either `rows` or `data`").Hint("write `rows = { of = \"B\", values = \"[1, 10]\" }` or `data = \"chips\"`")
		return nil
	case data != nil:
		if t.Rows, param = r.rows(data); t.Rows == nil {
			return nil
		}
		for _, field := range param.Type.Fields() {
			if columns == nil {
				add(r.made(data.At, field, param), r.label(nil, nil, field))
			}
		}
	default:
		if t.Axis = r.axis(rows, block.At); !r.vary(t.Axis, rows, "rows") {
			return nil
		}
		if !t.Axis.IsDiscrete() {
			r.errorf(rows.At, "a table's rows need `values` or a `step`")
		}
		param = t.Axis.param
		add(r.formula(shown(t.Axis.of, rows), param), t.Axis.Label)
	}
	for _, n := range columns {
		r.require(n, "of", "label", "unit", "digits", "decimals", "style")
		if subject(n) == nil {
			r.errorf(n.At, "this column needs `of`, the expression to show")
			continue
		}
		f := r.formula(shown(subject(n).Text(), n), param)
		add(f, r.label(n.Get("label"), f, subject(n).String()))
	}
	// A table has controls only on request, since it usually follows a chart that has them.
	if t.Controls, t.Varies = r.controls(block.Get("controls")); block.Get("controls") == nil {
		t.Controls = nil
	}
	if r.failed {
		return nil
	}
	t.Needs, t.Exports = r.needs(), r.Exports
	return t
}
