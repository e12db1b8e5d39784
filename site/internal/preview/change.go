package preview

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// One save is a burst of events, which has ended after this much quiet.
	quiet = 8 * time.Millisecond
	// A file that is empty or gone is probably in the middle of being saved, so it gets longer.
	patience = 100 * time.Millisecond
	// A file that never stops changing mustn't hold up the others.
	longestWait = 500 * time.Millisecond
)

// A change is what one save did.
type change struct {
	names      []string
	moved      bool // folders or links have come or gone
	incomplete bool // events were lost, so anything may have changed
}

// A touch is what the events of one burst say of a name.
type touch struct {
	path  string
	first fsnotify.Op
}

// What editors write beside the file being edited. Vim tests a folder by creating 4913.
var swapFile = regexp.MustCompile(`(~|\.sw[a-px]|\.tmp|\.bak|\.crswap|\.kate-swp|___jb_\w+___)$|^(#.*#|4913)$`)

func isHidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

// next waits for a change that could matter to the site.
func (w *watcher) next(ctx context.Context) (change, error) {
	for {
		burst, lostEvents, err := w.burst(ctx)
		if err != nil {
			return change{}, err
		}
		if c := w.interpret(burst, lostEvents); c.incomplete || len(c.names) > 0 {
			return c, nil
		}
	}
}

func (w *watcher) burst(ctx context.Context) (burst map[string]touch, lostEvents bool, err error) {
	burst = map[string]touch{}
	var settled <-chan time.Time
	var start, latest time.Time
	for {
		select {
		case <-ctx.Done():
			return nil, false, ctx.Err()
		case <-w.events.Errors:
			return burst, true, nil
		case event := <-w.events.Events:
			if !w.record(event, burst) {
				continue
			}
			if latest = time.Now(); start.IsZero() {
				start = latest
			}
			if latest.Sub(start) > longestWait {
				return burst, false, nil
			}
			settled = time.After(quiet)
		case <-settled:
			if len(w.events.Events) == 0 && (time.Since(latest) >= patience || !isHalfSaved(burst)) {
				return burst, false, nil
			}
			settled = time.After(quiet)
		}
	}
}

func isHalfSaved(burst map[string]touch) bool {
	for _, t := range burst {
		info, err := os.Lstat(t.path)
		if err != nil && !t.first.Has(fsnotify.Create) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
			return true
		}
	}
	return false
}

// record adds an event to a burst under each name of its file, and reports whether it has any.
func (w *watcher) record(event fsnotify.Event, burst map[string]touch) (matters bool) {
	if event.Op == fsnotify.Chmod {
		return false
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	names := slices.Clone(w.names[event.Name])
	// A write to a file that no build has read changes nothing: it may be this command's own log.
	base := filepath.Base(event.Name)
	if event.Op != fsnotify.Write && !w.onlyRead && !isHidden(base) && !swapFile.MatchString(base) {
		for _, folder := range w.names[filepath.Dir(event.Name)] {
			names = append(names, path.Join(folder, base))
		}
	}
	for _, name := range names {
		if slices.ContainsFunc(w.skipped, func(dir string) bool { return strings.HasPrefix(name+"/", dir+"/") }) {
			continue
		}
		if _, ok := burst[name]; !ok {
			burst[name] = touch{event.Name, event.Op}
		}
		matters = true
	}
	return matters
}

func (w *watcher) interpret(burst map[string]touch, lostEvents bool) change {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	c := change{moved: lostEvents, incomplete: lostEvents}
	for _, name := range slices.Sorted(maps.Keys(burst)) {
		t := burst[name]
		before, wasRead := w.places[name]
		info, err := os.Lstat(t.path)
		switch {
		case err != nil && !wasRead && t.first.Has(fsnotify.Create):
			continue // a temporary file came and went
		case before.isFolder && err == nil && t.first == fsnotify.Write:
			continue // Windows reports a save in a folder as a write to the folder too
		case before.isFolder || before.isLink || err == nil && !info.Mode().IsRegular():
			c.moved = true
		}
		c.names = append(c.names, name)
	}
	if c.moved {
		w.refollow()
	}
	return c
}
