package preview_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/blackboard-reports/blackboard/internal/browsertest"
	"github.com/blackboard-reports/blackboard/site"
)

func TestMain(m *testing.M) {
	// These tests need no cache, and mustn't fill the user's. Nothing can be made below this file.
	if err := os.Setenv("BLACKBOARD_CACHE", os.DevNull); err != nil {
		panic(err)
	}
	browsertest.Main(m)
}

type files map[string]string

// A desk is a site in a temporary folder, and its preview.
type desk struct {
	t       testing.TB
	dir     string
	url     string // of the home page
	first   site.Update
	updates chan site.Update
}

func newDesk(t testing.TB, sources files) *desk {
	d := &desk{t: t, dir: t.TempDir(), updates: make(chan site.Update, 1000)}
	for name, content := range sources {
		d.write(name, content)
	}
	return d
}

func serve(t testing.TB, sources files) *desk { return newDesk(t, sources).serve(".") }

func (d *desk) serve(name string) *desk {
	ctx, stop := context.WithCancel(d.t.Context())
	ended := make(chan error, 1)
	go func() { ended <- site.Serve(ctx, d.path(name), 0, func(u site.Update) { d.updates <- u }) }()
	d.t.Cleanup(func() { stop(); d.must(<-ended) })
	d.first = d.next()
	d.url = d.first.URL
	return d
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) write(name, content string) {
	d.t.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	d.must(os.WriteFile(d.path(name), []byte(content), 0o644))
}

func (d *desk) rename(from, to string) {
	d.t.Helper()
	d.must(os.Rename(d.path(from), d.path(to)))
}

func (d *desk) remove(name string) {
	d.t.Helper()
	d.must(os.RemoveAll(d.path(name)))
}

const patience = 30 * time.Second

func (d *desk) next() site.Update {
	d.t.Helper()
	select {
	case update := <-d.updates:
		return update
	case <-time.After(patience):
		d.t.Fatal("no build came")
		return site.Update{}
	}
}

// expectBuild checks what caused the next build.
func (d *desk) expectBuild(name string) site.Update {
	d.t.Helper()
	update := d.next()
	if !slices.Equal(update.Changed, []string{d.path(name)}) {
		d.t.Fatalf("the next build was for %q, want %s", update.Changed, name)
	}
	return update
}

// get fetches an address below the home page, following redirects.
func (d *desk) get(address string) (status int, body string) {
	d.t.Helper()
	request, err := http.NewRequestWithContext(d.t.Context(), http.MethodGet, d.url+address, nil)
	d.must(err)
	return d.send(request)
}

func (d *desk) send(request *http.Request) (status int, body string) {
	d.t.Helper()
	response, err := http.DefaultClient.Do(request)
	d.must(err)
	defer func() { d.must(response.Body.Close()) }()
	content, err := io.ReadAll(response.Body)
	d.must(err)
	return response.StatusCode, string(content)
}

// expect waits until an address answers with a status and some text.
func (d *desk) expect(address string, wantStatus int, want string) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		status, body := d.get(address)
		if status == wantStatus && strings.Contains(body, want) {
			return
		}
		if time.Now().After(deadline) {
			d.t.Fatalf("/%s gives %d, want %d with %q:\n%.3000s", address, status, wantStatus, want, body)
		}
	}
}
