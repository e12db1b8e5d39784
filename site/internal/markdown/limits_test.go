package markdown

import (
	"fmt"
	"strings"
	"testing"
)

func numbered(format string, count int) string {
	var page strings.Builder
	for i := range count {
		fmt.Fprintf(&page, format, i)
	}
	return page.String()
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("its inputs are huge")
	}
	repeat := strings.Repeat
	indented := func(levels int) (page string) {
		for i := range levels {
			page += repeat("  ", i) + "- a\n"
		}
		return page
	}
	table := func(columns, rows int, cell string) string {
		return repeat("|h", columns) + "|\n" + repeat("|-", columns) + "|\n" + repeat("|"+cell+"|\n", rows)
	}
	for _, c := range []struct{ limit, within, past string }{
		{"50 levels", repeat("> ", 50) + "*a*", repeat(">", 200_000)},
		{"50 levels", repeat("1. - ", 25) + "a", repeat("1. - ", 50_000) + "a"},
		{"50 levels", indented(50), indented(500)},
		{"50 levels", "b[^a]\n\n[^a]: > b", repeat("[^a]: ", 50_000)},
		{"10000 marks", repeat(repeat("*a* [b](c) `d` $e$ {{ f }} ", 10)+"\n\n", 300), repeat("*a_ ", 100_000)},
		{"10000 marks", repeat("*a* ", 4000), repeat("[a](", 100_000)},
		{"10000 marks", repeat("$5 and\n", 500), repeat("<a ", 100_000)},
		{"200 columns", table(200, 10, "a"), table(201, 10, "a")},
		{"200000 cells", table(10, 3000, "a"), table(100, 2001, "a")},
		{"5000 escaped bars", table(1, 1000, "`\\|`"), table(1, 50_000, "`\\|`")},
		{"2000 footnotes", numbered("a[^%d]\n\n[^%[1]d]: b\n\n", 2000), numbered("a[^%d]\n\n[^%[1]d]: b\n\n", 2001)},
		{"4000 bytes", "{{ " + repeat("1 +\n", 900) + "1 }}", "{{ " + repeat("1 +\n", 1100) + "1 }}"},
		{"32 MB", "![a](data:" + repeat("A", 1<<20) + ")", "[a]: " + repeat("b", 1<<20) + "\n\n" + repeat("[a]\n\n", 10_000)},
	} {
		if _, problems := render(c.within); problems != "" {
			t.Errorf("within %s: %.200s", c.limit, problems)
		}
		if _, problems := render(c.past); !strings.Contains(problems, "limit of") || !strings.Contains(problems, c.limit) || strings.Count(problems, "\n") != 1 {
			t.Errorf("past %s, %.20q: %.200q", c.limit, c.past, problems)
		}
	}
}
