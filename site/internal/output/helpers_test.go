package output_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/blackboard-reports/blackboard/site/internal/output"
)

const (
	listName    = ".blackboard-files"
	journalName = ".blackboard-journal"
)

// tester is what testing.TB and rapid.T have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A tree maps paths to contents. A path that ends in a slash is a folder, and
// a content that starts with "-> " is a link.
type tree map[string]string

func (tr tree) files() []output.File {
	var files []output.File
	for name, content := range tr {
		files = append(files, output.File{
			Path: name,
			Hash: output.Hash([]byte(content)),
			Read: func() ([]byte, error) { return []byte(content), nil },
		})
	}
	return files
}

// numbered returns a site of n files, named by pattern.
func numbered(pattern string, n int, content string) tree {
	site := tree{}
	for i := range n {
		site[fmt.Sprintf(pattern, i)] = fmt.Sprint(content, i)
	}
	return site
}

// onRead makes each of the files call hook before it is read.
func onRead(files []output.File, hook func(name string) error) []output.File {
	for i, f := range files {
		files[i].Read = func() ([]byte, error) {
			if err := hook(f.Path); err != nil {
				return nil, err
			}
			return f.Read()
		}
	}
	return files
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func write(t *testing.T, dir string, site tree) output.Summary {
	t.Helper()
	summary, err := output.Write(t.Context(), dir, site.files())
	must(t, err)
	return summary
}

// put changes dir as a person would, by hand.
func put(t tester, dir string, tr tree) {
	t.Helper()
	for name, content := range tr {
		must(t, os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.Symlink(target, filepath.Join(dir, name)))
		} else if !strings.HasSuffix(name, "/") {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
		}
	}
}

func snapshot(t tester, dir string) tree {
	t.Helper()
	tr := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || name == "." || runtime.GOOS == "windows" && d.Name() == ".blackboard-lock":
			return err
		case d.IsDir():
			tr[name+"/"] = ""
			return nil
		case d.Type() == fs.ModeSymlink:
			target, err := os.Readlink(filepath.Join(dir, name))
			tr[name] = "-> " + filepath.ToSlash(target)
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		tr[name] = string(content)
		return err
	}))
	return tr
}

// merged returns the trees as one, with the folders that they imply.
func merged(trees ...tree) tree {
	all := tree{}
	for _, tr := range trees {
		for name, content := range tr {
			all[name] = content
			for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
				all[dir+"/"] = ""
			}
		}
	}
	return all
}

func expectTree(t tester, got, want tree) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(merged(got, want))) {
		gotContent, isThere := got[name]
		wantContent, isWanted := want[name]
		if isThere != isWanted || gotContent != wantContent {
			t.Fatalf("%s: got %.200q (exists: %v), want %.200q (exists: %v)", name, gotContent, isThere, wantContent, isWanted)
		}
	}
}

// expectFolder checks that dir holds the trees and a list, and nothing else.
func expectFolder(t tester, dir string, trees ...tree) {
	t.Helper()
	got := snapshot(t, dir)
	expectTree(t, got, merged(append(trees, tree{listName: got[listName]})...))
}

func expectSummary(t tester, got output.Summary, written, unchanged, removed int) {
	t.Helper()
	if want := (output.Summary{Written: written, Unchanged: unchanged, Removed: removed}); got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

// expectConflicts checks that err is conflicts at just these paths.
func expectConflicts(t tester, err error, want ...string) {
	t.Helper()
	errs := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		errs = joined.Unwrap()
	}
	var got []string
	for _, err := range errs {
		conflict, ok := errors.AsType[output.Conflict](err)
		if !ok {
			t.Fatalf("got %v, want conflicts at %q", err, want)
		}
		got = append(got, conflict.Path)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got conflicts at %q, want %q", got, want)
	}
}

func needSymlinks(t *testing.T) {
	if err := os.Symlink("x", filepath.Join(t.TempDir(), "link")); err != nil {
		t.Skip(err)
	}
}
