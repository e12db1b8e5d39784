package output_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/blackboard-reports/blackboard/site/internal/output"
)

func TestRebuild(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "public")
	site := tree{"same": "1", "edited": "1", "old/deep/page": "1", "shared/page": "1"}
	expectSummary(t, write(t, dir, site), 4, 0, 0)
	expectFolder(t, dir, site)

	foreign := tree{".git/HEAD": "main", "CNAME": "example.org", "shared/notes": "mine", "empty/": ""}
	put(t, dir, foreign)
	site = tree{"same": "1", "edited": "2", "new/page": ""}
	expectSummary(t, write(t, dir, site), 2, 1, 2)
	expectFolder(t, dir, site, foreign)

	expectSummary(t, write(t, dir, nil), 0, 0, 3)
	expectFolder(t, dir, foreign)
}

func TestFileBecomesFolderAndBack(t *testing.T) {
	dir := t.TempDir()
	for _, site := range []tree{{"a": "1"}, {"a/b/c": "2", "a/d": "3", "a.html": "4"}, {"a": "1"}} {
		write(t, dir, site)
		expectFolder(t, dir, site)
	}
}

func TestRenameThatOnlyChangesCase(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, tree{"About": "1", "Essays/page": "2"})
	// Where case matters, a hard link gives the file both names all the same.
	_ = os.Link(filepath.Join(dir, "About"), filepath.Join(dir, "about"))
	site := tree{"about": "1", "essays/page": "2"}
	expectSummary(t, write(t, dir, site), 2, 0, 2)
	expectFolder(t, dir, site)
}

func TestUnchangedSiteIsNeitherReadNorWritten(t *testing.T) {
	dir := t.TempDir()
	site := tree{"a": "1", "b/c": "2"}
	write(t, dir, site)
	past := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	names := []string{"a", "b", "b/c", listName}
	for _, name := range names {
		must(t, os.Chtimes(filepath.Join(dir, name), past, past))
	}
	summary, err := output.Write(t.Context(), dir, onRead(site.files(), func(string) error {
		return errors.New("read needlessly")
	}))
	must(t, err)
	expectSummary(t, summary, 0, 2, 0)
	for _, name := range names {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		if !info.ModTime().Equal(past) {
			t.Errorf("%s was touched", name)
		}
	}
}

func TestChangesByHandAreUndone(t *testing.T) {
	dir := t.TempDir()
	site := tree{"longer": "1", "same size": "1", "touched": "1", "deleted": "1", "gone/page": "1"}
	write(t, dir, site)
	put(t, dir, tree{"longer": "22", "same size": "2", "touched": "1"})
	must(t, os.Chtimes(filepath.Join(dir, "longer"), time.Time{}, time.Now().Add(-time.Hour)))
	must(t, os.Remove(filepath.Join(dir, "deleted")))
	must(t, os.RemoveAll(filepath.Join(dir, "gone")))
	expectSummary(t, write(t, dir, site), 4, 1, 0)
	expectFolder(t, dir, site)
}

func TestFileOlderThanTheListIsNotOpened(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, tree{"a": "1"})
	put(t, dir, tree{"a": "2"})
	must(t, os.Chtimes(filepath.Join(dir, "a"), time.Time{}, time.Now().Add(-time.Hour)))
	expectSummary(t, write(t, dir, tree{"a": "1"}), 0, 1, 0)
}

func TestIdenticalFileIsAdopted(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, tree{"a": "1"})
	expectSummary(t, write(t, dir, tree{"a": "1"}), 0, 1, 0)
	expectSummary(t, write(t, dir, tree{"a": "2"}), 1, 0, 0)
}

