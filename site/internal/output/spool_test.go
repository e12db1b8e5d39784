package output

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

func TestASpoolReturnsWhatItWasGiven(t *testing.T) {
	temporary := t.TempDir()
	for dir, overflows := range map[string]bool{temporary: true, filepath.Join(temporary, "missing"): false} {
		t.Setenv("TMPDIR", dir)
		t.Setenv("TMP", dir)
		spool := Spool{inMemory: maxInMemory - 1000}
		var adding sync.WaitGroup
		for i := range 100 {
			adding.Go(func() { spool.Add(strconv.Itoa(i), bytes.Repeat([]byte(strconv.Itoa(i)), i)) })
		}
		adding.Wait()
		if len(spool.Files()) != 100 || spool.onDisk > 0 != overflows {
			t.Errorf("in %s: %d files, with %d bytes on disk", dir, len(spool.Files()), spool.onDisk)
		}
		for _, file := range spool.Files() {
			count, _ := strconv.Atoi(file.Path)
			want := bytes.Repeat([]byte(file.Path), count)
			if got, err := file.Read(); err != nil || !bytes.Equal(got, want) || file.Hash != Hash(want) {
				t.Errorf("%s holds %q, %v", file.Path, got, err)
			}
		}
		spool.Close()
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%s was left behind", left[0].Name())
	}
}
