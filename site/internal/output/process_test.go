package output_test

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/blackboard-reports/blackboard/site/internal/output"
)

const childVariable = "OUTPUT_TEST_CHILD"

// children are the programs that the test binary can run as.
var children = map[string]func(dir, version string) error{
	"write": func(dir, version string) error {
		_, err := output.Write(context.Background(), dir, childSite(version).files())
		return err
	},
	"stall": func(dir, version string) error {
		_, err := output.Write(context.Background(), dir, onRead(childSite(version).files(), func(name string) error {
			if name == "shared-50" {
				fmt.Println("stalled")
				_, _ = io.Copy(io.Discard, os.Stdin) // until the parent is gone
				return io.EOF
			}
			return nil
		}))
		return err
	},
}

func TestMain(m *testing.M) {
	if child := children[os.Getenv(childVariable)]; child != nil {
		if err := child(os.Args[1], os.Args[2]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	_ = flag.Set("rapid.seed", "1") // The command line, parsed later, can override it.
	m.Run()
}

func childSite(version string) tree {
	site := numbered("shared-%d", 60, version)
	maps.Copy(site, numbered("only-"+version+"-%d/index.html", 20, version))
	return site
}

func childCommand(t *testing.T, child, dir, version string) *exec.Cmd {
	binary, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), binary, dir, version)
	cmd.Env = append(os.Environ(), childVariable+"="+child, "GORACE=atexit_sleep_ms=0")
	cmd.Stderr = os.Stderr
	return cmd
}

func TestKilledWhileStaging(t *testing.T) {
	dir := t.TempDir()
	site := childSite("old")
	write(t, dir, site)

	cmd := childCommand(t, "stall", dir, "new")
	_, err := cmd.StdinPipe()
	must(t, err)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	must(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := output.Write(ctx, dir, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want to be kept waiting", err)
	}

	must(t, cmd.Process.Kill())
	_ = cmd.Wait()
	expectSummary(t, write(t, dir, site), 0, len(site), 0)
	expectFolder(t, dir, site)
}

func TestKilledWhilePlacing(t *testing.T) {
	// Each of these appears at a later point of the child's work.
	for _, signal := range []string{journalName, "only-new-0", "only-new-9"} {
		dir := t.TempDir()
		oldSite, newSite := childSite("old"), childSite("new")
		write(t, dir, oldSite)

		cmd := childCommand(t, "write", dir, "new")
		must(t, cmd.Start())
		exited := make(chan bool, 1)
		go func() { _ = cmd.Wait(); exited <- true }()
		for len(exited) == 0 {
			if _, err := os.Lstat(filepath.Join(dir, signal)); err == nil {
				_ = cmd.Process.Kill()
				break
			}
		}
		<-exited

		for name, content := range snapshot(t, dir) {
			isPage := !strings.HasPrefix(name, ".blackboard-") && !strings.HasSuffix(name, "/")
			if isPage && (content == "" || content != oldSite[name] && content != newSite[name]) {
				t.Errorf("killed at %s: %s holds %q", signal, name, content)
			}
		}
		write(t, dir, oldSite)
		expectFolder(t, dir, oldSite)
	}
}

func TestConcurrentWriters(t *testing.T) {
	dir := t.TempDir()
	var cmds []*exec.Cmd
	for _, version := range []string{"a", "b", "c", "d"} {
		cmd := childCommand(t, "write", dir, version)
		must(t, cmd.Start())
		cmds = append(cmds, cmd)
	}
	write(t, dir, childSite("e"))
	for _, cmd := range cmds {
		must(t, cmd.Wait())
	}
	winner := childSite(snapshot(t, dir)["shared-0"][:1])
	expectFolder(t, dir, winner)
	expectSummary(t, write(t, dir, winner), 0, len(winner), 0)
}
