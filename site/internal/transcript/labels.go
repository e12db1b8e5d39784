package transcript

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// A label says that someone starts to speak. Until settleLabels has seen the whole file,
// it may be only a guess, whose words are still in the line.
type label struct {
	name  string // empty if the speaker changes without being named
	size  int    // how much of the line's text is the label
	proof proof
}

type proof uint8

const (
	unlabelled proof = iota
	ifRepeated       // it could as well be a title or the middle of a sentence
	likely
	certain
)

func declared(name string) label {
	return label{name: strings.Join(strings.FieldsFunc(name, isBlank), " "), proof: certain}
}

func (l label) handsOff(speaker string) bool {
	return l.proof == certain && (l.name == "" || l.name != speaker)
}

var (
	namePrefix  = regexp.MustCompile(`^\[?([^:：\[\](]{1,60}?)\]?(?: ?\([^():]{1,40}\))? ?(?::(?: |$)|： ?)`)
	changeOfCue = regexp.MustCompile(`^(?:>>+ ?|[-–] )`)
)

// readPrefix guesses at "Name: words".
func readPrefix(text string) label {
	const reach = 120
	text = text[:min(len(text), reach)]
	if !strings.Contains(text, ":") && !strings.Contains(text, "：") {
		return label{}
	}
	found := namePrefix.FindStringSubmatch(text)
	if found == nil || !isName(found[1]) {
		return label{}
	}
	guess := label{name: found[1], size: len(found[0]), proof: likely}
	// In lower case, even "host:" may be the end of a clause that was wrapped.
	if isRole(guess.name) && !unicode.IsLower(firstRune(guess.name)) {
		guess.proof = certain
	} else if !isCased(guess.name) {
		guess.proof = ifRepeated
	}
	return guess
}

// readCaptionLabel also knows the marks with which captions show a change of speaker.
func readCaptionLabel(text source.Text) (source.Text, label) {
	mark := changeOfCue.FindString(ahead(text.Value, 0))
	text = from(text, len(mark))
	guess := readPrefix(text.Value)
	if mark != "" {
		guess.proof = certain
	}
	return guess.take(text)
}

// readTextLabel also knows a name on a line of its own, if that line opens a paragraph.
func readTextLabel(text source.Text, opens, bold, stamped bool) (source.Text, label) {
	if strings.HasPrefix(text.Value, ">>") {
		return readCaptionLabel(text)
	}
	guess := readPrefix(text.Value)
	switch name := text.Value; {
	case guess.proof != unlabelled:
		if bold || stamped {
			guess.proof = certain
		}
	case len(name) < 2 || !bold && !unicode.IsUpper(firstRune(name)) || !isName(name):
	case isRole(name):
		guess = label{name, len(name), certain}
	case bold:
		guess = label{name, len(name), likely}
	case opens || strings.Contains(name, " "):
		guess = label{name, len(name), ifRepeated}
	}
	return guess.take(text)
}

// take removes a label from its text, once it is certain.
func (l label) take(text source.Text) (source.Text, label) {
	if l.proof == certain {
		text, l.size = from(text, min(l.size, len(text.Value))), 0
	}
	return text, l
}

// settleLabels decides which guesses are speakers. People speak more than once, whereas
// "Latency: ..." comes once, in a file whose speakers are otherwise clear.
func settleLabels(lines []line) {
	counts, regulars := map[string]int{}, map[string]bool{}
	for _, l := range lines {
		if name := l.label.name; name != "" {
			if counts[name]++; counts[name] > 1 || l.label.proof == certain {
				regulars[name] = true
			}
		}
	}
	// Transcripts often give a full name once, and then a part of it.
	parts := map[string]bool{}
	for name := range regulars {
		for part := range strings.FieldsSeq(name) {
			parts[strings.ToLower(part)] = true
		}
	}
	midSentence := false
	for i := range lines {
		l := &lines[i]
		if guess := l.label; guess.proof == ifRepeated || guess.proof == likely {
			name := guess.name
			words := strings.Fields(name)
			opens := l.fresh || !midSentence
			known := regulars[name] || opens && (parts[strings.ToLower(name)] ||
				guess.size > 0 && len(words) > 1 && (regulars[words[0]] || regulars[words[len(words)-1]]))
			inDialogue := guess.proof == likely && (len(counts) > 1 || i == 0)
			fullName := len(words) > 1 && guess.size < len(l.text.Value)
			switch {
			case guess.proof == ifRepeated && i > 0 && lines[i-1].label.name != "" && lines[i-1].label.proof == certain && lines[i-1].text.Value == "":
				// What follows a name on its own line is speech, however short.
			case known, inDialogue && (fullName || opens && len(regulars) < 2):
				l.label.proof = certain
				l.text, l.label = l.label.take(l.text)
			case opens && guess.size > 0:
				// It may be someone who speaks once. No speaker is better than the wrong one.
				l.label = declared("")
			}
		}
		// Lines that each carry a label are whole turns, with or without a full stop.
		midSentence = l.text.Value != "" && !endsInStop(l.text.Value) && (l.label.proof != certain || l.end > 0)
	}
}
