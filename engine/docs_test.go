package engine_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/blackboard-reports/blackboard/engine/internal/builtin"
)

func TestLanguageReference(t *testing.T) {
	content, err := os.ReadFile("../docs/language.md")
	if err != nil {
		t.Fatal(err)
	}
	find := func(pattern, text string) [][]string {
		matches := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
		if matches == nil {
			t.Fatalf("nothing matches %s", pattern)
		}
		return matches
	}
	expect := func(p page, text, want string) {
		e := p.expr(text)
		if v, _ := e.Value(); e.Format().Text(v) != want {
			t.Errorf("%s shows as %s, but the reference says %s", text, e.Format().Text(v), want)
		}
	}
	doc := string(content)
	files := fstest.MapFS{"chips.csv": {Data: []byte(find("(?s)```csv\n(.*?)```", doc)[0][1])}}
	for _, fence := range find("(?s)```calc\n(.*?)```", doc) {
		p := openPage(t, files, fence[1])
		for _, d := range p.Definitions() {
			if want, ok := strings.CutPrefix(d.Label, "⇒ "); ok {
				expect(p, d.Name, want)
			}
		}
		if problems := p.report.Problems(); len(problems) > 0 {
			t.Error(problems)
		}
	}

	section := func(title string) string { return find("(?s)\n## "+title+"\n(.*?)(\n##|$)", doc)[0][1] }
	blank := openPage(t, nil, "")
	for _, row := range find("\n\\| `(.*?)` \\| (.*?) \\|", section("How numbers are shown")) {
		expect(blank, row[1], row[2])
	}
	for _, unit := range find("`([\\pL%]+)`", find(`(?s)\| Kind \|.*?\n\n`, section("Units"))[0][0]) {
		blank.expr("1 " + unit[1])
	}
	for _, name := range builtin.Names() {
		find("`"+name+"[`(]", section("Built-ins"))
	}
}
