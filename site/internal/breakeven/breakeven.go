// Package breakeven finds the stretches of a slider over which a verdict has each outcome, and
// words them. breakeven.ts is its twin in the browser.
package breakeven

import (
	"cmp"
	"embed"
	"math"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/engine"
	"github.com/blackboard-reports/blackboard/internal/locale"
	"github.com/blackboard-reports/blackboard/site/internal/document"
)

// Scripts holds breakeven.ts.
//
//go:embed breakeven.ts
var Scripts embed.FS

// An Outcome is what a verdict reads.
type Outcome int

// The outcomes. Unknown is for a point at which the verdict can't be computed.
const (
	Unknown Outcome = iota - 1
	Fails
	Partly
	Holds
)

// String is the outcome's name in data, in classes and in the catalogue.
func (o Outcome) String() string {
	return map[Outcome]string{Fails: "fails", Partly: "partly", Holds: "holds"}[o]
}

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

// The stretches that a sentence names.
const maxListed = 4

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

// Sentence says where a verdict holds. ends writes two of the slider's values as a range.
func Sentence(words locale.Catalogue, label string, stretches []Stretch, ends func(low, high float64) (string, string)) string {
	where := func(outcomes ...Outcome) string {
		var parts []string
		for _, s := range joined(stretches, outcomes) {
			if low, high := ends(s.From, s.To); low == high {
				parts = append(parts, low)
			} else {
				parts = append(parts, words.Say("range.between", "low", low, "high", high))
			}
		}
		if len(parts) > maxListed {
			parts = append(parts[:maxListed-1], words.Say("break_even.more", "count", len(parts)-maxListed+1))
		}
		return strings.Join(parts, words.Say("break_even.or"))
	}
	low, high := ends(stretches[0].From, stretches[len(stretches)-1].To)
	holds, partly, unknown := where(Holds), where(Partly), where(Unknown)
	key := "break_even.nowhere"
	switch {
	case holds != "" && len(stretches) == 1:
		key = "break_even.everywhere"
	case partly != "" && len(stretches) == 1:
		key = "break_even.partly_everywhere"
	case holds != "" && partly != "":
		key = "break_even.holds_and_partly"
	case holds != "":
		key = "break_even.holds"
	case partly != "":
		key = "break_even.only_partly"
	}
	sentence := words.Say(key, "label", label, "low", low, "high", high, "where", cmp.Or(holds, partly), "either", where(Holds, Partly))
	if unknown != "" {
		sentence += " " + words.Say("break_even.unknown", "where", unknown)
	}
	return sentence
}

// joined returns the stretches that have any of the outcomes, with neighbours made one.
func joined(stretches []Stretch, outcomes []Outcome) []Stretch {
	var found []Stretch
	for i, s := range stretches {
		switch {
		case !slices.Contains(outcomes, s.Outcome):
		case i > 0 && slices.Contains(outcomes, stretches[i-1].Outcome):
			found[len(found)-1].To = s.To
		default:
			found = append(found, s)
		}
	}
	return found
}

// Shading lays the stretches along the slider's track.
func Shading(s engine.Slider, stretches []Stretch) []document.Shade {
	shades := make([]document.Shade, len(stretches))
	for i, stretch := range stretches {
		end := 1.0
		if i+1 < len(stretches) {
			end = (Share(s, stretch.To) + Share(s, stretches[i+1].From)) / 2
		}
		shades[i] = document.Shade{Outcome: stretch.Outcome.String(), End: math.Floor(end*1000+0.5) / 10}
	}
	return shades
}

// Share is how far along its track a slider's value lies, from 0 to 1.
func Share(s engine.Slider, x float64) float64 {
	if s.Log {
		return math.Log(x/s.Min) / math.Log(s.Max/s.Min)
	}
	return (x - s.Min) / (s.Max - s.Min)
}
