package source

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"
)

func TestReadGivesTheSameTextHoweverItWasSaved(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8": "aé\nb", "BOM": "\uFEFFaé\nb", "CRLF": "aé\r\nb", "CR": "aé\rb", "Windows-1252": "a\xe9\nb",
		"UTF-16": "\xff\xfea\x00\xe9\x00\r\x00\n\x00b\x00", "big-endian": "\xfe\xff\x00a\x00\xe9\x00\n\x00b", "unmarked": "a\x00\xe9\x00\n\x00b\x00",
	} {
		var report Report
		file, err := Read(fstest.MapFS{"f": {Data: []byte(data)}}, "f", &report)
		if err != nil || file.Content != "aé\nb" || (len(report.Problems()) == 1) != (name == "Windows-1252") {
			t.Errorf("%s gives %+v, %v, %v", name, file, err, report.Problems())
		}
	}
	if _, err := Read(fstest.MapFS{"f": {Data: []byte("\x89PNG\x00\x00")}}, "f", new(Report)); err == nil {
		t.Error("an image is read as text")
	}
}

func TestResolve(t *testing.T) {
	for target, want := range map[string]string{"b.csv": "ep/b.csv", `..\data\b.csv`: "data/b.csv", "/b.csv": "b.csv", "../../b.csv": "", "/../b.csv": ""} {
		if got, inside := Resolve("ep/a.md", target); inside != (want != "") || inside && got != want {
			t.Errorf("%s is %s (inside: %v), want %q", target, got, inside, want)
		}
	}
}

func TestJoinedTextKeepsItsPlaces(t *testing.T) {
	whole := NewFile("f", "> one\n> twö three\n").Text()
	quoted := Join(whole.Slice(2, 6), whole.Slice(8, len(whole.Value)))
	start := strings.Index(quoted.Value, "three")
	if at := quoted.Slice(2, len(quoted.Value)).Span(start-2, start+3); at.String() != "three" || Place(at).String() != "f:2:7" {
		t.Errorf("%q is at %s", at, Place(at))
	}
}

func TestProblemLayout(t *testing.T) {
	long := strings.Repeat("x", 500)
	for _, c := range []struct{ line, excerpt, caret string }{
		{"a = oops + 1", "a = oops + 1", "    ^^^^"},
		{"批量 = oops", "批量 = oops", "       ^^^^"},
		{"\t\x1b[2J oops", "  [2J oops", "      ^^^^"},
		{long + "oops" + long, "…" + long[:80] + "oops" + long[:75] + "…", strings.Repeat(" ", 81) + "^^^^"},
	} {
		var report Report
		text := NewFile("f", "\n"+c.line+"\nnext").Text()
		start := strings.Index(text.Value, "oops")
		report.Errorf(text.Span(start, start+4), "cause").Notef("note").Hint("fix")
		_, got, _ := strings.Cut(report.Problems()[0].String(), ": error: ")
		if want := "cause\n   2 | " + c.excerpt + "\n     | " + c.caret + "\n     = note\n     = hint: fix\n"; got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestReportListsEachProblemOnceAndInOrder(t *testing.T) {
	var report Report
	text := NewFile("f", "ab").Text()
	for range 2 * maxPerFile {
		report.Warnf(text.Span(1, 2), "second")
		report.Warnf(text.Span(0, 1), "first")
	}
	if problems := report.Problems(); len(problems) != 2 || problems[0].Message != "first" || report.Failed() {
		t.Errorf("got %v", problems)
	}
}

func TestAFloodOfWarningsHidesNoError(t *testing.T) {
	var report Report
	at := Start("f")
	for i := range 2 * maxPerFile {
		report.Warnf(at, "doubt %d", i)
	}
	if report.Errorf(at, "mistake"); len(report.Problems()) != maxPerFile+2 || !report.Failed() {
		t.Errorf("%d problems; failed: %v", len(report.Problems()), report.Failed())
	}
}

func TestAProblemsPlacesMoveWithItsFiles(t *testing.T) {
	page, other := NewFile("a.md", "é wats\nx").Text(), NewFile("b, c.calc", "\nwatt").Text()
	var report Report
	report.Errorf(page.Span(3, 9), "wrong").Notef("plain").Notef("see %s, first", Place(other.Span(1, 5))).Suggest("wats", []string{"watt"})
	original := report.Problems()[0]
	got, _ := json.Marshal(original.WithPaths(func(name string) string { return "site/" + name }))
	const want = `{"severity":"error","path":"site/a.md","line":1,"column":3,"message":"wrong","excerpt":"é wats","caret":"  ^^^^",` +
		`"notes":["plain","see site/b, c.calc:2:1, first"],"hint":"did you mean ` + "`watt`" + `?","end_line":2,"end_column":2,` +
		`"related":[{"path":"site/b, c.calc","line":2,"column":1,"end_line":2,"end_column":5,"note":1}],` +
		`"edit":{"path":"site/a.md","line":1,"column":3,"end_line":1,"end_column":7,"text":"watt"}}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if original.Edit.Path != "a.md" || original.Related[0].Path != "b, c.calc" || original.Notes[1] != "see b, c.calc:2:1, first" {
		t.Errorf("the original became %+v", original)
	}
}
