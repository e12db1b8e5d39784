package output_test

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/blackboard-reports/blackboard/site/internal/output"
)

// Folders in the wild hold this text, so every release must read it.
const versionOneList = `blackboard-files 1
b73c512c 6b86b273ff34fce1 1 "caf\u00e9 1/index.html"
a3707572 e3b0c44298fc1c14 0 "empty"
`

var versionOneSite = tree{"café 1/index.html": "1", "empty": ""}

func TestListIsWrittenInVersionOne(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, versionOneSite)
	expectTree(t, snapshot(t, dir), merged(versionOneSite, tree{listName: versionOneList}))
}

func TestVersionOneListIsRead(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		dir := t.TempDir()
		put(t, dir, merged(versionOneSite, tree{listName: strings.ReplaceAll(versionOneList, "\n", lineEnd)}))
		expectSummary(t, write(t, dir, nil), 0, 0, 2)
		expectFolder(t, dir)
	}
}

func TestAwkwardNamesAreRemembered(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows forbids these names")
	}
	dir := t.TempDir()
	write(t, dir, tree{"a\nb": "", `"a"`: "", `a\b`: "", " a ": ""})
	expectSummary(t, write(t, dir, nil), 0, 0, 4)
}

func TestListedPathsOutsideTheFolderAreIgnored(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "public")
	list := "blackboard-files 1\n"
	for _, name := range []string{"../mine", filepath.Join(parent, "mine"), "a/../../mine", "a/../CNAME", `..\mine`, ".", "", listName, "ours"} {
		fields := fmt.Sprintf("%s 1 %q", output.Hash([]byte("1")), name)
		list += fmt.Sprintf("%08x %s\n", crc32.ChecksumIEEE([]byte(fields)), fields)
	}
	foreign := tree{"mine": "1", "public/CNAME": "1", "public/a/": ""}
	put(t, parent, foreign)
	put(t, dir, tree{listName: list, journalName: list, "ours": "1"})
	expectSummary(t, write(t, dir, nil), 0, 0, 1)
	expectTree(t, snapshot(t, parent), merged(foreign, tree{"public/" + listName: "blackboard-files 1\n"}))
}

func TestCorruptListDeletesNothingForeign(t *testing.T) {
	dir := t.TempDir()
	site := tree{"page0": "1"}
	write(t, dir, site)
	list := snapshot(t, dir)[listName]
	foreign := tree{"page1": "1", "page": "1"} // one flipped bit, or one cut, away
	put(t, dir, foreign)
	for i := range len(list) {
		for _, corrupt := range []string{list[:i], list[:i] + list[i+1:], list[:i] + string(list[i]^1) + list[i+1:]} {
			put(t, dir, tree{listName: corrupt})
			expectSummary(t, write(t, dir, site), 0, 1, 0)
			expectTree(t, snapshot(t, dir), merged(site, foreign, tree{listName: list}))
		}
	}
}

func TestDamageLosesOnlyTheLinesItTouches(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, tree{"first": "1", "second": "1"})
	put(t, dir, tree{listName: strings.Replace(snapshot(t, dir)[listName], "first", "\x00", 1)})
	write(t, dir, nil)
	expectFolder(t, dir, tree{"first": "1"})
}
