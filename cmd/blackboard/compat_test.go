package main

// The compatibility test holds today's program to what the first release did with the frozen sites in
// testdata/v1. It runs commands.txt, opens links.txt, and compares what it observes with recorded/.
// Whatever was recorded must still be there; anything may be added.

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	releaseCommit = "b67e4a36c3d3f2b03d47e5a32cca4b0e102cabc8"
	frozen        = "testdata/v1"
)

var record = flag.Bool("record", false, "build the release from git history, and record "+frozen+" with it")

// Facts are what was observed, by name. They must survive a trip through JSON.
type facts = map[string]any

func TestCompatibility(t *testing.T) {
	program := "blackboard"
	if *record {
		program = buildRelease(t)
	}
	work := copyFrozenSites(t)
	cache := t.TempDir()

	commands := facts{}
	for _, line := range frozenLines(t, "commands.txt") {
		// A command that is called again gets a name of its own.
		name := line
		for commands[name] != nil {
			name += " (again)"
		}
		commands[name] = observeCommand(t, program, work, cache, strings.Split(line, "  "))
	}
	t.Run("commands", func(t *testing.T) { holdTo(t, "commands.json", commands) })
	t.Run("sites", func(t *testing.T) { holdTo(t, "sites.json", observeSites(t, work)) })
	t.Run("links", func(t *testing.T) { holdTo(t, "links.json", observeLinks(t, work)) })
}

func buildRelease(t *testing.T) string {
	dir := t.TempDir()
	for _, args := range [][]string{
		{"git", "-C", "../..", "archive", "-o", filepath.Join(dir, "release.tar"), releaseCommit},
		{"tar", "-C", dir, "-xf", filepath.Join(dir, "release.tar")},
		{"go", "-C", dir, "build", "-o", "release.exe", "./cmd/blackboard"},
	} {
		if printed, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", args, err, printed)
		}
	}
	return filepath.Join(dir, "release.exe")
}

// copyFrozenSites adds one more claim than fits on a page of a list.
func copyFrozenSites(t *testing.T) string {
	work := t.TempDir()
	must(t, os.CopyFS(work, os.DirFS(frozen)))
	must(t, os.RemoveAll(filepath.Join(work, "recorded")))
	folder := filepath.Join(work, "bakery/content/orders")
	must(t, os.Mkdir(folder, 0o755))
	for number := range 51 {
		text := fmt.Sprintf("+++\ntags = [\"orders\"]\nextra.filler = true\nclaim.statement = \"Order %d is ready\"\n+++\n", number)
		must(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%02d.md", number)), []byte(text), 0o644))
	}
	return work
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func frozenLines(t *testing.T, name string) []string {
	content, err := os.ReadFile(filepath.Join(frozen, name))
	must(t, err)
	return slices.DeleteFunc(strings.Split(string(content), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

func recorded(t *testing.T, name string) facts {
	content, err := os.ReadFile(filepath.Join(frozen, "recorded", name))
	must(t, err)
	var all facts
	must(t, json.Unmarshal(content, &all))
	return all
}

// holdTo compares the facts with a recording, or under -record writes it.
func holdTo(t *testing.T, name string, observed facts) {
	if !*record {
		for _, broken := range brokenPromises(name, recorded(t, name), throughJSON(t, observed)) {
			t.Error(broken)
		}
		return
	}
	var out bytes.Buffer
	writeFacts(t, &out, observed, "")
	out.WriteByte('\n')
	must(t, os.WriteFile(filepath.Join(frozen, "recorded", name), out.Bytes(), 0o644))
}

// writeFacts writes JSON in which whatever is short stays on one line.
func writeFacts(t *testing.T, out *bytes.Buffer, value any, indent string) {
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	must(t, encoder.Encode(value))
	object, isObject := value.(facts)
	if !isObject || compact.Len() < 240 {
		out.Write(bytes.TrimSpace(compact.Bytes()))
		return
	}
	separator := "{"
	for _, key := range slices.Sorted(maps.Keys(object)) {
		out.WriteString(separator + "\n " + indent)
		writeFacts(t, out, key, "")
		out.WriteString(": ")
		writeFacts(t, out, object[key], indent+" ")
		separator = ","
	}
	out.WriteString("\n" + indent + "}")
}

func throughJSON(t *testing.T, value any) any {
	encoded, err := json.Marshal(value)
	must(t, err)
	var decoded any
	must(t, json.Unmarshal(encoded, &decoded))
	return decoded
}

// brokenPromises lists where decoded JSON departs from a recording. An object may gain keys; a list may not gain items.
func brokenPromises(place string, want, got any) []string {
	var broken []string
	switch want := want.(type) {
	case facts:
		object, isObject := got.(facts)
		if !isObject {
			break
		}
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if value, exists := object[key]; exists {
				broken = append(broken, brokenPromises(place+" › "+key, want[key], value)...)
			} else {
				broken = append(broken, place+" › "+key+" is gone")
			}
		}
		return broken
	case []any:
		list, isList := got.([]any)
		if !isList || len(list) != len(want) {
			break
		}
		for i := range want {
			broken = append(broken, brokenPromises(fmt.Sprintf("%s[%d]", place, i), want[i], list[i])...)
		}
		return broken
	case float64:
		if number, isNumber := got.(float64); isNumber && sameNumber(want, number) {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s\n     got %#v\nreleased %#v", place, got, want)}
}

// sameNumber is the language's ==, which forgives the last bits unless both numbers are counts.
func sameNumber(a, b float64) bool {
	isCount := func(x float64) bool { return x == math.Trunc(x) && math.Abs(x) <= 1<<53 }
	if isCount(a) && isCount(b) {
		return a == b
	}
	return math.Abs(a-b) <= 1e-12*math.Abs(a)
}

func TestCompatibilityAllowsOnlyAdditions(t *testing.T) {
	const released = `{"a": {"n": 0.3, "count": 4503599627370496, "list": ["x", null]}}`
	for later, want := range map[string]int{
		`{"a": {"n": 0.30000000000000004, "count": 4503599627370496, "list": ["x", null], "new": 1}, "b": 2}`: 0,

		`{"a": {"n": 0.3000001, "count": 4503599627370497, "list": ["y", 0]}}`:   4,
		`{"a": {"n": "0.3", "count": 4503599627370496, "list": ["x", null, 1]}}`: 2,
		`{"a": {"n": 0.3}}`: 2,
		`{"a": []}`:         1,
	} {
		broken := brokenPromises("", throughJSON(t, json.RawMessage(released)), throughJSON(t, json.RawMessage(later)))
		if len(broken) != want {
			t.Errorf("%s breaks %d promises, want %d: %q", later, len(broken), want, broken)
		}
	}
}
