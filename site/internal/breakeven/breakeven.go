// Package breakeven finds the stretches of a slider over which a verdict has each outcome, and
// words them. breakeven.ts is its twin in the browser.
package breakeven

import (
	_ "embed"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
)

// Script is breakeven.ts.
//
//go:embed breakeven.ts
var Script []byte

// An Outcome is what a verdict reads.
type Outcome int

// The outcomes. Unknown is for a point at which the verdict can't be computed.
const (
	Unknown Outcome = iota - 1
	Fails
	Partly
	Holds
)

// A Stretch is a part of a slider's range with one outcome. Both ends are in it.
type Stretch struct {
	From, To float64
	Outcome  Outcome
}

// An Effort says how finely to search: the points to scan, and the halvings between two that differ.
type Effort struct {
	Points   int `json:"points"`
	Halvings int `json:"halvings"`
}

// Fine places a boundary to about a billionth of the track. Coarse is for a verdict that runs every draw at each point.
var (
	Fine   = Effort{128, 24}
	Coarse = Effort{12, 10}
)

// A verdict that flips at every point would otherwise take thousands of halvings.
const maxBoundaries = 24

// Find scans a slider's range, and the value at which it stands.
func Find(s engine.Slider, current float64, effort Effort, outcomeAt func(float64) Outcome) []Stretch {
	points := []float64{current}
	for i := range effort.Points + 1 {
		points = append(points, between(s, s.Min, s.Max, float64(i)/float64(effort.Points)))
	}
	slices.Sort(points)
	stretches := []Stretch{{points[0], points[0], outcomeAt(points[0])}}
	var reach func(x float64, outcome Outcome, halvings int)
	reach = func(x float64, outcome Outcome, halvings int) {
		last := &stretches[len(stretches)-1]
		middle := between(s, last.To, x, 0.5)
		switch {
		case outcome == last.Outcome:
			last.To = x
		case halvings == 0 || len(stretches) > maxBoundaries || middle <= last.To || middle >= x:
			stretches = append(stretches, Stretch{x, x, outcome})
		default:
			reach(middle, outcomeAt(middle), halvings-1)
			reach(x, outcome, halvings-1)
		}
	}
	for _, x := range slices.Compact(points)[1:] {
		reach(x, outcomeAt(x), effort.Halvings)
	}
	for i := 1; i < len(stretches) && !s.Log && s.Step == 0; i++ {
		// A boundary at zero would otherwise read as a few billionths.
		if left, right := &stretches[i-1], &stretches[i]; left.To <= 0 && right.From >= 0 {
			left.To, right.From = 0, 0
		}
	}
	return stretches
}

// between returns the slider's nearest value to a share of the way from low to high.
func between(s engine.Slider, low, high, share float64) float64 {
	if share == 0 || share == 1 {
		return low*(1-share) + high*share
	}
	x := low + share*(high-low)
	if s.Log {
		x = low * math.Pow(high/low, share)
	}
	if s.Step == 0 {
		return x
	}
	stepped := min(s.Min+math.Floor((x-s.Min)/s.Step+0.5)*s.Step, s.Max)
	if stepped <= low && low+s.Step < high { // on a log scale, the middle of two steps is nearer the lower
		return low + s.Step
	}
	return stepped
}

// An amount is a number, with any word or power that scales it, and then a unit.
var amount = regexp.MustCompile(`^(\S+(?: thousand| \w+illion| × \S+)?)(.*)$`)

// Span writes two amounts around a word, naming a unit that they share only once.
func Span(low, word, high string) string {
	if from, to := amount.FindStringSubmatch(low), amount.FindStringSubmatch(high); from != nil && to != nil && from[2] == to[2] {
		// "5 to 20 million" would read as five million.
		if strings.Contains(from[1], " ") || !strings.Contains(to[1], " ") {
			low = from[1]
		}
	}
	return low + " " + word + " " + high
}

// Sentence says where a verdict holds. text writes one of the slider's values.
func Sentence(label string, stretches []Stretch, text func(float64) string) string {
	whole := "range of " + label + ", from " + Span(text(stretches[0].From), "to", text(stretches[len(stretches)-1].To)) + "."
	where := func(outcomes ...Outcome) string {
		var parts []string
		var low string
		for i, s := range stretches {
			if !slices.Contains(outcomes, s.Outcome) {
				continue
			}
			if i > 0 && slices.Contains(outcomes, stretches[i-1].Outcome) {
				parts = parts[:len(parts)-1] // it goes on from the last
			} else {
				low = text(s.From)
			}
			if high := text(s.To); low == high {
				parts = append(parts, low)
			} else {
				parts = append(parts, "between "+Span(low, "and", high))
			}
		}
		if len(parts) > 4 {
			parts = append(parts[:3], fmt.Sprintf("in %d more stretches", len(parts)-3))
		}
		return strings.Join(parts, ", or ")
	}
	holds, partly, unknown := where(Holds), where(Partly), where(Unknown)
	var sentence string
	switch {
	case holds != "" && len(stretches) == 1:
		return "Holds across the whole " + whole
	case partly != "" && len(stretches) == 1:
		return "Partly holds across the whole " + whole
	case holds != "" && partly != "":
		sentence = "Holds while " + label + " is " + holds + "; at least partly, " + where(Holds, Partly) + "."
	case holds != "":
		sentence = "Holds while " + label + " is " + holds + "."
	case partly != "":
		sentence = "Partly holds while " + label + " is " + partly + ", and never fully."
	default:
		sentence = "Holds nowhere in the " + whole
	}
	if unknown != "" {
		sentence += " It can’t be computed while that is " + unknown + "."
	}
	return sentence
}

// Shading is a CSS gradient that colours the stretches along the slider's track.
func Shading(s engine.Slider, stretches []Stretch) string {
	stops := make([]string, len(stretches))
	for i, stretch := range stretches {
		end := 1.0
		if i+1 < len(stretches) {
			end = (Share(s, stretch.To) + Share(s, stretches[i+1].From)) / 2
		}
		colour := map[Outcome]string{Holds: "var(--holds)", Partly: "var(--partly)"}[stretch.Outcome]
		if colour == "" {
			colour = "#0000"
		}
		stops[i] = fmt.Sprintf("%s 0 %v%%", colour, math.Floor(end*1000+0.5)/10)
	}
	return "linear-gradient(90deg," + strings.Join(stops, ",") + ")"
}

// Share is how far along its track a slider's value lies, from 0 to 1.
func Share(s engine.Slider, x float64) float64 {
	if s.Log {
		return math.Log(x/s.Min) / math.Log(s.Max/s.Min)
	}
	return (x - s.Min) / (s.Max - s.Min)
}
