package output_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/blackboard-reports/blackboard/site/internal/output"
	"pgregory.net/rapid"
)

// So few names make files, folders and foreign files collide often.
var (
	anyPath    = rapid.StringMatching(`[abc](/[ab]){0,2}`)
	anyContent = rapid.SampledFrom([]string{"", "1", "2", "33"})
)

// clashes reports whether a file called name can't be added to tr.
func clashes(tr tree, name string) bool {
	for other := range tr {
		if strings.HasPrefix(other+"/", name+"/") || strings.HasPrefix(name, other+"/") {
			return true
		}
	}
	return false
}

func drawSite(t *rapid.T, avoid tree) tree {
	site := tree{}
	for _, name := range rapid.SliceOfN(anyPath, 0, 5).Draw(t, "paths") {
		if !clashes(site, name) && !clashes(avoid, name) {
			site[name] = anyContent.Draw(t, "content")
		}
	}
	return site
}

func TestAnyHistoryEndsLikeAFreshWrite(t *testing.T) {
	parent := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		base, err := os.MkdirTemp(parent, "")
		must(t, err)
		dir, fresh := filepath.Join(base, "used"), filepath.Join(base, "fresh")
		foreign := tree{"CNAME": "foreign"}
		put(t, dir, foreign)

		for range rapid.IntRange(1, 5).Draw(t, "builds") {
			site := drawSite(t, nil)
			names := slices.Sorted(maps.Keys(site))
			before := snapshot(t, dir)
			_, err := output.Write(t.Context(), dir, site.files())
			if slices.ContainsFunc(names, func(name string) bool { return clashes(foreign, name) }) {
				if !errors.As(err, new(output.Conflict)) {
					t.Fatalf("got %v, want a conflict", err)
				}
				expectTree(t, snapshot(t, dir), before)
				continue
			}
			must(t, err)
			expectFolder(t, dir, site, foreign)

			if name := anyPath.Draw(t, "by hand"); !clashes(site, name) && !clashes(foreign, name) {
				foreign[name] = "foreign"
				put(t, dir, foreign)
			} else if _, isOurs := site[name]; isOurs {
				put(t, dir, tree{name: anyContent.Draw(t, "edit")})
			}
			for range rapid.IntRange(0, 2).Draw(t, "interruptions") {
				interrupt(t, dir, drawSite(t, foreign))
			}
		}

		last := drawSite(t, foreign)
		for _, dir := range []string{dir, fresh} {
			_, err := output.Write(t.Context(), dir, last.files())
			must(t, err)
		}
		expectTree(t, snapshot(t, dir), merged(snapshot(t, fresh), foreign))
	})
}
