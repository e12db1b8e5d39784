// Package csvtable reads a CSV file into typed columns.
//
// A file as a spreadsheet saves it, in any delimiter and number format, gives the same table as
// the clean file. Where it can be read in two ways, the package reports the place, as an error or as a
// warning that says which way it took.
package csvtable

import (
	"slices"

	"github.com/blackboard-reports/blackboard/engine/internal/units"
	"github.com/blackboard-reports/blackboard/internal/source"
)

// A Kind is what the cells of a column hold.
type Kind int

// The kinds of column. One that has no values is Number, unless its header says otherwise.
const (
	Number Kind = iota
	Text
	Date
	Bool
)

// A Table has at least one column and one row.
type Table struct {
	Columns []Column
	Rows    int
}

// A Column is a header and one cell for each row.
type Column struct {
	Name      string // the title as a calc identifier
	Title     string // the header as written, without its unit
	At        source.Span
	Unit      source.Text // the header's unit in the language's spelling; empty without one, and for [text] and [date]
	Kind      Kind
	MonthOnly bool // some date has no day
	Percent   bool // it has no unit, and its cells are percentages
	Width     int  // its whole numbers are padded with zeros to this many digits; 0 if they aren't
	Cells     []Cell
}

// A Cell holds its value in the field that its column's kind selects.
type Cell struct {
	At      source.Span
	Missing bool
	Text    string  // as written, trimmed
	Digits  string  // Number: a decimal literal such as -1234.5 or 1e-9, finite as a float64
	Seconds float64 // Date: Unix time
	True    bool    // Bool
}

// Options are what the author says of a file.
type Options struct {
	Totals Totals
}

// maxErrors keeps a file that is wrong throughout from flooding the terminal.
const maxErrors = 10

type parser struct {
	file      *source.File
	options   Options
	report    *source.Report
	units     *units.Table
	delimiter byte
	errors    int
	blamed    map[int]bool // rows with a reported cell, since one stray row upsets many columns
}

// Parse reads a table. It returns nil if it reported an error.
func Parse(file *source.File, options Options, known *units.Table, report *source.Report) *Table {
	p := &parser{file: file, options: options, report: report, units: known, blamed: map[int]bool{}}
	sheet := p.readSheet()
	if p.errors > 0 {
		return nil
	}
	columns := p.readHeader(sheet)
	if p.errors > 0 {
		return nil
	}
	p.readValues(columns)
	if p.errors > 0 {
		return nil
	}
	table := &Table{Rows: len(sheet.rows)}
	for _, c := range columns {
		table.Columns = append(table.Columns, c.Column)
	}
	hasValues := slices.ContainsFunc(table.Columns, func(c Column) bool {
		return c.Kind != Text && slices.ContainsFunc(c.Cells, func(cell Cell) bool { return !cell.Missing })
	})
	p.doubtTitles(sheet, hasValues)
	if !hasValues {
		p.warnOfCommentedHeader(sheet)
	}
	return table
}

func (p *parser) errorf(at source.Span, format string, args ...any) source.Entry {
	report := p.report
	if p.errors++; p.errors > maxErrors {
		report = new(source.Report)
	}
	return report.Errorf(at, format, args...)
}
