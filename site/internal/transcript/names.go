package transcript

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	genericName = regexp.MustCompile(`(?i)^(?:(?:(?:unknown|unidentified|male|female) )?(?:speaker|spk|voice|participant|person)` +
		`(?:[ _#-]*\d+|[ _-][a-z])?|unknown|unidentified|[qa]|s?\d+)$`)

	unknownVoice = regexp.MustCompile(`(?i)^(?:unknown|unidentified)(?: speaker| voice)?$`)

	roles     = setOf("host co-host cohost guest interviewer interviewee moderator narrator caller announcer audience panelist producer")
	titles    = setOf("dr mr mrs ms mx prof professor sir dame jr sr st")
	particles = setOf("al bin da de del della den der di dos du el ibn la le ten ter van von y")

	// Words that open a sentence, an aside or a heading, and not a name.
	notNames = setOf(`note notes nb ps warning caution important update edit correction disclaimer disclosure caveat
		example examples source sources summary conclusion introduction intro outro transcript title date topic
		question answer episode chapter part section step point option reason rule lesson problem solution result results
		sponsor sponsors sponsored link links tip hint fact fun spoiler translation meaning quote bottom key takeaway
		editor's editor’s side pro pros cons first second third next finally lastly last one two three number
		remember look listen imagine consider say see think wait again also basically actually honestly anyway
		yes yeah yep no nope ok okay oh right sure well exactly thanks thank hello hi welcome music applause laughter
		i i'm i’m we you they it it's it’s the this that that's that’s these there here here's here’s my our
		and but or so now then plus because if in on at by for to from with until about around what why how when where`)
)

// SameSpeaker reports whether two names can mean one person: whether, without case and titles,
// one has all the words of the other. An empty name is the same as no one.
func SameSpeaker(a, b string) bool {
	short, long := nameWords(a), nameWords(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	inLong := setOf(strings.Join(long, " "))
	return len(short) > 0 && !slices.ContainsFunc(short, func(word string) bool { return !inLong[word] })
}

// SameName reports whether two names have the same words, as "Ada Lovelace" and "Lovelace, Ada" do.
func SameName(a, b string) bool { return nameKey(a) == nameKey(b) }

func nameWords(name string) []string {
	words := newIndex(name).keyList()
	if bare := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return titles[word] }); len(bare) > 0 {
		return bare
	}
	return words
}

// knownName is empty for a label such as "Speaker 1", which tells voices apart but names no one.
func knownName(name string) string {
	if genericName.MatchString(name) {
		return ""
	}
	return name
}

// voiceOf is empty for a label that doesn't even tell voices apart.
func voiceOf(name string) string {
	if unknownVoice.MatchString(name) {
		return ""
	}
	return name
}

// isName reports whether text has the shape of a speaker's label.
func isName(text string) bool {
	const mostBytes, mostWords, mostUncased = 60, 5, 16
	if len(text) > mostBytes || !unicode.IsLetter(firstRune(text)) {
		return false
	}
	if roles[strings.ToLower(text)] || genericName.MatchString(text) {
		return true
	}
	words := strings.Fields(text)
	if len(words) > mostWords || notNames[strings.ToLower(words[0])] || !isCased(text) && utf8.RuneCountInString(text) > mostUncased {
		return false
	}
	for i, word := range words {
		bare, dotted := strings.CutSuffix(word, ".")
		if dotted && !titles[strings.ToLower(bare)] && (i == len(words)-1 || utf8.RuneCountInString(bare) > 1 && !strings.Contains(bare, ".")) {
			return false
		}
		if unicode.IsLower(firstRune(word)) && (!particles[word] || i == 0 || i == len(words)-1) {
			return false
		}
		if strings.ContainsFunc(bare, func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("-'’._·", r) }) {
			return false
		}
	}
	return true
}

// isRole reports whether a name, such as "Guest Engineer" or "Speaker 2", can only be a label.
func isRole(name string) bool {
	words := strings.Fields(strings.ToLower(name))
	return roles[words[0]] || roles[words[len(words)-1]] || genericName.MatchString(name)
}

func isCased(name string) bool { return strings.ToLower(name) != strings.ToUpper(name) }
