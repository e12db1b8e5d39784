package main

// What the compatibility test observes. It reads pages by what the frozen sites themselves put there,
// so that the program's own markup and wording are free to change:
//
//   - data-probe="name" marks an element whose text, table cells or links are promised.
//   - <meta data-field="name"> is template data, printed by partials/data.html.
//   - «word» is a label, caption or the like that must reach the page; «private» must reach no file.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/blackboard-reports/blackboard/internal/browsertest"
)

var (
	flagPattern     = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[a-z-]+)`)
	timePattern     = regexp.MustCompile(`(?m)^\d+:\d\d`)
	markedPattern   = regexp.MustCompile(`«[\w-]+»`)
	hashedPattern   = regexp.MustCompile(`^assets/.*-[0-9a-f]{8,}(\.\w+)$`)
	listedPattern   = regexp.MustCompile(`<(?:id|loc)>([^<]*)<`)
	variablePattern = regexp.MustCompile(`(--[\w-]+):`)
	originPattern   = regexp.MustCompile(`([a-z-]+) [^;]*(https?://\w+\.example\.org|'unsafe-eval')`)
)

// setOf makes facts to which a later release may add.
func setOf(names []string) facts {
	set := facts{}
	for _, name := range names {
		set[name] = true
	}
	return set
}

// captured returns the text of every group of every match.
func captured(pattern *regexp.Regexp, text string) []string {
	var groups []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1:]...)
	}
	return slices.DeleteFunc(groups, func(group string) bool { return group == "" })
}

func observeCommand(t *testing.T, program, work, cache string, args []string) facts {
	command := exec.Command(program, args...)
	command.Dir = work
	command.Env = append(os.Environ(), "BLACKBOARD_CACHE="+cache)
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.Output()
	code, err := exitCode(err)
	must(t, err)

	observed := facts{"exit": code}
	switch {
	case slices.Contains(args, "--help"):
		observed["flags"] = setOf(captured(flagPattern, string(stdout)))
	case args[0] == "check" && slices.Contains(args, "--json"):
		observed["problems"] = observeProblems(t, stdout)
	case slices.Contains(args, "--json"):
		var answer facts
		must(t, json.Unmarshal(stdout, &answer))
		observed["answer"] = withoutWording(answer, "text")
	case args[0] == "eval":
		observed["prints"] = string(stdout)
	case args[0] == "moments":
		observed["times"] = setOf(timePattern.FindAllString(string(stdout), -1))
	case args[0] == "completion" || args[0] == "--version":
		observed["prints"] = bytes.Contains(stdout, []byte("blackboard"))
	}
	if code != 0 && slices.Contains(args, "bakery") {
		t.Fatalf("%s exits with %d:\n%s", args, code, &stderr)
	}
	return observed
}

// withoutWording keeps, of the given fields, only that they hold text.
func withoutWording(object facts, keys ...string) facts {
	for _, key := range keys {
		if text, _ := object[key].(string); text != "" {
			object[key] = "…"
		}
	}
	return object
}

func observeProblems(t *testing.T, printed []byte) facts {
	var problems []facts
	must(t, json.Unmarshal(printed, &problems))
	observed := facts{"is a list": problems != nil}
	for _, problem := range problems {
		name := fmt.Sprint(problem["severity"], " in ", problem["path"])
		if observed[name] == nil {
			delete(problem, "notes")
			observed[name] = withoutWording(problem, "message", "caret", "hint")
		}
	}
	return observed
}

