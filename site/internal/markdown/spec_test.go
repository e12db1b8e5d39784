package markdown

import (
	"encoding/json"
	"html"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// What we write differently on purpose. Each applies to both sides.
var normalisations = []struct {
	reason  string
	pattern *regexp.Regexp
	with    string
}{
	{"we write HTML, not XHTML", regexp.MustCompile(` />`), ">"},
	{"headings have ids", regexp.MustCompile(`<(h\d) id="[^"]*">`), "<$1>"},
	{"an image alone is a figure", regexp.MustCompile(`<figure class="picture">(<img[^>]*>)(?:<figcaption>.*</figcaption>)?</figure>`), "<p>$1</p>"},
	{"code is highlighted", regexp.MustCompile(`<span class="code-\w+">([^<]*)</span>`), "$1"},
}

// The host escapes an address, and a browser percent-encodes it, so they are compared decoded.
var addressAttribute = regexp.MustCompile(`(href|src)=(?:"[^"]*"|'[^']*')`)

func normalise(markup string) string {
	for _, n := range normalisations {
		markup = n.pattern.ReplaceAllString(markup, n.with)
	}
	return strings.TrimSpace(addressAttribute.ReplaceAllStringFunc(markup, func(attribute string) string {
		name, quoted, _ := strings.Cut(attribute, "=")
		address := html.UnescapeString(quoted[1 : len(quoted)-1])
		if decoded, err := url.PathUnescape(address); err == nil {
			address = decoded
		}
		return name + "=" + address
	}))
}

// No example is excepted.
func TestCommonMark(t *testing.T) {
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark").Output()
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "_test", "spec.json"))
	if err != nil {
		t.Fatal(err)
	}
	var spec []struct {
		Markdown, HTML string
		Example        int
	}
	if err := json.Unmarshal(encoded, &spec); err != nil || len(spec) < 600 {
		t.Fatal(len(spec), "examples:", err)
	}
	for _, c := range spec {
		got, problems := render(c.Markdown)
		if normalise(got) != normalise(c.HTML) || strings.Contains(problems, " error: ") {
			t.Errorf("example %d: %q\ngot  %q\nwant %q\n%s", c.Example, c.Markdown, got, c.HTML, problems)
		}
	}
}
