package transcript

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Neighbouring sentences are merged while they come to no more words than this.
const maxMerged = 70

var (
	cardinals = setOf(`two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
		seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety`)
	amounts = setOf(`hundred hundreds thousand thousands million millions billion billions trillion trillions
		quadrillion dozen dozens twice thrice halve halves halved halving doubles doubled doubling
		triple triples tripled tripling quadruple quadrupled thirds tenths hundredth thousandth millionth`)
	ones      = setOf("one two three four five six seven eight nine")
	fractions = setOf("third quarter fifth sixth eighth tenth")
	units     = regexp.MustCompile(`^(?:percent|x|times|[kmgt][bw]h?|ms|k[gm]|(?:kilo|mega|giga|tera|peta|exa|milli|micro|nano)?` +
		`(?:byte|bit|watt|flop|second|meter|metre|gram|joule)s?|(?:dollar|cent|euro|pound|token|ton|tonne|mile|degree|minute|hour|week|month|year)s?)$`)

	// After these, a number names something and does not measure it.
	naming = setOf(`episode ep chapter part season section version page figure slide step number question level phase
		january february march april june july august september october november december`)
	dating     = setOf("in since until by before after from during early late mid year")
	clockWords = setOf("am pm oclock")
	notPlurals = setOf("is was has does as its his this thats whats theres plus versus vs")

	year     = regexp.MustCompile(`^(?:1[6-9]|20)\d\d$`)
	notCount = regexp.MustCompile(`^(?:\d+#(?:st|nd|rd|th|d|am|pm)|(?:\d\d)?\d0#s|\d+(?::\d\d)+(?:\.\d+)?#(?:am|pm)?|\d+/\d+/\d+#|\d+\.\d+\.[\d.]+#)$`)
)

// Numerical returns the sentences that make numerical claims, in digits or in English words.
// Neighbours by one speaker are merged.
func (t *Transcript) Numerical() []Passage {
	var found []match
	var last match
	for i := 0; i < len(t.words); i++ {
		if !t.isQuantity(i) {
			continue
		}
		next := match{max(last.end, t.edge(i, -1)), t.edge(i+1, 1)}
		if found != nil && next.first == last.end && next.end-last.first <= maxMerged &&
			!slices.ContainsFunc(t.turnsBefore(next.first), func(u turn) bool { return u.handoff }) {
			next.first, found = last.first, found[:len(found)-1]
		}
		found, last, i = append(found, next), next, next.end-1
	}
	var passages []Passage
	for _, m := range found {
		passages = append(passages, t.punctuated(m.first, m.end))
	}
	return passages
}

func (t *Transcript) isQuantity(i int) bool {
	key, before, after := t.key(i), t.neighbour(i, -1), t.neighbour(i, 1)
	switch {
	case unicode.IsNumber(firstRune(strings.TrimPrefix(key, "-"))):
		return t.isNumeralQuantity(i)
	case cardinals[key]:
		century := func(key string) bool { return key == "nineteen" || key == "twenty" }
		spokenYear := century(key) && cardinals[after] && !ones[after] ||
			century(before) && !ones[key] || century(t.key(i-2)) && cardinals[before] && !ones[before]
		return units.MatchString(after) || !spokenYear && !naming[before] && !clockWords[after] && before != "you" && before != "the"
	case key == "one" || key == "zero":
		return units.MatchString(after) || fractions[after] || after == "point" && ones[t.key(i+2)] ||
			after == "in" && cardinals[t.key(i+2)]
	case key == "half":
		return before != "first" && before != "second" && before != "other"
	case key == "double":
		return after != "check" && after != "down" && after != "click"
	case fractions[key]:
		return before == "a" && (after == "of" || after == "as" || after == "the" || after == "")
	case key == "magnitude":
		return before == "of"
	}
	multiple, isFold := strings.CutSuffix(key, "fold")
	return amounts[key] || isFold && (cardinals[multiple] || amounts[multiple])
}

func (t *Transcript) isNumeralQuantity(i int) bool {
	word, before, after := t.spelling(i), t.neighbour(i, -1), t.neighbour(i, 1)
	switch {
	case notCount.MatchString(t.key(i)):
		return false
	case unicode.Is(unicode.Sc, lastRune(before)) || unicode.Is(unicode.Sc, firstRune(after)):
		return true
	case year.MatchString(word):
		plural := strings.HasSuffix(after, "s") && !notPlurals[after]
		return units.MatchString(after) || plural && !dating[before] && before != "the"
	case units.MatchString(after):
		return true
	case naming[before] || clockWords[after]:
		return false
	}
	// "GPT-4" and "Llama 3" are names, and "2024-05" is a date.
	hyphenated := t.gapBefore(i) == "-" && !cardinals[before] && before != "sub"
	versioned := before != "" && len(word) <= 3 && (len(word) == 1 || word[1] == '.') && t.gapBefore(i) == " " &&
		unicode.IsUpper(firstRune(t.spelling(i-1))) && (!t.startsSentence(i-1) || t.spelling(i-1) == strings.ToUpper(before) && len(before) > 1)
	return !hyphenated && !versioned
}

// neighbour returns the key of the word before or after, unless punctuation parts the two.
func (t *Transcript) neighbour(i, step int) string {
	if gap := t.gapBefore(max(i, i+step)); gap != "" && gap != " " && gap != "-" {
		return ""
	}
	return t.key(i + step)
}
