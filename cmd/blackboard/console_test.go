package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/blackboard-reports/blackboard/site"
)

func TestColourOnlyOnATerminal(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("no pseudo-terminal: ", err)
	}
	defer func() { _ = terminal.Close() }()
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()

	for _, c := range []struct {
		to            *os.File
		term, noColor string
		want          bool
	}{
		{terminal, "xterm", "", true},
		{terminal, "xterm", "1", false},
		{terminal, "dumb", "", false},
		{file, "xterm", "", false},
	} {
		t.Setenv("TERM", c.term)
		t.Setenv("NO_COLOR", c.noColor)
		var printed strings.Builder
		console := newConsole(c.to, c.to)
		console.err = &printed
		console.problems([]site.Problem{{Severity: "error", Path: "a.md", Line: 1, Column: 1, Message: "wrong"}})
		if got := strings.Contains(printed.String(), "\x1b["); got != c.want {
			t.Errorf("to %s with TERM=%s NO_COLOR=%s: %q", c.to.Name(), c.term, c.noColor, &printed)
		}
	}
}

func TestProgressShowsOnlyOnALongBuild(t *testing.T) {
	for terminal, want := range map[bool]string{
		true:  "\r\x1b[KBuilding: 2 of 4\r\x1b[KBuilding: 4 of 4\r\x1b[K",
		false: "Building: 4 of 4\n",
	} {
		synctest.Test(t, func(t *testing.T) {
			var printed strings.Builder
			meter := (&console{err: &printed, terminal: terminal}).meter()
			for i, pause := range []time.Duration{500 * time.Millisecond, time.Second, time.Millisecond, time.Minute} {
				time.Sleep(pause)
				meter.update(i+1, 4)
			}
			if meter.clear(); printed.String() != want {
				t.Errorf("got %q, want %q", &printed, want)
			}
		})
	}
}
