package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var (
	saveAs   = regexp.MustCompile("(?i)(save this as|add this to) `([^`]+)`[^`]*:$")
	argument = regexp.MustCompile(`"[^"]*"|\S+`)
	// Times, and counts of files, depend on the machine and the theme.
	varying = regexp.MustCompile(`in [\d.]+ m?s\b|\d+ (files? written|unchanged|removed)`)
)

// TestDocs follows each page as a reader would. It saves the blocks that the text says to save,
// runs the commands of console blocks, and compares what they print.
func TestDocs(t *testing.T) {
	t.Setenv("BLACKBOARD_CACHE", t.TempDir())
	for _, name := range []string{"tutorial.md", "commands.md"} {
		t.Run(name, func(t *testing.T) {
			r := reader{t: t, dir: t.TempDir()}
			var sentence, fence, language, block string
			for line := range strings.Lines(readDoc(t, name)) {
				switch text := strings.TrimSpace(line); {
				case fence == "" && strings.HasPrefix(line, "```"):
					language, block = strings.TrimLeft(text, "`"), ""
					fence = strings.TrimSuffix(text, language)
				case fence == "" && text != "":
					sentence = text
				case fence != "" && text == fence:
					r.follow(sentence, language, block)
					sentence, fence = "", ""
				case fence != "":
					block += line
				}
			}
			if r.commands == 0 {
				t.Error("the page has no commands")
			}
		})
	}
}

type reader struct {
	t        *testing.T
	dir      string
	commands int
}

func (r *reader) follow(sentence, language, block string) {
	if match := saveAs.FindStringSubmatch(sentence); match != nil {
		path := filepath.Join(r.dir, match[2])
		if strings.EqualFold(match[1], "add this to") {
			before, err := os.ReadFile(path)
			r.must(err)
			block = string(before) + "\n" + block
		}
		r.must(os.MkdirAll(filepath.Dir(path), 0o755))
		r.must(os.WriteFile(path, []byte(block), 0o644))
	} else if language == "console" {
		for _, step := range strings.Split("\n"+block, "\n$ ")[1:] {
			command, want, _ := strings.Cut(step, "\n")
			if got := r.run(command); steady(got) != steady(want) {
				r.t.Errorf("$ %s\nprints\n%s\nbut the page says\n%s", command, got, want)
			}
		}
	}
}

func (r *reader) run(line string) string {
	args := argument.FindAllString(line, -1)
	for i := range args {
		args[i] = strings.Trim(args[i], `"`)
	}
	if args[0] == "cd" {
		r.dir = filepath.Join(r.dir, args[1])
		return ""
	}
	r.commands++
	command := exec.CommandContext(r.t.Context(), args[0], args[1:]...)
	command.Dir = r.dir
	printed, err := command.CombinedOutput()
	_, err = exitCode(err)
	r.must(err)
	return filepath.ToSlash(string(printed))
}

func (r *reader) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func steady(printed string) string {
	return varying.ReplaceAllString(strings.TrimSpace(printed), "…")
}

func readDoc(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestEveryCommandAndFlagIsDocumented(t *testing.T) {
	page := readDoc(t, "commands.md")
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		if !strings.Contains(page, command.CommandPath()) {
			t.Errorf("commands.md lacks %q", command.CommandPath())
		}
		if command.Name() == "completion" {
			return // cobra's own
		}
		if command.Example == "" {
			t.Errorf("the help of %q has no example", command.CommandPath())
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(page, "`--"+flag.Name) {
				t.Errorf("commands.md lacks --%s of %q", flag.Name, command.CommandPath())
			}
		})
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(rootCommand(&console{}))
}
