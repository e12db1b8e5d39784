package sample

import (
	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/source"
)

// Table returns the text of each cell, row by row. It reports false after an error.
func Table(sheet *engine.Sheet, t *spec.Table, report *source.Report) ([][]string, bool) {
	s := &sampler{sheet: sheet, report: report}
	var rows []engine.Value
	if t.Rows != nil {
		rows = s.list(t.Rows)
	} else if axis := s.axis(t.Axis); !s.failed {
		rows = s.points(t.Axis, axis, 0)
	}
	cells := make([][]string, len(rows))
	for _, column := range t.Columns {
		p := &probe{sampler: s, series: &spec.Series{Of: column}}
		for i, row := range rows {
			v := p.value(column, row)
			p.defined, cells[i] = p.defined || !v.IsMissing(), append(cells[i], column.Format().Text(v))
		}
		if p.cause != nil {
			p.explainGaps()
		}
	}
	return cells, !s.failed
}
