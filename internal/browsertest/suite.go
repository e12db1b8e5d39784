package browsertest

import (
	"context"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Run is Main for a package that has something of its own to clean up afterwards. It returns the exit code.
func Run(m *testing.M) int {
	browser.managed = true
	code := m.Run()
	if browser.stop != nil {
		browser.stop()
	}
	return code
}

// OpenShared is Open for a tab that shares its storage and caches with the others, which takes far less work.
func OpenShared(t testing.TB) *Tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(sharedBrowser(t))
	t.Cleanup(cancel)
	return prepare(ctx, t)
}

func prepare(ctx context.Context, t testing.TB) *Tab {
	t.Helper()
	tab := &Tab{t: t, ctx: ctx}
	tab.must("open a tab", chromedp.Listen(ctx, tab.log.record))
	send(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.Resize(1280, 800)
	return tab
}
