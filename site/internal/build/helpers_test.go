package build

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/blackboard-reports/blackboard/internal/source"
)

func folderOf(files map[string]string) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return folder
}

func placesOf(problems []source.Problem) string {
	var lines strings.Builder
	for _, p := range problems {
		fmt.Fprintf(&lines, "%s:%d:%d: %s\n", p.Path, p.Line, p.Column, p.Message)
	}
	return lines.String()
}

// filesOf renders a site that must have no problem.
func filesOf(t *testing.T, site *Site) map[string]string {
	t.Helper()
	if len(site.Problems) > 0 {
		t.Fatal(placesOf(site.Problems))
	}
	files, problems := site.Render(t.Context())
	if len(problems) > 0 {
		t.Fatal(placesOf(problems))
	}
	contents := map[string]string{}
	for _, file := range files {
		content, err := file.Read()
		if err != nil {
			t.Fatal(err)
		}
		contents[file.Path] = string(content)
	}
	return contents
}

// built renders a site without its pictures.
func built(t *testing.T, files map[string]string) map[string]string {
	t.Helper()
	return filesOf(t, New(Options{Content: folderOf(files), CheckOnly: true}).Load(nil))
}

func wantIn(t *testing.T, files map[string]string, name string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(files[name], part) {
			t.Errorf("%s lacks %s", name, part)
		}
	}
}
