package browsertest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Firefox is to reach only the test's server. Port 0 has it choose one, and write that in its profile.
const firefoxPreferences = `
user_pref("marionette.port", 0);
user_pref("app.normandy.enabled", false);
user_pref("app.update.disabledForTesting", true);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("browser.startup.page", 0);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.systemAddon.update.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("toolkit.telemetry.enabled", false);
user_pref("toolkit.legacyUserProfileCustomizations.stylesheets", true);
`

// Without its toolbars, the window can be as narrow as a phone.
const firefoxStyles = `:root { min-width: 0 !important } #navigator-toolbox { display: none !important }`

// OpenFirefox starts a headless Firefox. Where there is none it skips the test, unless CI=true.
func OpenFirefox(t testing.TB) *Window {
	t.Helper()
	path := findProgram(t, "firefox-esr", "firefox", "firefox-esr")
	profile := scratchHome(t, map[string]string{"user.js": firefoxPreferences, "chrome/userChrome.css": firefoxStyles})
	start(t, exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile), profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1")

	var connection net.Conn
	err := retry(commandTimeout, func() error {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			connection, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err
	})
	if err != nil {
		t.Fatalf("Firefox didn't start: %v", err)
	}
	t.Cleanup(func() { _ = connection.Close() })

	m := marionette{connection, bufio.NewReader(connection)}
	var greeting object
	if err := m.receive(&greeting); err != nil {
		t.Fatalf("Firefox didn't answer: %v", err)
	}
	w := &Window{t: t, driver: m.send}
	w.send(command{name: "NewSession"}, object{}, nil)
	w.measureFrame()
	return w
}

// marionette is the protocol that geckodriver speaks to Firefox. A message is its length, a colon, and JSON.
type marionette struct {
	connection net.Conn
	answers    *bufio.Reader
}

func (m marionette) receive(into any) error {
	_ = m.connection.SetReadDeadline(time.Now().Add(commandTimeout))
	var length int
	if _, err := fmt.Fscanf(m.answers, "%d:", &length); err != nil {
		return err
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(m.answers, message); err != nil {
		return err
	}
	return json.Unmarshal(message, into)
}

func (m marionette) send(c command, params object) (json.RawMessage, error) {
	const isCommand, id = 0, 1
	message, err := json.Marshal([]any{isCommand, id, "WebDriver:" + c.name, params})
	if err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(m.connection, "%d:%s", len(message), message); err != nil {
		return nil, err
	}
	var failure *struct{ Message string }
	var result struct{ Value json.RawMessage }
	if err := m.receive(&[]any{new(int), new(int), &failure, &result}); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, errors.New(failure.Message)
	}
	return result.Value, nil
}
