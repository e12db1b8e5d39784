package browsertest

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestMain(m *testing.M) { Main(m) }

func serve(t *testing.T, page string) string {
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"index.html":  {Data: []byte("<!doctype html>" + page)},
		"js/chart.js": {Data: []byte("document.title = 'ran'")},
	}))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

func expect(tab *Tab, js, want string) {
	tab.t.Helper()
	var got string
	if tab.Eval("String("+js+")", &got); got != want {
		tab.t.Errorf("%s is %q, want %q", js, got, want)
	}
}

func TestMouseAndKeyboard(t *testing.T) {
	tab := Open(t)
	tab.Go(serve(t, `<div style="height: 2000px"></div><input id="box" value="old"><input id="track" type="range" style="width: 200px">`))
	tab.Drag("#track", 200)
	tab.Press("ArrowLeft", "ArrowLeft")
	expect(tab, "track.value", "98")
	tab.Press("Shift+Tab")
	expect(tab, "document.activeElement.id", "box")
	tab.Click("#box")
	tab.Press("Control+a")
	tab.Type("32K!")
	tab.Press("Backspace", "Enter")
	expect(tab, "box.value", "32K")
	tab.Hover("#track")
	expect(tab, "track.matches(':hover')", "true")
}

func TestEmulation(t *testing.T) {
	tab := Open(t)
	tab.BeforeLoad("setTimeout(() => window.early = true, 30)")
	tab.Resize(360, 640)
	tab.Emulate(Media{Dark: true, ReducedMotion: true, Print: true})
	tab.Go(serve(t, "text"))
	tab.WaitFor("window.early")
	expect(tab, "matchMedia('print and (prefers-color-scheme: dark) and (prefers-reduced-motion)').matches", "true")
	var width int
	if tab.Eval("Promise.resolve(innerWidth)", &width); width != 360 {
		t.Errorf("the viewport is %d wide", width)
	}
	path := filepath.Join(t.TempDir(), "page.png")
	tab.Screenshot(path)
	if png, _ := os.ReadFile(path); !bytes.HasPrefix(png, []byte("\x89PNG")) {
		t.Error("the screenshot is not a PNG")
	}
}

func TestScriptsCanBeStopped(t *testing.T) {
	url := serve(t, `<title>still</title><script src="js/chart.js"></script>`)
	plain, disabled, blocked := Open(t), Open(t), Open(t)
	disabled.DisableScripts()
	blocked.BlockURLs("*chart*")
	for tab, want := range map[*Tab]string{plain: "ran", disabled: "still", blocked: "still"} {
		tab.Go(url)
		expect(tab, "document.title", want)
	}
	if !slices.Contains(plain.Requests(), url+"js/chart.js") || plain.Problems() != nil {
		t.Errorf("requests %q, problems %q", plain.Requests(), plain.Problems())
	}
	if blocked.Problems() == nil {
		t.Error("a blocked request is not among the problems")
	}
}

func TestProblems(t *testing.T) {
	tab := Open(t)
	tab.Go(serve(t, `<meta http-equiv="Content-Security-Policy" content="style-src 'none'"><style>p {}</style>
		<script src="gone.js"></script><script>console.error("logged"); throw new Error("thrown")</script>`))
	problems := strings.Join(tab.Problems(), "\n")
	for _, want := range []string{"Content Security Policy", "gone.js", "logged", "thrown"} {
		if !strings.Contains(problems, want) {
			t.Errorf("no %q in:\n%s", want, problems)
		}
	}
}
