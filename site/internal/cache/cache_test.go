package cache

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func has(c *Cache, key string) bool {
	_, ok := c.Get(key)
	return ok
}

func age(t *testing.T, path string, days int) {
	t.Helper()
	then := time.Now().AddDate(0, 0, -days)
	must(t, os.Chtimes(path, then, then))
}

func TestEntriesOutliveTheCache(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "yet")
	for _, data := range []string{"a long first value", "second", ""} {
		Open(dir).Put("../any key", []byte(data))
		if got, ok := Open(dir).Get("../any key"); !ok || string(got) != data {
			t.Errorf("got %q, %v; want %q", got, ok, data)
		}
	}
	other := Open(dir)
	other.program = "another build"
	if has(Open(dir), "absent") || has(other, "../any key") {
		t.Error("a hit for another key or program")
	}
}

func TestMemoStoresResultsButNotErrors(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o644))
	for dir, want := range map[string]int{t.TempDir(): 1, "": 2, filepath.Join(file, "unwritable"): 2} {
		c, calls := Open(dir), 0
		if _, err := c.Memo("k", func() ([]byte, error) { return nil, fs.ErrInvalid }); !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("%q: the error is %v", dir, err)
		}
		for range 2 {
			if got, err := c.Memo("k", func() ([]byte, error) { calls++; return []byte("v"), nil }); string(got) != "v" || err != nil {
				t.Errorf("%q: got %q, %v", dir, got, err)
			}
		}
		if c.Trim(); calls != want {
			t.Errorf("%q: computed %d times, want %d", dir, calls, want)
		}
	}
}

func TestDamageIsAMiss(t *testing.T) {
	c := Open(t.TempDir())
	c.Put("k", []byte("the value"))
	c.Put("other", []byte("its value"))
	sound, err1 := os.ReadFile(c.path("k"))
	other, err2 := os.ReadFile(c.path("other"))
	must(t, errors.Join(err1, err2))
	damaged := [][]byte{other, make([]byte, len(sound)), append(bytes.Clone(sound), 0)}
	for i := range sound {
		flipped := bytes.Clone(sound)
		flipped[i] ^= 1
		damaged = append(damaged, flipped, sound[:i])
	}
	for _, content := range damaged {
		must(t, os.WriteFile(c.path("k"), content, 0o644))
		if has(c, "k") {
			t.Errorf("%q is a hit", content)
		}
	}
	if c.Put("k", []byte("again")); !has(c, "k") {
		t.Error("the entry isn't mended")
	}
}

// Caches share nothing but the folder, so these goroutines meet as processes would.
func TestWritersAndReadersShareAFolder(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for writer := range 6 {
		group.Go(func() {
			c := Open(dir)
			for range 60 {
				c.Put("k", bytes.Repeat([]byte{byte(writer)}, 10_000*(writer+1)))
				if got, ok := c.Get("k"); ok && !bytes.Equal(got, bytes.Repeat(got[:1], 10_000*(int(got[0])+1))) {
					t.Error("a mixture of two values")
				}
				c.Trim()
			}
		})
	}
	group.Wait()
	if !has(Open(dir), "k") {
		t.Error("no value is left")
	}
}

func TestTrimRemovesOnlyItsOwnUnusedFiles(t *testing.T) {
	c := Open(t.TempDir())
	for _, key := range []string{"stale", "used"} {
		c.Put(key, []byte(key))
		age(t, c.path(key), 31)
	}
	c.Get("used")
	folder := filepath.Dir(c.path("stale"))
	foreign := []string{filepath.Join(c.dir, "notes"), filepath.Join(folder, "a"+suffix), filepath.Join(folder, strings.Repeat("a", 2*keySize))}
	for _, path := range foreign {
		must(t, os.WriteFile(path, nil, 0o644))
		age(t, path, 400)
	}
	if c.Trim(); has(c, "stale") || !has(c, "used") {
		t.Errorf("stale: %v, used: %v", has(c, "stale"), has(c, "used"))
	}
	for _, path := range foreign {
		_, err := os.Stat(path)
		must(t, err)
	}
	age(t, c.path("used"), 31)
	if c.Trim(); len(c.entries()) != 1 {
		t.Error("it sweeps again before that is due")
	}
	must(t, os.WriteFile(filepath.Join(c.dir, usageName), fmt.Appendln(nil, time.Now().AddDate(0, 0, -2).Unix(), 0), 0o644))
	if c.Trim(); len(c.entries()) != 0 {
		t.Error("it doesn't sweep when that is due")
	}
}

func TestTrimBoundsTheSizeOverManyBuilds(t *testing.T) {
	dir := t.TempDir()
	for build := range 25 {
		c, key := Open(dir), fmt.Sprint(build)
		c.maxSize = 100_000
		c.Put(key, make([]byte, 10_000))
		age(t, c.path(key), 25-build)
		if c.Trim(); len(c.entries()) > 10 {
			t.Fatalf("build %d leaves %d entries", build, len(c.entries()))
		}
	}
	if c := Open(dir); has(c, "0") || !has(c, "20") || !has(c, "24") {
		t.Error("the newest entries aren't the ones kept")
	}
}

func TestKeyKeepsPartsApart(t *testing.T) {
	long := strings.Repeat("x", 5000)
	seen := map[string]bool{}
	for _, parts := range [][]string{{}, {""}, {"", ""}, {"ab", "c"}, {"a", "bc"}, {"abc"}, {long + "a"}, {long + "b"}} {
		if seen[Key(parts...)] {
			t.Errorf("%.10q repeats a key", parts)
		}
		seen[Key(parts...)] = true
	}
}

func TestAProgramIsKnownByItsContent(t *testing.T) {
	executable := func(end string) string {
		path := filepath.Join(t.TempDir(), "program")
		must(t, os.WriteFile(path, append(make([]byte, 100_000), end...), 0o755))
		return identify(path)
	}
	first, rebuilt, changed := executable("1"), executable("1"), executable("2")
	if first != rebuilt || first == changed {
		t.Errorf("a program is %q, the same again %q, and another %q", first, rebuilt, changed)
	}
	if got := identify(filepath.Join(t.TempDir(), "absent")); got != "" {
		t.Errorf("a missing program is %q", got)
	}
}

func BenchmarkEntry(b *testing.B) {
	c, data, stored := Open(b.TempDir()), make([]byte, 40_000), 0
	b.Run("put", func(b *testing.B) {
		for ; b.Loop(); stored++ {
			c.Put(fmt.Sprint(stored), data)
		}
	})
	b.Run("get", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			c.Get(fmt.Sprint(i % max(stored, 1)))
		}
	})
}
