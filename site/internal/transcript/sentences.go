package transcript

import (
	"slices"
	"strings"
	"unicode"
)

const (
	maxWidening = 60 // words searched each way for the edge of a sentence
	fallback    = 15 // words added, at most, where there is no such edge

	stops   = ".!?。！？؟।"
	openers = "\"'“‘«¿¡(「『"
	closers = "\"'”’»)」』"
)

var abbreviations = setOf("vs etc eg ie approx inc")

// Sentences widens a passage of this transcript to whole sentences.
// In captions without punctuation it adds a few words, up to the edge of a cue if one is near.
func (t *Transcript) Sentences(p Passage) Passage {
	if p.At.File != t.text.Whole().File || p.first >= p.end {
		return p
	}
	return t.punctuated(t.edge(p.first, -1), t.edge(p.end, 1))
}

// edge walks from a place between words, backward or forward, to where a sentence starts.
func (t *Transcript) edge(start, step int) int {
	for distance := range maxWidening + 1 {
		if i := start + step*distance; t.startsSentence(i) {
			return i
		}
	}
	for distance := fallback; distance >= 0; distance-- {
		if i := start + step*distance; t.turnOf(i) != t.turnOf(i-1) {
			return i
		}
	}
	return start + step*fallback
}

func (t *Transcript) startsSentence(i int) bool {
	if i == 0 || i == len(t.words) {
		return true
	}
	if slices.ContainsFunc(t.turnsBefore(i), func(u turn) bool { return u.handoff || u.fresh }) {
		return true
	}
	gap := t.gapBefore(i)
	stop := strings.IndexAny(gap, stops)
	if stop < 0 || gap[stop] != '.' {
		return stop >= 0
	}
	before, word := t.key(i-1), t.spelling(i)
	trailsOff := strings.Contains(gap, "..")
	initial := len(before) == 1 && (unicode.IsUpper(firstRune(t.spelling(i-1))) || t.gapBefore(i-1) == ".")
	switch {
	case !strings.Contains(gap, " "), titles[before] && unicode.IsUpper(firstRune(t.spelling(i-1))):
		return false
	case trailsOff, initial, abbreviations[before]:
		return unicode.IsUpper(firstRune(word)) && notNames[t.key(i)]
	}
	return true
}

// turnsBefore returns the turns that begin between a word and the one before it.
func (t *Transcript) turnsBefore(i int) []turn {
	return t.turns[t.turnOf(i-1)+1 : t.turnOf(i)+1]
}

// punctuated is passage with the punctuation that belongs to its first and last words.
func (t *Transcript) punctuated(first, end int) Passage {
	p := t.passage(first, end)
	before, after := t.gapBefore(first), t.gapBefore(end)
	start := int(t.words[first].start) - len(before) + len(strings.TrimRight(before, openers))
	stop := int(t.words[end-1].end) + len(after) - len(strings.TrimLeft(after, stops+closers+"…"))
	p.Text, p.At = t.text.Value[start:stop], t.text.Span(start, stop)
	return p
}

func endsInStop(text string) bool {
	return strings.ContainsRune(stops+"…]", lastRune(strings.TrimRight(text, closers)))
}
