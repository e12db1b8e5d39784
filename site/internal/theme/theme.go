// Package theme turns a View into HTML, and builds the styles and scripts that it links to.
// A site's own templates folder overrides the default theme file by file.
package theme

import (
	"bytes"
	"errors"
	"html/template"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/templates"
)

// A Theme is safe for concurrent use.
type Theme struct {
	files     overlay
	folder    string // the site's templates, as its problems name them
	templates *template.Template

	stylesheet, earlyScript, icon, licences string // paths in the site

	mu      sync.Mutex
	assets  map[string][]byte
	scripts map[string]func() (string, error)
}

// An overlay opens a site's file if there is one, and otherwise the default.
type overlay struct{ own fs.FS }

func (o overlay) Open(name string) (fs.File, error) {
	if o.own != nil {
		if file, err := o.own.Open(name); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return templates.Files().Open(name)
}

var functions = template.FuncMap{
	"join":   func(texts []string, separator string) string { return strings.Join(texts, separator) },
	"first":  func(count int, pages []*Page) []*Page { return pages[:min(max(count, 0), len(pages))] },
	"letter": func(number int) string { return string(rune('A' + (number+25)%26)) },
	"plural": func(count int, noun string) string {
		if count != 1 {
			noun += "s"
		}
		return strconv.Itoa(count) + " " + noun
	},
}

// Load reads the theme. own may be nil; folder is what to call it in a problem.
func Load(own fs.FS, folder string, report *source.Report) *Theme {
	t := &Theme{
		files: overlay{own}, folder: folder, templates: template.New("").Funcs(functions).Option("missingkey=zero"),
		assets: map[string][]byte{}, scripts: map[string]func() (string, error){},
	}
	var names []string
	for _, files := range []fs.FS{templates.Files(), own} {
		for _, pattern := range []string{"*.html", "partials/*.html"} {
			if files != nil {
				found, _ := fs.Glob(files, pattern)
				names = append(names, found...)
			}
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if strings.HasPrefix(name, ".") || strings.Contains(name, "/.") {
			continue
		}
		file, err := source.Read(t.files, name, &source.Report{})
		if err != nil {
			report.Errorf(source.Start(folder+"/"+name), "can't read this template: %v", err)
		} else if _, err := t.templates.New(name).Parse(file.Content); err != nil {
			t.Explain(err, report)
		}
	}
	var styleErr, scriptErr error
	t.stylesheet, styleErr = t.bundle("templates/site.css", "site.css", nil)
	t.earlyScript, scriptErr = t.bundle("templates/scripts/early.ts", "early.js", nil)
	icon, _ := fs.ReadFile(t.files, "icon.svg")
	t.icon = t.publish("icon.svg", icon)
	t.licences = t.publish("licences.txt", licences())
	t.Explain(styleErr, report)
	t.Explain(scriptErr, report)
	return t
}

// Render runs the named template. Explain places its error.
func (t *Theme) Render(name string, view *View) ([]byte, error) {
	view.Stylesheet, view.EarlyScript, view.Icon, view.Licences = t.stylesheet, t.earlyScript, t.icon, t.licences
	out := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	out.Reset()
	err := t.templates.ExecuteTemplate(out, name, view)
	return bytes.Clone(out.Bytes()), err
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Go's template packages give a place only within their message.
var templateError = regexp.MustCompile(`(?s)^(?:html/)?template: ?([^:]+)(?::(\d+))?(?::(\d+))?: (?:executing "[^"]*" at )?(.*)$`)

// Explain reports an error from Render or Script at its place in the theme. It ignores nil.
func (t *Theme) Explain(err error, report *source.Report) {
	if err == nil {
		return
	}
	name, line, column, cause := "site.css", 1, 0, err.Error()
	if inBundle, ok := asBundleError(err); ok {
		name, line, column, cause = strings.TrimPrefix(inBundle.Path, "templates/"), inBundle.Line, inBundle.Column, inBundle.Message
	} else if match := templateError.FindStringSubmatch(cause); match != nil {
		name, cause = match[1], strings.ReplaceAll(match[4], "*theme.", "")
		line, _ = strconv.Atoi(match[2])
		column, _ = strconv.Atoi(match[3])
	}
	if strings.Contains(cause, "ends in a non-text context") {
		cause = "this template ends inside a tag, a quoted attribute, a comment or a script"
	}
	content := ""
	if file, err := source.Read(t.files, name, &source.Report{}); err == nil {
		content = file.Content
	}
	at := source.NewFile(t.folder+"/"+name, content).Line(line)
	at.Start = min(at.Start+column, at.End)
	at.End = min(at.Start+1, at.End)
	report.Errorf(at, "%s", cause)
}
