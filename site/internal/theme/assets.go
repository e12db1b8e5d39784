package theme

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/blackboard-reports/blackboard/charts"
	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/bundle"
	"github.com/blackboard-reports/blackboard/internal/locale"
	"github.com/blackboard-reports/blackboard/site/internal/breakeven"
	"github.com/blackboard-reports/blackboard/templates"
)

// AssetPath names a file by its content, so that a browser may keep it for good.
func AssetPath(name string, content []byte) string {
	sum, extension := sha256.Sum256(content), path.Ext(name)
	return fmt.Sprintf("assets/%s-%x%s", strings.TrimSuffix(name, extension), sum[:6], extension)
}

func (t *Theme) publish(name string, content []byte) string {
	published := AssetPath(name, content)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.assets[published] = content
	return published
}

// Assets returns the files that have been asked for so far, by path.
func (t *Theme) Assets() map[string][]byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.assets)
}

func asBundleError(err error) (*bundle.Error, bool) { return errors.AsType[*bundle.Error](err) }

func (t *Theme) bundle(entry, name string, generated fs.FS, without ...string) (string, error) {
	sources := bundle.Sources{
		"templates": t.files, "engine": engine.Scripts(), "charts": charts.Scripts(), "generated": generated,
		"site": fstest.MapFS{"internal/breakeven/breakeven.ts": {Data: breakeven.Script}},
	}
	content, err := sources.Build(entry, func(name string, content []byte) string {
		return path.Base(t.publish(strings.ToLower(path.Base(name)), content))
	}, without...)
	if err != nil {
		return "", err
	}
	return t.publish(name, content), nil
}

func (t *Theme) once(key string, build func() (string, error)) (string, error) {
	t.mu.Lock()
	if t.scripts[key] == nil {
		t.scripts[key] = sync.OnceValues(build)
	}
	built := t.scripts[key]
	t.mu.Unlock()
	return built()
}

// Script returns the path of one script that runs the theme's main.ts and each of the features:
// files beside it that start themselves. A page so loads only the code that it uses.
// Two features have no file: "grids" keeps every kind of chart, and "basic" drops the rarer built-ins.
func (t *Theme) Script(features []string) (string, error) {
	return t.once("app "+strings.Join(features, " "), func() (string, error) {
		var entry strings.Builder
		words, _ := json.Marshal(locale.English())
		wordsScript := fmt.Appendf(nil, `import { useWords } from "../engine/locale"; useWords(%s);`, words)
		entry.WriteString(`import "./words";`)
		for _, feature := range append([]string{"main"}, features...) {
			if path.Ext(feature) == ".ts" {
				fmt.Fprintf(&entry, "import %q;\n", "../charts/"+feature)
			} else if feature != "grids" && feature != "basic" {
				fmt.Fprintf(&entry, "import %q;\n", "../templates/scripts/"+feature)
			}
		}
		var without []string
		if !slices.Contains(features, "grids") { // whose axes may need the rarer formats
			without = append(without, bundle.AllCharts)
			if slices.Contains(features, "basic") {
				without = append(without, bundle.AllBuiltins)
			}
		}
		return t.bundle("generated/entry.ts", "app.js", fstest.MapFS{"words.ts": {Data: wordsScript}, "entry.ts": {Data: []byte(entry.String())}}, without...)
	})
}

// SearchScript returns the path of the script that a search box loads when it is used.
func (t *Theme) SearchScript() (string, error) {
	return t.once("search", func() (string, error) { return t.bundle("templates/scripts/search.ts", "search.js", nil) })
}

// ECharts returns the path of the chart library.
func (t *Theme) ECharts() string {
	published, _ := t.once("echarts", func() (string, error) { return t.publish("echarts.js", charts.ECharts()), nil })
	return published
}

// licences gathers the terms of the fonts and libraries that a site passes on to its readers.
func licences() []byte {
	var text []byte
	for _, files := range []fs.FS{charts.Scripts(), templates.Files()} {
		names, _ := fs.Glob(files, "third_party/*/LICENSE*")
		for _, name := range names {
			content, _ := fs.ReadFile(files, name)
			text = fmt.Appendf(text, "== %s ==\n\n%s\n\n", strings.TrimPrefix(name, "third_party/"), content)
		}
	}
	return text
}
