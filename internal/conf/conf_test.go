package conf

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// parse reads a file as a build does. The name "toml" or "yaml" gives its language.
func parse(t *testing.T, name, content string) (*Node, *source.Report) {
	t.Helper()
	report := &source.Report{}
	file, err := source.Read(fstest.MapFS{name: {Data: []byte(content)}}, name, report)
	if err != nil {
		t.Fatal(err)
	}
	if name == "yaml" {
		return YAML(file.Text(), report), report
	}
	return TOML(file.Text(), report), report
}

func problems(report *source.Report) string {
	var lines []string
	for _, p := range report.Problems() {
		lines = append(lines, fmt.Sprintf("%d:%d %s: %s | %s", p.Line, p.Column, p.Severity, p.Message, p.Hint))
	}
	return strings.Join(lines, "\n")
}

// saved lists the ways in which editors write the same text.
func saved(t *testing.T, text string) []string {
	t.Helper()
	windows := strings.ReplaceAll(text+"\n", "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	if err != nil {
		t.Fatal(err)
	}
	return []string{text, text + "\n", windows, "\uFEFF" + windows, wide}
}

func TestValues(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"toml", "# nothing", `{}`},
		{"toml", "a = 1 # one\nb.c = 'x'\n[d]\n\"e f\" = true", `{"a":1,"b":{"c":"x"},"d":{"e f":true}}`},
		{"toml", "[[m]]\nn = 1\n[m.o]\np = 2\n[[m]]\nn = 3", `{"m":[{"n":1,"o":{"p":2}},{"n":3}]}`},
		{"toml", "s = [\n  { of = 'a', x = [1, 2] }, # first\n  \"b\",\n]", `{"s":[{"of":"a","x":[1,2]},"b"]}`},
		{"toml", "v = 1.10\nw = '2'\nd = 2026-04-29 10:00:00\nn = nan", `{"d":"2026-04-29 10:00:00","n":"nan","v":"1.10","w":"2"}`},
		{"toml", `a = "\"\u00e9\\rho"` + "\n" + `b = '\rho'`, `{"a":"\"é\\rho","b":"\\rho"}`},
		{"toml", "a = \"\"\"\none \\\n   two\n\"three\"\"\"\"", `{"a":"one two\n\"three\""}`},
		{"toml", `a = "5$\nThen $6\nNow"`, `{"a":"5$\nThen $6\nNow"}`},
		{"toml", "a = '" + strings.Repeat("[0..1)", 200) + "'", `{"a":"` + strings.Repeat("[0..1)", 200) + `"}`},
		{"toml", "a\u00a0=\u00a0“It’s “big”, really”\u00a0# why\nb = \"“kept”\u00a0\"", "{\"a\":\"It’s “big”, really\",\"b\":\"“kept”\u00a0\"}"},
		{"toml", "a = [“x”, ‘it’s’]\nb = { c = “y”, d = “z” }", `{"a":["x","it’s"],"b":{"c":"y","d":"z"}}`},
		{"yaml", "# nothing", `{}`},
		{"yaml", "a: 1984\nb: '1984'\nc: 007\nd: no\ne: true", `{"a":1984,"b":"1984","c":"007","d":"no","e":true}`},
		{"yaml", "a:\nb: ~\nc: null\nd: '~'\ne: Null", `{"d":"~","e":"Null"}`},
		{"yaml", "a: &x [p, q]\nb: *x\nc:\n  - d: e", `{"a":["p","q"],"b":["p","q"],"c":[{"d":"e"}]}`},
		{"yaml", "a: >-\n  one\n  two\nb: 'it''s \\rho'\nc: \"\\\\rho\\n\"", `{"a":"one two","b":"it's \\rho","c":"\\rho\n"}`},
	} {
		for _, content := range saved(t, c.text) {
			root, report := parse(t, c.name, content)
			if got, err := json.Marshal(root.Data()); string(got) != c.want || err != nil || problems(report) != "" {
				t.Errorf("%q\ngot  %s\nwant %s\n%s", content, got, c.want, problems(report))
			}
		}
	}
}

