package build

import (
	"fmt"
	"strings"
	"sync"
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
	files, problems := renderAll(t, site)
	if len(problems) > 0 {
		t.Fatal(placesOf(problems))
	}
	return files
}

func renderAll(t *testing.T, site *Site) (map[string]string, []source.Problem) {
	var mu sync.Mutex
	files := map[string]string{}
	return files, site.Render(t.Context(), func(path string, content []byte) {
		mu.Lock()
		defer mu.Unlock()
		files[path] = string(content)
	})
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
