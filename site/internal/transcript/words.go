package transcript

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// numberEnd follows each number in a key, so that "1 5" and "15" differ.
const numberEnd = "#"

// An index holds the words of a text and their keys. Keys are joined with nothing between them,
// which is what lets "over-trained", "over trained" and "overtrained" match.
type index struct {
	words []word
	keys  string
}

// A word is text[start:end], and its key starts at keys[key].
type word struct{ start, end, key int32 }

var (
	// Transcribers' asides are not speech, and quotes leave them out unmarked.
	aside     = regexp.MustCompile(`^(?:\[[^\[\]]{1,80}\]|\((?i:laugh|chuckl|cough|sigh|applause|music|inaudible|crosstalk)[a-z]{0,4}\))`)
	number    = regexp.MustCompile(`\.?\d+(?:[.,:/^]\d+)*`)
	thousands = regexp.MustCompile(`^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$`)
	folder    = cases.Fold()
)

func newIndex(text string) index {
	var words []word
	var keys strings.Builder
	keys.Grow(len(text))
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == '[' || r == '(' {
			size = max(size, len(aside.FindString(ahead(text, i))))
		} else if end := wordEnd(text, i); end > i {
			size = end - i
			if key := keyOf(text[i:end]); key != "" {
				words = append(words, word{int32(i), int32(end), int32(keys.Len())})
				keys.WriteString(key)
			}
		}
		i += size
	}
	return index{words, keys.String()}
}

// key returns the key of a word, or nothing if there is no such word.
func (x index) key(i int) string {
	switch {
	case i < 0 || i >= len(x.words):
		return ""
	case i == len(x.words)-1:
		return x.keys[x.words[i].key:]
	}
	return x.keys[x.words[i].key:x.words[i+1].key]
}

func (x index) keyList() []string {
	keys := make([]string, len(x.words))
	for i := range keys {
		keys[i] = x.key(i)
	}
	return keys
}

// wordEnd returns the end of the word that starts at text[start], or start if none does.
// A symbol that carries meaning is a word, and so is each letter of a script without spaces.
func wordEnd(text string, start int) int {
	r, size := utf8.DecodeRuneInString(text[start:])
	end := start + size
	if isSymbol(r) || isUnspaced(r) {
		return len(text) - len(strings.TrimLeftFunc(text[end:], isMark))
	}
	if !isWordRune(r) || isMark(r) {
		if !opensNumber(text, start) {
			return start
		}
		if sign, size := utf8.DecodeRuneInString(text[end:]); isSymbol(sign) {
			return end + size
		}
	}
	for before := r; end < len(text); before, end = r, end+size {
		r, size = utf8.DecodeRuneInString(text[end:])
		if isWordRune(r) && !isUnspaced(r) {
			continue
		}
		after := firstRune(text[end+size:])
		switch r {
		case '.', '．', ',', ':', '/', '^':
			if isDigit(after) && (isDigit(before) || isMinus(before)) {
				continue
			}
		case '\'', '’', '‘', 'ʼ', '´', '\u00AD', '\u200C', '\u200D', '\u2060':
			if isWordRune(after) && !isUnspaced(after) && (!isDigit(before) || !isDigit(after)) {
				continue
			}
		}
		break
	}
	return end
}

// opensNumber recognises the sign of "-5" or "-$5" and the point of ".5", but not the dash of "3-5".
func opensNumber(text string, i int) bool {
	r, size := utf8.DecodeRuneInString(text[i:])
	if r != '.' && !isMinus(r) {
		return false
	}
	before, rest := lastRune(text[:i]), text[i+size:]
	if r != '−' && i > 0 && !unicode.IsSpace(before) && !unicode.In(before, unicode.Sc, unicode.Sm, unicode.Ps, unicode.Pi) && before != '"' {
		return false
	}
	if r != '.' {
		if unicode.Is(unicode.Sc, firstRune(rest)) {
			return true
		}
		rest = strings.TrimPrefix(rest, ".")
	}
	return isDigit(firstRune(rest))
}

func keyOf(word string) string {
	switch word {
	case "%", "％":
		return "percent"
	case "×":
		return "x"
	}
	if strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		form := norm.NFKD
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.No, r) }) {
			form = norm.NFD // or 10² would become 102
		}
		word = form.String(folder.String(form.String(strings.Map(plainRune, word))))
	}
	word = strings.ReplaceAll(strings.ToLower(word), "'", "")
	switch {
	case isInteger(word):
		return word + numberEnd
	case !strings.ContainsFunc(word, isDigit):
		return word
	}
	return number.ReplaceAllStringFunc(word, func(digits string) string {
		if digits[0] == '.' {
			digits = "0" + digits
		} else if thousands.MatchString(digits) {
			digits = strings.ReplaceAll(digits, ",", "")
		}
		return digits + numberEnd
	})
}

// plainRune drops apostrophes and invisible characters, and spells every minus alike.
func plainRune(r rune) rune {
	switch {
	case isMinus(r):
		return '-'
	case strings.ContainsRune("’‘ʼ´", r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	}
	return r
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) && r != 'ʼ' || unicode.IsNumber(r) || isMark(r)
}

// Half-width katakana writes its voicing marks as letters.
func isMark(r rune) bool { return r >= 0x300 && (unicode.IsMark(r) || r == 'ﾞ' || r == 'ﾟ') }

func isSymbol(r rune) bool {
	if r < utf8.RuneSelf {
		return strings.ContainsRune("$%+<=>", r)
	}
	return r == '％' || r == '‰' || r != '−' && r != '～' && unicode.In(r, unicode.Sc, unicode.Sm)
}

func isUnspaced(r rune) bool {
	return r >= 0xE00 && unicode.IsLetter(r) && !isMark(r) && (isEastAsian(r) ||
		unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan))
}

// isEastAsian covers Chinese and Japanese, with their punctuation.
func isEastAsian(r rune) bool {
	return r >= 0x3000 && (r <= 0x30FF || strings.ContainsRune("，！？：；ｰ", r) || unicode.In(r, unicode.Han, unicode.Katakana))
}

func isMinus(r rune) bool { return r == '-' || r == '−' || r == '–' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' || r >= utf8.RuneSelf && unicode.IsDigit(r) }

func isInteger(text string) bool { return text != "" && strings.TrimLeftFunc(text, isDigit) == "" }