func readFiles(t *testing.T, dir string) map[string][]byte {
	files := map[string][]byte{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

// observeSites looks at all that the commands wrote.
func observeSites(t *testing.T, work string) facts {
	sources := readFiles(t, frozen)
	observed := facts{}
	for _, dir := range []string{"bakery/public", "stall/public", "with-drafts", "alone"} {
		observed[dir] = observeSite(t, readFiles(t, filepath.Join(work, dir)), sources)
	}
	observed["variables that are read"] = observeVariables(readFiles(t, filepath.Join(work, "bakery/public")), sources)
	exists := facts{}
	for _, name := range []string{
		"broken/public", "stall/static/out", "bakery/content/ovens/fifty.md", "bakery/content/ovens/never.md",
		"fresh/content/site.toml", "fresh/content/crumpets/index.md", "fresh/netlify.toml", "fresh/.gitignore", "fresh/public/index.html",
	} {
		_, err := os.Stat(filepath.Join(work, name))
		exists[name] = err == nil
	}
	observed["exists"] = exists
	return observed
}

func observeSite(t *testing.T, files, sources map[string][]byte) facts {
	originals := map[string]string{}
	for name, content := range sources {
		// Of several sources with the same content, any run picks the same one.
		originals[string(content)] = max(originals[string(content)], name)
	}
	observed := facts{}
	hasPrivate := false
	for name, content := range files {
		hasPrivate = hasPrivate || bytes.Contains(content, []byte("«private»"))
		original := originals[string(content)]
		// A name with a hash was never a lasting address, so only its kind is kept.
		address := hashedPattern.ReplaceAllString(name, "assets/*$1")
		switch {
		case original != "":
			observed[address] = "a copy of " + original
		case address != name:
			observed[address] = true
		default:
			observed[address] = observeFile(t, name, files)
		}
	}
	observed["has «private»"] = hasPrivate
	return observed
}

// observeVariables finds which of the variables that theme.css sets have any effect.
func observeVariables(files, sources map[string][]byte) facts {
	read := facts{}
	for _, variable := range captured(variablePattern, string(sources["bakery/templates/theme.css"])) {
		for _, content := range files {
			if bytes.Contains(content, []byte("var("+variable+")")) {
				read[variable] = true
			}
		}
	}
	return read
}

func observeFile(t *testing.T, name string, files map[string][]byte) any {
	content := string(files[name])
	var listed []string
	switch {
	case strings.HasPrefix(name, "orders/") && strings.Contains(content, "Order ") && !strings.Contains(content, "data-field"):
		return true // a filler, of which only the address matters
	case path.Ext(name) == ".html":
		return observePage(t, name, files)
	case path.Base(name) == "values.json":
		return observeValues(t, files[name])
	case name == "feed.xml" || name == "sitemap.xml":
		listed = captured(listedPattern, content)
	case name == "_redirects":
		for line := range strings.Lines(content) {
			if fields := strings.Fields(line); len(fields) > 1 {
				listed = append(listed, fields[0]+" to "+fields[1])
			}
		}
	case name == "_headers":
		for _, match := range originPattern.FindAllStringSubmatch(content, -1) {
			listed = append(listed, match[1]+" "+match[2])
		}
		if strings.Contains(content, "X-Robots-Tag: noindex") {
			listed = append(listed, "the site's own rule")
		}
	default:
		return true
	}
	return setOf(listed)
}

func observeValues(t *testing.T, content []byte) facts {
	var file facts
	must(t, json.Unmarshal(content, &file))
	list, isList := file["definitions"].([]any)
	if !isList {
		t.Fatalf("values.json has no list of definitions: %.200s", content)
	}
	byName := facts{}
	for _, item := range list {
		definition := item.(facts)
		if _, isList := definition["value"].([]any); isList {
			delete(definition, "unit") // the release leaves out a list's unit, which is no promise
		}
		byName[fmt.Sprint(definition["name"])] = withoutWording(definition, "text")
	}
	file["definitions"] = byName
	return file
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func textOf(root *html.Node) string {
	var text strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func observePage(t *testing.T, name string, files map[string][]byte) facts {
	document, err := html.Parse(bytes.NewReader(files[name]))
	must(t, err)
	var anchors []string
	fields := facts{}
	for node := range document.Descendants() {
		id := attribute(node, "id")
		// Nobody links to a part of a picture or a control, and a page's related pages are a ranking.
		isIncidental := node.Namespace == "svg" || node.Data == "input" || node.Data == "select" || id == "related"
		if id != "" && !isIncidental {
			anchors = append(anchors, id)
		}
		if field := attribute(node, "data-field"); field != "" && node.Data == "meta" {
			earlier, _ := fields[field].([]string)
			fields[field] = append(earlier, strings.Join(strings.Fields(attribute(node, "content")), " "))
		}
		if attribute(node, "http-equiv") == "refresh" {
			fields["refresh"] = attribute(node, "content")
		}
		for _, key := range []string{"href", "src", "data-echarts", "data-search"} {
			if address := attribute(node, key); leadsNowhere(address, name, files) {
				t.Errorf("%s refers to %s, which isn't published", name, address)
			}
		}
	}
	observed := facts{}
	for key, group := range map[string]facts{
		"anchors": setOf(anchors),
		"words":   setOf(markedPattern.FindAllString(textOf(document), -1)),
		"fields":  fields,
		"probes":  observeProbes(document),
	} {
		if len(group) > 0 {
			observed[key] = group
		}
	}
	return observed
}

func leadsNowhere(address, page string, files map[string][]byte) bool {
	parsed, err := url.Parse(address)
	if err != nil || parsed.IsAbs() || parsed.Path == "" || path.IsAbs(parsed.Path) {
		return false
	}
	target := path.Join(path.Dir(page), parsed.Path)
	_, isFile := files[target]
	_, isFolder := files[path.Join(target, "index.html")]
	return !isFile && !isFolder
}

// observeProbes reads each probe's table cells, or else its links, or else its text.
func observeProbes(document *html.Node) facts {
	probes := facts{}
	for probe := range document.Descendants() {
		name := attribute(probe, "data-probe")
		if name == "" {
			continue
		}
		var cells, links []string
		for node := range probe.Descendants() {
			if node.Type == html.ElementNode && node.Data == "td" {
				cells = append(cells, textOf(node))
			}
			if address := attribute(node, "href"); address != "" {
				links = append(links, textOf(node)+" → "+address)
			}
		}
		switch {
		case cells != nil:
			probes[name] = cells
		case links != nil:
			probes[name] = links
		default:
			probes[name] = textOf(probe)
		}
	}
	return probes
}

// observeLinks opens each shared link from the disk. It then tries what the released partials must still do.
func observeLinks(t *testing.T, work string) facts {
	tab := browsertest.Open(t)
	released := facts{}
	if !*record {
		released = recorded(t, "links.json")
	}
	observed := facts{}
	readProbes := func(name string) { observed[name] = settledProbes(t, tab, released[name]) }
	open := func(link string) {
		tab.Go("file://" + filepath.ToSlash(work) + "/" + strings.Replace(link, "/?", "/index.html?", 1))
	}
	for _, link := range frozenLines(t, "links.txt") {
		open(link)
		readProbes(link)
	}

	open("bakery/public/sums/live/?batch=48")
	tab.WaitFor(`document.querySelector(".notice p").textContent`)
	tab.Eval(`document.querySelector(".notice [data-action=reset]").click()`, nil)
	readProbes("after Reset")

	tab.Eval(`document.getElementById("heat").scrollIntoView({ behavior: "instant" })`, nil)
	tab.WaitFor(`document.querySelector("script[src*=echarts]")`)
	var paper string
	tab.Eval(`getComputedStyle(document.body).backgroundColor`, &paper)
	observed["the theme's paper"] = paper
	observed["problems"] = append([]string{}, tab.Problems()...)
	return observed
}

// settledProbes waits for the recorded values, since slow ones follow the others. Only the release is
// trusted to say when it is done.
func settledProbes(t *testing.T, tab *browsertest.Tab, want any) facts {
	if *record {
		tab.WaitFor(`!document.querySelector("html.busy")`)
	}
	deadline := time.Now().Add(15 * time.Second)
	for {
		var markup string
		tab.Eval("document.body.outerHTML", &markup)
		document, err := html.Parse(strings.NewReader(markup))
		must(t, err)
		probes := observeProbes(document)
		if *record || brokenPromises("", want, throughJSON(t, probes)) == nil || time.Now().After(deadline) {
			return probes
		}
		time.Sleep(50 * time.Millisecond)
	}
}
