package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site"
)

// A console prints results to standard output, and all else to standard error.
type console struct {
	out, err io.Writer
	terminal bool // standard error is one, and understands escape codes
	colour   bool
}

const (
	bold   = "1"
	red    = "1;31"
	yellow = "1;33"
)

func newConsole(out, err *os.File) *console {
	info, statErr := err.Stat()
	terminal := statErr == nil && info.Mode()&os.ModeCharDevice != 0 && os.Getenv("TERM") != "dumb"
	if runtime.GOOS == "windows" { // the old console prints escape codes as they are
		terminal = terminal && os.Getenv("WT_SESSION")+os.Getenv("TERM")+os.Getenv("TERM_PROGRAM") != ""
	}
	return &console{out: out, err: err, terminal: terminal, colour: terminal && os.Getenv("NO_COLOR") == ""}
}

func (c *console) printf(format string, args ...any) { writeLine(c.out, fmt.Sprintf(format, args...)) }
func (c *console) notef(format string, args ...any)  { writeLine(c.err, fmt.Sprintf(format, args...)) }

// writeLine drops control characters, with which a file's name or text could drive the terminal.
func writeLine(w io.Writer, text string) {
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		_, _ = fmt.Fprintln(w, source.Printable(line))
	}
}

func (c *console) json(value any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func (c *console) fail(err error) {
	_, _ = fmt.Fprint(c.err, c.paint(red, "error:"), " ")
	c.notef("%v", err)
}

func (c *console) problems(problems []site.Problem) {
	for _, p := range problems {
		tint := yellow
		if p.IsError() {
			tint = red
		}
		p.Path, p.Hint = c.paint(bold, source.Printable(p.Path)), source.Printable(p.Hint)
		p.Severity, p.Message, p.Caret = c.paint(tint, p.Severity), c.paint(bold, p.Message), c.paint(tint, p.Caret)
		_, _ = fmt.Fprintln(c.err, p.String())
	}
}

func (c *console) paint(style, text string) string {
	if !c.colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// tally counts problems in words: "2 errors and 1 warning".
func tally(problems []site.Problem) string {
	errors := 0
	for _, p := range problems {
		if p.IsError() {
			errors++
		}
	}
	switch warnings := len(problems) - errors; {
	case len(problems) == 0:
		return "no problems"
	case warnings == 0:
		return count(errors, "error")
	case errors == 0:
		return count(warnings, "warning")
	default:
		return count(errors, "error") + " and " + count(warnings, "warning")
	}
}

// warningsOf ends the summary of a build that succeeded.
func warningsOf(problems []site.Problem) string {
	if len(problems) == 0 {
		return ""
	}
	return "; " + tally(problems)
}

func elapsed(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
