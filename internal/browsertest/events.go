package browsertest

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

type eventLog struct {
	sync.Mutex
	problems []string
	requests []string
	urls     map[network.RequestID]string
}

func (l *eventLog) record(event any) {
	l.Lock()
	defer l.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if l.urls == nil {
			l.urls = map[network.RequestID]string{}
		}
		l.urls[e.RequestID], l.requests = e.Request.URL, append(l.requests, e.Request.URL)
	case *network.EventLoadingFailed:
		if !e.Canceled {
			l.problems = append(l.problems, "request failed: "+l.urls[e.RequestID]+" "+cmp.Or(e.ErrorText, string(e.BlockedReason)))
		}
	case *runtime.EventExceptionThrown:
		l.problems = append(l.problems, (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			words := []string{"console.error:"}
			for _, arg := range e.Args {
				words = append(words, cmp.Or(arg.Description, string(arg.Value)))
			}
			l.problems = append(l.problems, strings.Join(words, " "))
		}
	case *log.EventEntryAdded:
		// The browser's own log has CSP violations and HTTP errors. It asks for a favicon unbidden.
		if e.Entry.Level == log.EntryLevelError && !strings.HasSuffix(e.Entry.URL, "/favicon.ico") {
			l.problems = append(l.problems, e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

// Problems lists the console errors, uncaught exceptions, CSP violations and failed requests so far.
func (tab *Tab) Problems() []string {
	tab.t.Helper()
	return tab.logged(&tab.log.problems)
}

// Requests lists the URL of every request so far, in order.
func (tab *Tab) Requests() []string {
	tab.t.Helper()
	return tab.logged(&tab.log.requests)
}

func (tab *Tab) logged(entries *[]string) []string {
	tab.t.Helper()
	tab.Eval("0", nil) // its answer arrives after every event that the page has sent
	tab.log.Lock()
	defer tab.log.Unlock()
	return slices.Clone(*entries)
}
