//go:build unix

package output_test

import (
	"errors"
	"fmt"
	"syscall"
	"testing"
)

// A limit on file size cuts a write short as a full disk does, even for root.
func init() {
	children["full"] = func(dir, version string) error {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 20, Max: 20}); err != nil {
			return err
		}
		if err := children["write"](dir, version); !errors.Is(err, syscall.EFBIG) {
			return fmt.Errorf("got %w, want EFBIG", err)
		}
		syscall.Exit(0) // The limit would also stop a coverage report.
		return nil
	}
}

func TestOutOfDiskKeepsTheLastSite(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, childSite("old"))
	before := snapshot(t, dir)
	// The first runs out at the journal, and the second at a page.
	for _, version := range []string{"new", "too-long-for-the-pages-to-fit"} {
		must(t, childCommand(t, "full", dir, version).Run())
		expectTree(t, snapshot(t, dir), before)
	}
}
