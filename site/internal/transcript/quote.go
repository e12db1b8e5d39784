package transcript

import (
	"regexp"
	"strings"
	"unicode"
)

const (
	maxOmitted  = 150 // words that an ellipsis may stand for
	maxReplaced = 8   // words that an editor's [insertion] may stand for

	// Each part costs a pass over the transcript. Marks beyond these may skip nothing.
	maxParts = 32
)

// A part is a run of quoted words that were spoken together.
type part struct {
	keys    string
	gap     int  // how many words may come between the part before and this one
	openEnd bool // its last word may go on, as "run[s]" quotes "running"
}

var (
	editorsMark = regexp.MustCompile(`\[[^\[\]]*\](?:['’]\pL+)?|[…⋯]+|\.{3,}|\.(?:[ \x{A0}]\.){2,}`)
	changedCase = regexp.MustCompile(`(^|[^\pL\pM])\[(\pL\pM*)\](\pL)`)
)

// splitQuote cuts a quote at its omissions and insertions.
func splitQuote(quote string) []part {
	quote = changedCase.ReplaceAllString(quote, "$1$2$3")
	var parts []part
	var tail strings.Builder
	start, gap := 0, 0
	add := func(words string, openEnd bool) {
		keys := newIndex(words).keys
		switch {
		case keys == "":
			return
		case len(parts) < maxParts:
			parts = append(parts, part{keys, gap, openEnd})
		default:
			tail.WriteString(keys)
		}
		gap = 0
	}
	for _, found := range editorsMark.FindAllStringIndex(quote, -1) {
		words, mark := quote[start:found[0]], quote[found[0]:found[1]]
		insertion := strings.ContainsFunc(mark, isWordRune)
		add(words, insertion && unicode.IsLetter(lastRune(words)))
		if insertion {
			gap = max(gap, maxReplaced)
		} else {
			gap = maxOmitted
		}
		start = found[1]
	}
	add(quote[start:], false)
	if tail.Len() > 0 {
		parts[maxParts-1].keys += tail.String()
	}
	return parts
}
