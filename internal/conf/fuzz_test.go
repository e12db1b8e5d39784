package conf

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// FuzzParse checks that any text gives a tree or an error, that places lie inside the file,
// and that our walk through TOML finds the keys and strings that the library does.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"a = 1 # c\nb.'c' = \"x\\ty\\u00e9\"\n[[d]]\ne = [1, { f = '''\ng''' }]\n[d.h]\ni = 2026-04-29 10:00:00\n",
		"a = \"\"\"\none \\\n two\"\"\"\"\nb = { c = 1,\n d = [[], ['x']], }",
		"a\u00a0= “b”\nc = [‘d’]",
		"a: &x [b, {c: \"d\\n\\x41\"}]\ne: *x\nf: >-\n  g\n\n  h\ni:\n  - 'j''k' #l\n? [m]\n: !!str n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if !utf8.ValidString(content) || strings.ContainsAny(content, "\r\x00") || strings.HasPrefix(content, "\uFEFF") {
			t.Skip("reading a file never gives this")
		}
		text := source.NewFile("f", content).Text()
		for _, parse := range []func(source.Text, *source.Report) *Node{TOML, YAML} {
			var report source.Report
			root := parse(text, &report)
			if root == nil && !report.Failed() {
				t.Fatal("no tree and no error")
			}
			checkPlaces(t, root, len(content))
		}
		var report source.Report
		var want map[string]any
		if root := TOML(text, &report); !report.Failed() {
			if _, err := toml.Decode(content, &want); err == nil && !agrees(root, reflect.ValueOf(want)) {
				t.Fatalf("got %#v, want %#v", root.Data(), want)
			}
		}
	})
}

func checkPlaces(t *testing.T, n *Node, size int) {
	if n == nil {
		return
	}
	for _, at := range []source.Span{n.At, n.KeyAt, n.Text().Whole()} {
		if at.Start < 0 || at.End < at.Start || at.End > size {
			t.Fatalf("%q is at %d to %d of %d", n.Key, at.Start, at.End, size)
		}
	}
	for _, child := range n.children {
		checkPlaces(t, child, size)
	}
}

func agrees(n *Node, want reflect.Value) bool {
	if want.Kind() == reflect.Interface {
		want = want.Elem()
	}
	switch {
	case n == nil:
		return false
	case want.Kind() == reflect.Map:
		for key, value := range want.Seq2() {
			if !agrees(n.Get(key.String()), value) {
				return false
			}
		}
		return n.IsTable() && len(n.children) == want.Len()
	case want.Kind() == reflect.Slice:
		for i, child := range n.children {
			if i >= want.Len() || !agrees(child, want.Index(i)) {
				return false
			}
		}
		return n.IsList() && len(n.children) == want.Len()
	case want.Kind() == reflect.String:
		return n.quoted && n.text.Value == want.String()
	}
	return n.kind == scalar && !n.quoted
}
