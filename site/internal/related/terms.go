package related

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxTerms    = 16
	titleWeight = 3 // a word of the title counts as this many in the text
)

// A Term is a word that tells what a page is about, and how often the page uses it.
type Term struct {
	Word  string
	Count int
}

// Terms returns a page's most frequent telling words, the most frequent first.
func Terms(title, text string) []Term {
	terms := make([]Term, 0, 256)
	places := make(map[string]int, 256)
	count := func(text string, weight int) {
		eachWord(strings.ToLower(text), func(word string) {
			if commonWords[word] {
				return
			}
			word = singular(word)
			if place, seen := places[word]; seen {
				terms[place].Count += weight
				return
			}
			places[word] = len(terms)
			terms = append(terms, Term{word, weight})
		})
	}
	count(title, titleWeight)
	count(text, 1)
	return mostFrequent(terms)
}

// mostFrequent settles a tie for the word that came first in the page.
func mostFrequent(terms []Term) []Term {
	var best []Term
	for _, term := range terms {
		if len(best) == maxTerms && term.Count <= best[maxTerms-1].Count {
			continue
		}
		place, _ := slices.BinarySearchFunc(best, term, func(kept, term Term) int {
			return cmp.Or(cmp.Compare(term.Count, kept.Count), -1)
		})
		best = slices.Insert(best[:min(len(best), maxTerms-1)], place, term)
	}
	for i := range best {
		best[i].Word = strings.Clone(best[i].Word) // or it would keep the whole text alive
	}
	return best
}

// eachWord visits the words of three bytes or more that begin with a letter.
// Chinese and Japanese have no spaces, so there it visits each pair of characters.
func eachWord(text string, visit func(word string)) {
	start, previous := -1, -1 // where the word, and the unspaced character before this one, began
	finish := func(end int) {
		if start >= 0 && end-start >= 3 && text[start] > '9' {
			visit(text[start:end])
		}
		start = -1
	}
	for i, r := range text {
		switch {
		case isUnspaced(r):
			finish(i)
			if previous >= 0 {
				visit(text[previous : i+utf8.RuneLen(r)])
			}
			previous = i
			continue
		case !isWordPart(r):
			finish(i)
		case start < 0:
			start = i
		}
		previous = -1
	}
	finish(len(text))
}

// isUnspaced leaves out hiragana, which mostly spells grammar.
func isUnspaced(r rune) bool {
	return r >= '⺀' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Katakana))
}

func isWordPart(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || '0' <= r && r <= '9'
	}
	return (unicode.IsLetter(r) || unicode.IsMark(r)) && !unicode.Is(unicode.Hiragana, r)
}

// singular gives an English noun and its regular plural one spelling, which need not be a word.
func singular(word string) string {
	if len(word) > 3 && word[len(word)-1] == 's' && word[len(word)-2] != 's' {
		word = word[:len(word)-1]
	}
	if len(word) > 4 {
		for _, ending := range [...]string{"che", "she", "sse", "xe"} {
			if strings.HasSuffix(word, ending) {
				return word[:len(word)-1]
			}
		}
		if stem, found := strings.CutSuffix(word, "ie"); found {
			return stem + "y"
		}
	}
	return word
}
