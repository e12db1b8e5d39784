// Package suggest finds the name that an author probably meant.
package suggest

import (
	"strings"
)

// Longer words are not typos of anything, and would be slow to compare.
const maxLength = 100

// Nearest returns the candidate closest to word, or "" if none is close. Ties go to the one that
// sorts first, so the answer doesn't depend on the candidates' order.
func Nearest(word string, candidates []string) string {
	target := []rune(strings.ToLower(word))
	if len(target) > maxLength {
		return ""
	}
	best, bestDistance := "", (len(target)+1)/3+1
	for _, candidate := range candidates {
		other := []rune(strings.ToLower(candidate))
		if gap := len(other) - len(target); candidate == word || max(gap, -gap) > bestDistance {
			continue
		}
		d := distance(target, other)
		if d < bestDistance || d == bestDistance && best != "" && candidate < best {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// Hint words the nearest candidate as a question, or returns "".
func Hint(word string, candidates []string) string { return Question(Nearest(word, candidates)) }

// Question asks whether a name was meant. It is "" for no name.
func Question(name string) string {
	if name == "" {
		return ""
	}
	return "did you mean `" + name + "`?"
}

// OneOf is Hint, but lists the candidates when none is close.
func OneOf(word string, candidates []string) string {
	if hint := Hint(word, candidates); hint != "" || len(candidates) == 0 {
		return hint
	}
	const most = 20
	list := "`" + strings.Join(candidates[:min(most, len(candidates))], "`, `") + "`"
	if len(candidates) > most {
		list += ", …"
	}
	return "choose from " + list
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
