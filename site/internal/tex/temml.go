package tex

import (
	_ "embed"
	"encoding/json"
	"strings"
	"sync"
	"time"

	"github.com/blackboard-reports/blackboard/internal/jsvm"
	"github.com/blackboard-reports/blackboard/site/internal/cache"
	"github.com/blackboard-reports/blackboard/site/internal/tex/quick"
)

const maxRemembered = 16 << 20 // bytes

var (
	//go:embed third_party/temml/temml.js
	temmlScript string
	//go:embed call.js
	callScript string

	temml = jsvm.NewPool("temml.js", 10*time.Second, func() (string, error) { return temmlScript + "\n" + callScript, nil })

	recent memory
)

func argumentFor(tex string, display bool) string {
	if display {
		return "D" + tex
	}
	return "I" + tex
}

// convert returns the MathML of a formula, by the cheapest means that has it.
func convert(tex string, display bool, store *cache.Cache) (string, error) {
	if markup, ok := quick.Render(tex, display); ok {
		return markup, nil
	}
	argument := argumentFor(tex, display)
	if markup, ok := recent.get(argument); ok {
		return markup, nil
	}
	data, err := store.Memo("tex "+argument, func() ([]byte, error) {
		markup, err := runTemml(argument)
		return []byte(markup), err
	})
	if err != nil {
		return "", err
	}
	markup := string(data)
	recent.put(argument, markup)
	return markup, nil
}

func runTemml(argument string) (string, error) {
	result, err := temml.Call(argument)
	if err != nil {
		return "", err
	}
	if strings.HasPrefix(result, "{") {
		m := &mistake{}
		if err := json.Unmarshal([]byte(result), m); err != nil {
			return "", err
		}
		return "", m
	}
	return vet(result)
}

// A memory holds formulas until it is full, and then starts afresh.
type memory struct {
	mu     sync.RWMutex
	markup map[string]string
	size   int
}

func (m *memory) get(key string) (string, bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	markup, ok := m.markup[key]
	return markup, ok
}

func (m *memory) put(key, markup string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	size := len(key) + len(markup)
	if m.size += size; m.markup == nil || m.size > maxRemembered {
		m.markup, m.size = map[string]string{}, size
	}
	m.markup[key] = markup
}
