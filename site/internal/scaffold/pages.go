package scaffold

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

//go:embed claim.md
var claimBody string

// Episode starts an episode in dir, and returns the path of its page. If dir already holds
// a transcript, the page names it.
func Episode(dir, name string) (string, error) {
	if hugoIndex := filepath.Join(dir, "_index.md"); isFile(hugoIndex) {
		return "", inTheWay(hugoIndex)
	}
	page := "+++\ntitle = " + quoted(literal(titleOf(name))) + "\n\n[episode]\n" +
		setting("transcript", transcriptIn(dir), "transcript.vtt") +
		`# show = "The name of the show"
# hosts = []
# guests = []
# duration = "1:02:03"
# links = [{ title = "Listen", url = "https://example.org/episode" }]
# chapters = [{ at = "0:00", title = "Introduction" }]
+++

Say what the episode is about.
`
	path := filepath.Join(dir, "index.md")
	return path, create(path, []byte(page))
}

// transcriptIn returns the name of the one file in dir that looks like a transcript, or "".
func transcriptIn(dir string) string {
	entries, _ := os.ReadDir(dir)
	var found []string
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		isCaptions := slices.Contains([]string{".vtt", ".srt"}, filepath.Ext(name))
		isNamedSo := strings.Contains(name, "transcript") && slices.Contains([]string{".txt", ".json"}, filepath.Ext(name))
		if !entry.IsDir() && !strings.HasPrefix(name, ".") && (isCaptions || isNamedSo) {
			found = append(found, entry.Name())
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// Said is a passage that an essay starts from. Any part may be unknown.
type Said struct{ Quote, Speaker, At string }

// Claim starts an essay at path.
func Claim(path string, said Said) error {
	title := titleOf(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	page := "+++\ntitle = " + quoted(literal(title)) + "\n\n[claim]\n" +
		"statement = " + quoted(literal(cmp.Or(said.Quote, title))) + "\n" +
		setting("quote", said.Quote, "The words as they were said") +
		setting("speaker", said.Speaker, "Who said them") +
		setting("at", said.At, "4:21") +
		"+++\n" + claimBody
	return create(path, []byte(page))
}

// setting writes a line of TOML or, with no value, an example in a comment.
func setting(key, value, example string) string {
	if value == "" {
		return "# " + key + " = " + quoted(example) + "\n"
	}
	return key + " = " + quoted(value) + "\n"
}

// quoted writes a TOML string, whose escapes are fewer than Go's.
func quoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// literal keeps braces from being read as a value.
func literal(text string) string { return strings.ReplaceAll(text, "{{", `\{{`) }

// titleOf turns a file's name into a title. A name with spaces is one already.
func titleOf(name string) string {
	if !strings.Contains(name, " ") {
		name = strings.NewReplacer("-", " ", "_", " ").Replace(name)
	}
	name = cmp.Or(strings.TrimSpace(name), "Untitled")
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToTitle(first)) + name[size:]
}

// FolderName turns an episode's name into one that suits a folder. It is "" if the name has no word.
func FolderName(name string) string {
	words := strings.FieldsFunc(strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(name)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number)
	})
	return strings.Join(words, "-")
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
