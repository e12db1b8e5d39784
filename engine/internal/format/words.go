package format

import (
	"cmp"
	"strings"
	"sync"

	"github.com/blackboard-reports/blackboard/internal/locale"
)

// Words are a catalogue, with what every number needs from it looked up once.
type Words struct {
	locale.Catalogue
	Group, Decimal, Minus string

	scaleWords, scaleLetters []string // as they follow the digits, by power of a thousand
}

// WordsOf prepares a catalogue that has every key.
func WordsOf(c locale.Catalogue) *Words {
	w := &Words{Catalogue: c, Group: c["number.group"], Decimal: c["number.decimal"], Minus: c["number.minus"], scaleWords: []string{""}}
	w.scaleLetters = append([]string{""}, w.list("number.scale_letters")...)
	for _, word := range w.list("number.scale_words") {
		w.scaleWords = append(w.scaleWords, " "+word)
	}
	return w
}

// English is for messages to an author, and for links.
var English = sync.OnceValue(func() *Words { return WordsOf(locale.English()) })

func (w *Words) list(key string) []string {
	return strings.Split(cmp.Or(w.Catalogue[key], locale.English()[key]), ", ")
}

// Scale spells out a power of ten that is a multiple of three, after a space. It is empty for 0.
func (w *Words) Scale(power int) string { return w.scaleWords[power/3] }

// Digits joins a number's whole digits, in threes if asked, and those of its fraction.
func (w *Words) Digits(whole, fraction string, grouped bool) string {
	for i := len(whole) - 3; grouped && i > 0; i -= 3 {
		whole = whole[:i] + w.Group + whole[i:]
	}
	if fraction == "" {
		return whole
	}
	return whole + w.Decimal + fraction
}
