package output_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/blackboard-reports/blackboard/site/internal/output"
)

func TestFailureWhileStagingKeepsTheLastSite(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	errRender := errors.New("can't render")
	for _, c := range []struct {
		read func() error
		want error
	}{
		{func() error { return errRender }, errRender},
		{func() error { cancel(); return nil }, context.Canceled},
	} {
		dir := t.TempDir()
		write(t, dir, tree{"a": "1", "stale/page": "1"})
		before := snapshot(t, dir)
		_, err := output.Write(ctx, dir, onRead(tree{"a": "2", "b/c": "2", "z": "2"}.files(), func(name string) error {
			if name == "z" {
				return c.read()
			}
			return nil
		}))
		if !errors.Is(err, c.want) {
			t.Fatalf("got %v, want %v", err, c.want)
		}
		expectTree(t, snapshot(t, dir), before)
	}
}

// interrupt writes site, but makes the Write fail at its last file, which is
// called "~", by putting a folder in its place after the plan is made.
func interrupt(t tester, dir string, site tree) {
	t.Helper()
	obstacle := filepath.Join(dir, "~")
	last := onRead(tree{"~": "last"}.files(), func(string) error { return os.Mkdir(obstacle, 0o755) })
	if _, err := output.Write(context.Background(), dir, append(site.files(), last...)); err == nil {
		t.Fatalf("the Write got past the obstacle")
	}
	must(t, os.Remove(obstacle))
}

func TestInterruptionsInARow(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, tree{"a": "0"})
	interrupt(t, dir, tree{"a": "1", "b/c": "1", "d": "1"})
	interrupt(t, dir, tree{"a/b": "2", "b/c": "1", "d": "2"})
	site := tree{"a": "0", "d": "3"}
	write(t, dir, site)
	expectFolder(t, dir, site)
}

func TestNameThatAnInterruptedWriteNeverUsedIsNotItsOwn(t *testing.T) {
	dir := t.TempDir()
	interrupt(t, dir, tree{"a": "1"})
	if !output.IsOutput(os.DirFS(dir), ".") {
		t.Error("a half-built folder isn't output")
	}
	foreign := tree{"~": "mine"}
	put(t, dir, foreign)
	_, err := output.Write(t.Context(), dir, tree{"~": "last"}.files())
	expectConflicts(t, err, "~")
	write(t, dir, nil)
	expectFolder(t, dir, foreign)
}
