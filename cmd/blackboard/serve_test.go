//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestServeUntilInterrupted(t *testing.T) {
	t.Setenv("BLACKBOARD_CACHE", t.TempDir())
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "index.md"), []byte("# Home\n\n{{ 6 * 7 }}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), "blackboard", "serve", dir, "--port", "0")
	var complaints strings.Builder
	server.Stderr = &complaints
	printed, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	address, port := awaitAddress(t, printed)

	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), ">42<") {
		t.Errorf("the page lacks its value:\n%s", page)
	}

	said, err := exec.CommandContext(t.Context(), "blackboard", "serve", dir, "--port", port).CombinedOutput()
	if code, _ := exitCode(err); code != 2 || !strings.Contains(string(said), "port "+port+" is taken") {
		t.Errorf("a second preview on the port exited with %d: %s", code, said)
	}

	if err := server.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := server.Wait(); err != nil || complaints.Len() > 0 {
		t.Errorf("Ctrl-C gave %v: %s", err, &complaints)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the preview wrote into the site: %v", entries)
	}
}

func awaitAddress(t *testing.T, printed io.Reader) (address, port string) {
	t.Helper()
	serving := regexp.MustCompile(`^Serving at (http://127\.0\.0\.1:(\d+)/)`)
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if match := serving.FindStringSubmatch(lines.Text()); match != nil {
			return match[1], match[2]
		}
	}
	t.Fatal("serve ended without printing an address")
	return "", ""
}
