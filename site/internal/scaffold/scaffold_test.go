package scaffold

import (
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

func TestNetlifyInstallsAGoThatCanBuildTheModule(t *testing.T) {
	var netlify struct {
		Build struct{ Environment map[string]string }
	}
	if _, err := toml.DecodeFS(starter, "starter/netlify.toml", &netlify); err != nil {
		t.Fatal(err)
	}
	module, err := os.ReadFile("../../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	needed, asked := regexp.MustCompile(`(?m)^go (\S+)`).FindSubmatch(module)[1], netlify.Build.Environment["GO_VERSION"]
	if strings.Count(asked, ".") != 2 || version.Compare("go"+asked, "go"+string(needed)) < 0 {
		t.Errorf("GO_VERSION is %q; it needs three parts, and to be at least %s", asked, needed)
	}
}

func TestAnyQuoteSurvivesTheFrontMatter(t *testing.T) {
	for _, quote := range []string{`"Hi" \n \`, "two\nlines\n+++\n", "bell\a del\x7f tab\t", "批量 😀 \u2028"} {
		path := filepath.Join(t.TempDir(), "claim.md")
		if err := Claim(path, Said{Quote: quote}); err != nil {
			t.Fatal(err)
		}
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		matter, _, _ := strings.Cut(strings.TrimPrefix(string(page), "+++"), "\n+++\n")
		var read struct{ Claim struct{ Quote string } }
		if _, err := toml.Decode(matter, &read); err != nil || read.Claim.Quote != quote {
			t.Errorf("%q came back as %q, %v", quote, read.Claim.Quote, err)
		}
	}
}
