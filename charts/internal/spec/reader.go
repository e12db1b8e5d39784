package spec

import (
	"regexp"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/conf"
	"github.com/blackboard-reports/blackboard/internal/phrase"
	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/internal/suggest"
)

// A reader compiles one block. It goes on after a mistake, to find the others.
type reader struct {
	Exports
	sheet  *engine.Sheet
	report *source.Report
	exprs  []*engine.Expr
	failed bool
}

func (r *reader) errorf(at source.Span, format string, args ...any) source.Entry {
	r.failed = true
	return r.report.Errorf(at, format, args...)
}

func (r *reader) require(n *conf.Node, keys ...string) {
	if n.IsTable() && !n.Require(keys...) {
		r.failed = true
	}
}

func (r *reader) keep(e *engine.Expr, at source.Span) *Formula {
	if e == nil {
		r.failed = true
		return nil
	}
	r.exprs = append(r.exprs, e)
	f := &Formula{Expr: e.Terse(), At: at}
	r.formulas = append(r.formulas, f)
	return f
}

func (r *reader) formula(text engine.Text, params ...engine.Param) *Formula {
	return r.keep(r.sheet.Compile(text, params...), text.Whole())
}

func (r *reader) optional(n *conf.Node, params ...engine.Param) *Formula {
	if n == nil {
		return nil
	}
	return r.formula(n.Text(), params...)
}

// made compiles an expression that the author implied rather than wrote.
func (r *reader) made(at source.Span, text string, params ...engine.Param) *Formula {
	return r.keep(r.sheet.Compile(at.Reading(text), params...), at)
}

func (r *reader) span(n *conf.Node) (low, high *Formula) {
	from, to := r.sheet.CompileRange(n.Text())
	return r.keep(from, n.At), r.keep(to, n.At)
}

func (r *reader) phrase(n *conf.Node) phrase.Phrase {
	if n == nil {
		return nil
	}
	p := phrase.Compile(r.sheet, n.Text(), r.report)
	r.exprs = append(r.exprs, p.Exprs()...)
	p = append(phrase.Plain(""), p...) // an empty label is still a label
	r.phrases = append(r.phrases, p)
	return p
}

// label is the author's, else that of the definition that f names, else f as it was written.
func (r *reader) label(n *conf.Node, f *Formula, written string) phrase.Phrase {
	if n != nil {
		return r.phrase(n)
	}
	if f != nil && f.Definition() != nil {
		return phrase.Plain(Title(f.Definition()))
	}
	written, _, _ = strings.Cut(written, "->")
	return phrase.Plain(strings.ReplaceAll(strings.TrimSpace(written), "_", " "))
}

// Title is what a definition is called on a chart.
func Title(d *engine.Definition) string {
	if d.Label != "" {
		return d.Label
	}
	return strings.ReplaceAll(d.Name, "_", " ")
}

var (
	lastWord  = regexp.MustCompile(`^(.*)( [^ \d]+)$`)
	scaleWord = regexp.MustCompile(`llion$|thousand$`)
)

// Interval writes two values, giving a unit that they share only once: 5 to 60 tokens.
func Interval(format *engine.Format, low, high float64) string {
	from, to := format.Text(engine.Number(low)), format.Text(engine.Number(high))
	if parts := lastWord.FindStringSubmatch(from); parts != nil && strings.HasSuffix(to, parts[2]) && !scaleWord.MatchString(to) {
		from = parts[1]
	}
	return from + " to " + to
}

// subject returns the `of` of a table, or the node itself if it is just that text.
func subject(n *conf.Node) *conf.Node {
	if n.IsTable() {
		return n.Get("of")
	}
	return n
}

// shown appends a node's unit and format options to an expression, as an author could have.
func shown(text engine.Text, n *conf.Node) engine.Text {
	pieces := []engine.Text{text}
	if unit := n.Get("unit"); unit != nil {
		pieces = append(pieces, unit.At.Reading(" -> "), unit.Text())
	}
	for _, key := range []string{"digits", "decimals", "style"} {
		if option := n.Get(key); option != nil {
			value := option.Text()
			if key == "style" {
				value = option.At.Reading(`"` + value.Value + `"`)
			}
			pieces = append(pieces, option.KeyAt.Reading(", "+key+" = "), value)
		}
	}
	return source.Join(pieces...)
}

// rows compiles a list of records, and returns the parameter that makes their fields into names.
func (r *reader) rows(n *conf.Node) (*Formula, engine.Param) {
	f := r.formula(n.Text())
	if f == nil {
		return nil, engine.Param{}
	}
	if t := f.Type(); t.Kind() != engine.KindList || t.Item().Kind() != engine.KindRecord {
		r.errorf(n.At, "`data` must be a list of records, but this is %s", t).Hint("write `table(\"file.csv\")` or `[{x: i, y: i^2} for i in 1 .. 5]`")
		return nil, engine.Param{}
	}
	return f, engine.Param{Type: f.Type().Item()}
}

// needs lists the definitions that the block depends on.
func (r *reader) needs() []*engine.Definition {
	var needs []*engine.Definition
	seen := map[*engine.Definition]bool{}
	for _, e := range r.exprs {
		for _, d := range e.Needs() {
			if !seen[d] {
				seen[d], needs = true, append(needs, d)
			}
		}
	}
	return needs
}

// controls returns the inputs that the author lists, else all that the block depends on.
// It also reports whether there are any of the latter.
func (r *reader) controls(n *conf.Node) (controls []*engine.Definition, varies bool) {
	var needed []*engine.Definition
	for _, e := range r.exprs {
		for _, input := range e.Inputs() {
			if !slices.Contains(needed, input) {
				needed = append(needed, input)
			}
		}
	}
	if n == nil {
		return needed, needed != nil
	}
	var names []string
	for _, d := range r.sheet.Definitions() {
		if d.Slider != nil || d.Choice != nil {
			names = append(names, d.Name)
		}
	}
	for _, item := range n.Items() {
		switch d := r.sheet.Definition(item.String()); {
		case d != nil && slices.Contains(names, d.Name):
			controls = append(controls, d)
		case d == nil || !d.HasBadInput():
			r.errorf(item.At, "`%s` has no `@slider` or `@choice`", source.Brief(item.String())).Hint(suggest.OneOf(item.String(), names))
		}
	}
	return controls, needed != nil
}