// Each document holds one ‸ in the value of k.
func TestPlacesInsideStrings(t *testing.T) {
	for _, c := range []struct{ name, text string }{
		{"toml", `k = "é + ‸"`},
		{"toml", `k = "\"a\" \u00e9\U0001F600\t\\ ‸"`},
		{"toml", "k = '''\nfirst\n  \\second ‸'''"},
		{"toml", "a = 1\nk = \"\"\"\none \\\n\n   two\\n\"\" ‸\"\"\""},
		{"toml", "k\u00a0= “a ‸”"},
		{"yaml", "é: 1\nk: größe ‸"},
		{"yaml", "{é: ü, k: ‸}"},
		{"yaml", "k: 'it''s ‸'"},
		{"yaml", `k: "\"a\" \u00e9\\ ‸"`},
		{"yaml", "k: \"one \\\n  two\n  ‸\""},
		{"yaml", "k: one\n  two ‸"},
		{"yaml", "k: | # one\n  one\n\n    two ‸"},
		{"yaml", "k: >-\n  one\n  two\n\n  three ‸"},
		{"yaml", "a: &x b ‸\nk: *x"},
		{"yaml", "a: \"b\u2028c\"\nk: ‸"},
	} {
		for _, content := range saved(t, c.text) {
			root, report := parse(t, c.name, content)
			text := root.Get("k").Text()
			if at := strings.Index(text.Value, "‸"); at < 0 || text.Span(at, at+len("‸")).String() != "‸" {
				t.Errorf("%q: the mark in %q is misplaced\n%s", content, text.Value, problems(report))
			}
		}
	}
}

