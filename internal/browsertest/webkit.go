package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"testing"
)

// With a slimmer toolbar, the window can be as narrow as a phone.
const webKitStyles = `* { min-width: 0; padding: 0; margin: 0 }`

// OpenWebKit starts WebKitGTK, which has Safari's engine. Where there is none it skips the test, unless CI=true.
func OpenWebKit(t testing.TB) *Window {
	t.Helper()
	path := findProgram(t, "webkit2gtk-driver", "WebKitWebDriver")
	home := scratchHome(t, map[string]string{"gtk-3.0/gtk.css": webKitStyles})
	display := startDisplay(t, home)
	port := freePort(t)
	start(t, exec.Command(path, "--host=127.0.0.1", fmt.Sprint("--port=", port)), home,
		"DISPLAY="+display, "GDK_BACKEND=x11", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1")

	server := webDriver(fmt.Sprint("http://127.0.0.1:", port))
	err := retry(commandTimeout, func() error {
		_, err := server.send(command{method: "GET", path: "/status"}, nil)
		return err
	})
	if err != nil {
		t.Fatalf("WebKitWebDriver didn't start: %v", err)
	}
	w := &Window{t: t, driver: server.send}
	var created struct{ SessionID string }
	w.send(command{"NewSession", "POST", "/session"}, object{"capabilities": object{}}, &created)
	session := server + webDriver("/session/"+created.SessionID)
	t.Cleanup(func() { _, _ = session.send(command{method: "DELETE"}, nil) })
	w.driver = session.send
	w.measureFrame()
	return w
}

// startDisplay runs an X server with no screen, since WebKitGTK has no headless mode, and returns its name.
func startDisplay(t testing.TB, home string) string {
	t.Helper()
	server := exec.Command(findProgram(t, "xvfb", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x3200x24")
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, server, home)
	var number int
	if _, err := fmt.Fscan(output, &number); err != nil {
		t.Fatalf("Xvfb didn't start: %v", err)
	}
	return fmt.Sprint(":", number)
}

func freePort(t testing.TB) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	return listener.Addr().(*net.TCPAddr).Port
}

// A webDriver is the address that commands' paths are added to.
type webDriver string

func (address webDriver) send(c command, params object) (json.RawMessage, error) {
	var body bytes.Buffer
	if c.method == http.MethodPost {
		if err := json.NewEncoder(&body).Encode(params); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequest(c.method, string(address)+c.path, &body)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: commandTimeout}).Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", response.Status, answer.Value)
	}
	return answer.Value, nil
}