func TestConflictsChangeNothing(t *testing.T) {
	needSymlinks(t)
	for name, c := range map[string]struct {
		foreign, site tree
		want          []string
	}{
		"foreign files":        {tree{"a": "mine", "b/c": "mine"}, tree{"a": "1", "b/c": "1"}, []string{"a", "b/c"}},
		"file for a folder":    {tree{"a": "mine"}, tree{"a/b": "1", "a/c/d": "1"}, []string{"a"}},
		"folder for a file":    {tree{"a/": ""}, tree{"a": "1"}, []string{"a"}},
		"file in our folder":   {tree{"old/deep/notes": "mine"}, tree{"old": "1"}, []string{"old"}},
		"folder in our folder": {tree{"old/empty/": ""}, tree{"old": "1"}, []string{"old"}},
		"link to a same file":  {tree{"a": "-> b", "b": "1"}, tree{"a": "1"}, []string{"a"}},
		"link to a folder":     {tree{"a": "-> b", "b/": ""}, tree{"a/c": "1"}, []string{"a"}},
		"link out":             {tree{"a": "-> .."}, tree{"a/c": "1"}, []string{"a"}},
		"dangling link":        {tree{"a": "-> nowhere"}, tree{"a": "1"}, []string{"a"}},
		"link for the journal": {tree{journalName: "-> b", "b": "mine"}, nil, []string{journalName}},
		"list of a later kind": {tree{listName: "blackboard-files 2\n"}, nil, []string{listName}},
		"paths that leave":     {nil, tree{"": "", ".": "", "../a": "", "/a": "", "a/../b": ""}, []string{"", ".", "../a", "/a", "a/../b"}},
		"reserved name":        {nil, tree{".Blackboard-files": ""}, []string{".Blackboard-files"}},
		"site against itself":  {nil, tree{"a": "", "a/b": ""}, []string{"a"}},
	} {
		t.Run(name, func(t *testing.T) {
			parent := t.TempDir()
			dir := filepath.Join(parent, "public")
			write(t, dir, tree{"old/deep/page": "1"})
			put(t, dir, c.foreign)
			before := snapshot(t, parent)
			_, err := output.Write(t.Context(), dir, append(c.site.files(), tree{"harmless": "1"}.files()...))
			expectConflicts(t, err, c.want...)
			expectTree(t, snapshot(t, parent), before)
		})
	}
}

func TestMalformedFiles(t *testing.T) {
	twice := tree{"a": "1"}
	files := append(append(twice.files(), twice.files()...), output.File{Path: "no hash"})
	_, err := output.Write(t.Context(), t.TempDir(), files)
	expectConflicts(t, err, "a", "no hash")
}

func TestStalePathsAreNotFollowedThroughLinks(t *testing.T) {
	needSymlinks(t)
	dir := t.TempDir()
	write(t, dir, tree{"a/page": "1", "b": "1"})
	must(t, os.RemoveAll(filepath.Join(dir, "a")))
	must(t, os.Remove(filepath.Join(dir, "b")))
	foreign := tree{"mine/page": "1", "a": "-> mine", "b": "-> mine/page"}
	put(t, dir, foreign)
	expectSummary(t, write(t, dir, nil), 0, 0, 0)
	expectFolder(t, dir, foreign)
}

func TestOutputFolderMayBeALink(t *testing.T) {
	needSymlinks(t)
	parent := t.TempDir()
	put(t, parent, tree{"real/": ""})
	put(t, parent, tree{"public": "-> real"})
	write(t, filepath.Join(parent, "public"), tree{"a": "1"})
	expectFolder(t, filepath.Join(parent, "real"), tree{"a": "1"})
}

func TestModes(t *testing.T) {
	dir, reference := t.TempDir(), t.TempDir()
	write(t, dir, tree{"a/b/c": "1"})
	put(t, reference, tree{"a/b/c": "1", listName: ""}) // 0644 and 0755, less the same umask
	mode := func(dir, name string) fs.FileMode {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		return info.Mode()
	}
	for name := range snapshot(t, dir) {
		if got, want := mode(dir, name), mode(reference, name); got != want {
			t.Errorf("%s has mode %v, want %v", name, got, want)
		}
	}
}

func TestIsOutput(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "public"), nil)
	if !output.IsOutput(os.DirFS(dir), "public") {
		t.Error("a written folder isn't output")
	}
	if output.IsOutput(fstest.MapFS{"essays/a.md": {}}, "essays") || output.IsOutput(os.DirFS(dir), ".") {
		t.Error("an ordinary folder is output")
	}
}
