package suggest

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	for _, c := range []struct{ word, candidates, want string }{
		{"tokenz", "param token tokens", "token"},
		{"tokenz", "tokens token", "token"},
		{"hmb", "name hbm", "hbm"},
		{"TITLE", "title", "title"},
		{"größe", "grosse grüße", "grüße"},
		{"x", "y z", ""},
		{"weight", "width title", ""},
		{"same", "same", ""},
		{strings.Repeat("a", 101), strings.Repeat("a", 100), ""},
	} {
		if got := Nearest(c.word, strings.Fields(c.candidates)); got != c.want {
			t.Errorf("the nearest of %s to %s is %q, want %q", c.candidates, c.word, got, c.want)
		}
	}
}

func TestOneOf(t *testing.T) {
	for word, want := range map[string]string{"lgo": "did you mean `log`?", "square": "choose from `linear`, `log`"} {
		if got := OneOf(word, []string{"linear", "log"}); got != want {
			t.Errorf("the hint for %s is %q, want %q", word, got, want)
		}
	}
}
