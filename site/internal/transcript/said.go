package transcript

import (
	"math"
	"slices"
	"time"
)

// Nearby is how far from its stated time a number may be spoken.
const Nearby = time.Minute

// People round, and two months are not quite 60 days.
const spokenTolerance = 0.02

// Says reports whether one of the amounts is spoken in English, in a cue or turn that comes within
// Nearby of a time. Signs are ignored. A transcript without times has no such turn.
func (t *Transcript) Says(amounts []float64, at time.Duration) bool {
	near := func(u turn) bool { return u.start <= at+Nearby && (u.end == 0 || u.end >= at-Nearby) }
	if !t.IsTimed() {
		return false
	}
	for first := 0; first < len(t.turns); first++ {
		end := first
		for end < len(t.turns) && near(t.turns[end]) {
			end++
		}
		if end > first && anyFits(t.numbersIn(t.firstWordOf(first), t.firstWordOf(end)), amounts) {
			return true
		}
		first = end
	}
	return false
}

// WhereSaid finds the passage nearest to a time in which one of the amounts is plainly spoken.
func (t *Transcript) WhereSaid(amounts []float64, at time.Duration) (Passage, bool) {
	var best Passage
	for _, n := range t.numbersIn(0, len(t.words)) {
		if n.implied || !n.fits(amounts, 1) {
			continue
		}
		p := t.passage(n.word, n.word+1)
		if p.Timed && (!best.Timed || (p.Start-at).Abs() < (best.Start-at).Abs()) {
			best = p
		}
	}
	return best, best.Timed
}

// IsTimed reports whether the transcript has any time stamp.
func (t *Transcript) IsTimed() bool { return t.turns[len(t.turns)-1].timed }

func (t *Transcript) firstWordOf(turn int) int {
	if turn == len(t.turns) {
		return len(t.words)
	}
	i, _ := slices.BinarySearchFunc(t.words, t.turns[turn].offset, func(w word, offset int) int { return int(w.start) - offset })
	return i
}

// anyFits reports whether some number is one of the amounts. A number without a scale may borrow
// another's, as in "37 billion are active, out of 671".
func anyFits(numbers []spokenNumber, amounts []float64) bool {
	scales := map[float64]bool{}
	for _, n := range numbers {
		scales[n.scale] = true
	}
	return slices.ContainsFunc(numbers, func(n spokenNumber) bool {
		for scale := range scales {
			if n.scale == 1 && !n.implied && len(n.sizes) == 0 && n.fits(amounts, scale) {
				return true
			}
		}
		return n.fits(amounts, 1)
	})
}

// fits reports whether the number, times a scale, is one of the amounts as spoken or in base units.
func (n spokenNumber) fits(amounts []float64, scale float64) bool {
	within := func(size float64) bool {
		low, high := n.low*scale*size*(1-spokenTolerance), n.high*scale*size*(1+spokenTolerance)
		return slices.ContainsFunc(amounts, func(amount float64) bool { return low <= math.Abs(amount) && math.Abs(amount) <= high })
	}
	return within(1) || slices.ContainsFunc(n.sizes, within)
}
