package transcript

import (
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/internal/source"
)

// A Change is a place where another speaker takes over, or may.
type Change struct {
	At      source.Span
	Certain bool
}

// quoted returns the passage that some runs of words make. What was said between them, such as
// the listener's "Right", belongs to its text but has no bearing on who is quoted.
func (t *Transcript) quoted(runs []match) Passage {
	p := t.passage(runs[0].first, runs[len(runs)-1].end)
	p.Speakers = nil
	previous := -1
	for _, run := range runs {
		for word := run.first; word < run.end; word++ {
			current := t.turnOf(word)
			if current == previous {
				continue
			}
			p.credit(t.turns[current])
			if previous >= 0 && !p.Change.Certain {
				p.noteChange(t.changeBetween(previous, current))
			}
			previous = current
		}
	}
	return p
}

func (p *Passage) credit(u turn) {
	if p.Unclear.File == nil {
		p.Unclear = u.unclear
	}
	if u.speaker == "" {
		p.Unnamed = true
	} else if !slices.ContainsFunc(p.Speakers, func(name string) bool { return sameVoice(name, u.speaker) }) {
		p.Speakers = append(p.Speakers, u.speaker)
	}
}

func (p *Passage) noteChange(change Change) {
	if change.Certain || p.Change.At.File == nil {
		p.Change = change
	}
}

// changeBetween compares the speakers of two turns. It returns no place if they are the same.
func (t *Transcript) changeBetween(earlier, later int) Change {
	var handoffs []turn
	for _, u := range t.turns[earlier+1 : later+1] {
		if u.handoff {
			handoffs = append(handoffs, u)
		}
	}
	from, to := t.turns[earlier].voice, t.turns[later].voice
	if len(handoffs) == 0 || sameVoice(from, to) {
		return Change{}
	}
	last := handoffs[len(handoffs)-1]
	// After two changes without names, the first speaker may be back.
	certain := from != "" && to != "" || len(handoffs) == 1 && !last.guessed
	return Change{t.text.Span(last.offset, last.offset+1), certain}
}

// sameVoice is SameSpeaker for two labels of one transcript, where "Host 2" and "Co-host" are not "Host".
func sameVoice(a, b string) bool {
	if a == b {
		return a != ""
	}
	tellsApart := func(name string) bool {
		return strings.ContainsFunc(name, isDigit) || slices.Contains(nameWords(name), "co")
	}
	return SameSpeaker(a, b) && tellsApart(a) == tellsApart(b)
}
