package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/blackboard-reports/blackboard/internal/bundle"
)

func TestABasicScriptRunsInTheSmallerBundle(t *testing.T) {
	files := fstest.MapFS{"t.csv": {Data: []byte("name,cell\na,1\nb,2\n")}}
	tab := openRuntime(t, bundle.AllBuiltins)
	for text, basic := range map[string]bool{
		"-(x + 1 - x * 3 / 2) ^ 2":                     true,
		"not (x == 2 or x != 1) or x < 1 or x > 3":     true,
		"x <= 2 and x >= 2 and about(x, 3, 2)":         true,
		"round(x / 3) + floor(x / 3) + ceil(x / 3)":    true,
		"abs(x) + sqrt(x) + exp(x) + ln(x)":            true,
		"min(x, 1) + max(x, 1) + clamp(x, 3, 4)":       true,
		`known(rows[if x > 1 then "b" else "a"].cell)`: true,
		"solve(square == x, y = 0 .. 5)":               true,
		"argmin(square + x, y = 1 .. 5)":               false,
		"sin(x)":                                       false,
		"log10(x)":                                     false,
		"sum([x, 1])":                                  false,
		"max([x * k for k in [1, 2]])":                 false,
		"date(\"2020-01-01\") + x * 1 day":             false,
	} {
		p := openPage(t, files, "x = 2 @slider(0 .. 5)\ny = 1\nsquare = y * y\nrows = table(\"t.csv\")")
		e := p.expr(text)
		id := e.ID()
		script := p.Script()
		if p.IsBasic() != basic {
			t.Errorf("%s: IsBasic is %v", text, !basic)
		} else if basic {
			var got []reading
			tab.Eval(fmt.Sprintf("readAll(load(%s), {}, [%d])", script, id), &got)
			if want := readInGo(e); got[0].Text != want.Text || want.Cause != "" {
				t.Errorf("%s is %+v, want %+v", text, got[0], want)
			}
		}
	}
}

func TestAScriptHasOnlyTheFieldsThatItReads(t *testing.T) {
	files := fstest.MapFS{"t.csv": {Data: []byte("name,maker,note\na,Acme,first note\nb,Bolt,second note\n")}}
	const block = `x = 2 @slider(0 .. 5)
rows = table("t.csv")
picked = rows[if x > 1 then "b" else "a"]
maker = picked.maker
is_first = picked == rows[0]`
	for text, want := range map[string][2]bool{"picked.name": {}, "maker": {true, false}, "is_first": {true, true}} {
		p := openPage(t, files, block)
		p.expr(text).ID()
		script := p.Script()
		if got := [2]bool{strings.Contains(script, "Bolt"), strings.Contains(script, "second note")}; got != want {
			t.Errorf("%s: the script has the makers and the notes: %v, want %v", text, got, want)
		}
	}
}