func TestMistakes(t *testing.T) {
	aliases := "a0: &a0 x"
	for i := range 12 {
		aliases += fmt.Sprintf("\na%d: &a%[1]d [%s]", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	for _, c := range []struct{ name, text, start, part string }{
		{"toml", "a = 1\nx = B", "2:5 error", "goes in quotes"},
		{"toml", "a = 1\ntitle: Hello", "2:6 error", "this is TOML"},
		{"toml", "a = 1\n\na = 2", "3:1 error", "already"},
		{"toml", "a = 1\nb = \"open\nc = 2", "2:", "newline"},
		{"toml", "a = 1\nb = “open", "2:5 error", "straight quotes"},
		{"toml", `é = 1`, "1:1 error", "not valid TOML"},
		{"toml", `s = "é \rho"`, "1:8 error", "single quotes"},
		{"toml", `s = "$\top$"`, "1:7 error", "single quotes"},
		{"toml", `s = "\sigma"`, "1:", "single quotes"},
		{"toml", `s = "C:\Users\me"`, "1:", "single quotes"},
		{"toml", "a = " + strings.Repeat(`["]",`, 100), "1:165 error", "limit of 32"},
		{"toml", strings.Repeat(`",".`, 100) + "a = 1", "1:132 error", "limit of 32"},
		{"toml", strings.Repeat("# padding\n", 30_000), "1:1 error", "limit of 256 KB"},
		{"yaml", "a: 1\ntitle: Cost: a study", "2:1 error", "in quotes"},
		{"yaml", "a:\n\t- b", "2:1 error", "not tabs"},
		{"yaml", "a: 1\nb: 2\n- c", "3:1 error", "not valid YAML"},
		{"yaml", "a: 1\nb: 2\ntitle: \"Cost\" of a token\nc: 3", "3:1 error", "in quotes"},
		{"yaml", "a: 1\nb: 2\nc: [d, e\nf: 3", "3:1 error", "not valid YAML"},
		{"yaml", "a: 1\nb: *bold*\nc: 3", "2:1 error", "in quotes"},
		{"yaml", "a: 1\nb: *bold\nc: 3", "2:1 error", "in quotes"},
		{"yaml", "title = \"x\"", "1:1 error", "+++"},
		{"yaml", "title:x", "1:1 error", "space after the colon"},
		{"yaml", "a: 1\na: 2", "2:1 error", "set twice"},
		{"yaml", `s: "a \rho"`, "1:7 error", "single quotes"},
		{"yaml", `s: "a \times b"`, "1:7 error", "single quotes"},
		{"yaml", `s: "\alpha"`, "1:5 error", "single quotes"},
		{"yaml", `s: "\sigma"`, "1:1 error", "single quotes"},
		{"yaml", "title: Episode #12", "1:8 warning", "is a comment"},
		{"yaml", aliases, "1:1 error", "over the limit"},
		{"yaml", "a: &a [*a]", "1:1 error", "over the limit"},
	} {
		for _, content := range saved(t, c.text)[1:] {
			_, report := parse(t, c.name, content)
			if got := problems(report); !strings.HasPrefix(got, c.start) || !strings.Contains(got, c.part) || strings.Contains(got, "\n") {
				t.Errorf("%.60q\ngot  %s\nwant %s … %s", content, got, c.start, c.part)
				break
			}
		}
	}
}

func TestDates(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2026-04-29T00:00:00Z": {"2026-04-29", `"2026-04-29"`, `"2026/4/29"`, `"29 April 2026"`, `"Apr 29, 2026"`},
		"2026-04-29T08:30:00Z": {
			"2026-04-29T08:30:00Z", "2026-04-29 08:30:00", "2026-04-29T10:30:00+02:00", "2026-04-29t08:30:00.000z", `"2026-04-29 08:30"`,
			`"2026-04-29 10:30:00 +0200"`, `"2026-04-29T10:30:00+0200"`, `"2026-04-29 10:30 +02:00"`, `"2026-04-29 08:30:00 +0000 UTC"`,
		},
	} {
		for _, spelling := range spellings {
			for name, key := range map[string]string{"toml": "d = ", "yaml": "d: "} {
				root, report := parse(t, name, key+spelling)
				if got := root.Get("d").Time().UTC().Format(time.RFC3339Nano); got != want {
					t.Errorf("%s%s is %s\n%s", key, spelling, got, problems(report))
				}
			}
		}
	}
}

func TestReadingValues(t *testing.T) {
	root, report := parse(t, "yaml", "title: 1984\ndraft: Yes\nsize: 1_000\ntags: one\nscale: log")
	got := fmt.Sprint(root.Get("title").String(), root.Get("draft").Bool(false), root.Get("size").Int(0, 1, 1000), root.Get("tags").Strings(),
		root.Get("scale").OneOf("linear", "log"))
	if want := "1984true 1000 [one]log"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	absent := root.Get("no").Get("such")
	if absent.String() != "" || !absent.Bool(true) || absent.Int(7, 0, 9) != 7 || absent.OneOf("a", "b") != "a" ||
		absent.Items() != nil || absent.Entries() != nil || !absent.Time().IsZero() || !absent.Require() {
		t.Error("an absent value doesn't give the default")
	}
	if problems(report) != "" {
		t.Error(problems(report))
	}
}

func TestWrongShapes(t *testing.T) {
	root, report := parse(t, "toml", "a = [1]\nb = 'maybe'\nc = 11\nd = '04/05/2026'\ne = 'lgo'\nf = 1\ntitel = 'x'")
	root.Get("a").Text()
	root.Get("b").Bool(false)
	root.Get("c").Int(0, 1, 10)
	root.Get("d").Time()
	root.Get("e").OneOf("linear", "log")
	root.Get("f").Entries()
	root.Expect("a", "b", "c", "d", "e", "f", "title")
	lines := strings.Split(problems(report), "\n")
	for i, want := range []string{"must be text", "true or false", "10", "must be a date", "`log`", "must be a table", "`title`"} {
		if i >= len(lines) || !strings.HasPrefix(lines[i], fmt.Sprint(i+1, ":")) || !strings.Contains(lines[i], want) {
			t.Fatalf("line %d lacks %q:\n%s", i+1, want, problems(report))
		}
	}
	if root.Require("a") {
		t.Error("Require accepts unknown keys")
	}
}

func TestAnEditMendsAKeyOrAValue(t *testing.T) {
	read := func(line string) []source.Problem {
		var report source.Report
		n := TOML(source.NewFile("a.toml", line).Text(), &report)
		n.Require("scale")
		n.Get("scale").OneOf("linear", "log")
		return report.Problems()
	}
	for _, line := range []string{`scael = "log"`, `"scael" = "log"`, `scale = "lgo"`, `scale = 'liner'`} {
		edit := read(line)[0].Edit
		if mended := line[:edit.Column-1] + edit.Text + line[edit.EndColumn-1:]; len(read(mended)) > 0 {
			t.Errorf("%s became %s, which has %v", line, mended, read(mended))
		}
	}
}
