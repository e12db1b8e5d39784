package transcript

import (
	"math"
	"strings"
)

// Sizes are in the calc language's base units: seconds, metres, kilograms, bytes and whole dollars.
const (
	secondsInDay  = 86400
	secondsInYear = 365.25 * secondsInDay
	metresInMile  = 1609.344
)

var (
	// These take a prefix, as in "gigawatts".
	metricNames = map[string]float64{
		"second": 1, "meter": 1, "metre": 1, "gram": 1e-3, "ton": 1e3, "tonne": 1e3, "liter": 1e-3, "litre": 1e-3, "byte": 1, "bit": 0.125,
		"watt": 1, "joule": 1, "hertz": 1, "volt": 1, "amp": 1, "ampere": 1, "newton": 1, "pascal": 1, "calorie": 4.184, "flop": 1,
	}
	namePrefixes = map[string]float64{
		"": 1, "pico": 1e-12, "nano": 1e-9, "micro": 1e-6, "milli": 1e-3, "centi": 1e-2,
		"kilo": 1e3, "mega": 1e6, "giga": 1e9, "tera": 1e12, "peta": 1e15, "exa": 1e18,
	}
	// Keys have no case, so "mb" is four things.
	metricSymbols = map[string][]float64{
		"s": {1}, "m": {1}, "g": {1e-3}, "t": {1e3}, "l": {1e-3}, "b": {1, 0.125}, "bps": {0.125}, "w": {1}, "wh": {3600},
		"j": {1}, "hz": {1}, "v": {1}, "cal": {4.184}, "flop": {1}, "flops": {1},
	}
	symbolPrefixes = map[string][]float64{
		"": {1}, "n": {1e-9}, "μ": {1e-6}, "m": {1e-3, 1e6}, "c": {1e-2}, "k": {1e3}, "g": {1e9}, "t": {1e12}, "p": {1e-12, 1e15}, "e": {1e18},
	}
	otherUnits = map[string]float64{
		"percent": 0.01, "percentage": 0.01, "basis": 1e-4, "bp": 1e-4, "ppm": 1e-6, "cent": 0.01, "penny": 0.01, "pence": 0.01, "p": 0.01,
		"sec": 1, "minute": 60, "min": 60, "hour": 3600, "hr": 3600, "h": 3600, "day": secondsInDay, "week": 7 * secondsInDay,
		"fortnight": 14 * secondsInDay, "month": secondsInYear / 12, "year": secondsInYear, "decade": 10 * secondsInYear,
		"century": 100 * secondsInYear, "centuries": 100 * secondsInYear,
		"inch": 0.0254, "inches": 0.0254, "foot": 0.3048, "feet": 0.3048, "yard": 0.9144, "mile": metresInMile, "acre": 4046.8564224, "hectare": 1e4,
		"pound": 0.45359237, "lb": 0.45359237, "ounce": 0.028349523125, "stone": 6.35029318, "kilo": 1, "micron": 1e-6,
		"mph": metresInMile / 3600, "kph": 1 / 3.6, "knot": 1852.0 / 3600, "meg": 1e6, "gig": 1e9, "degree": math.Pi / 180,
	}
	rateWords = setOf("per / a an every each")
	adverbs   = map[string]float64{
		"hourly": 3600, "daily": secondsInDay, "weekly": 7 * secondsInDay, "monthly": secondsInYear / 12, "yearly": secondsInYear, "annually": secondsInYear,
	}
)

// sizesOf returns what one of a unit may come to. It is empty for a word that is no unit.
func sizesOf(word string) []float64 {
	var sizes []float64
	singular := strings.TrimSuffix(word, "s")
	if size := max(otherUnits[word], otherUnits[singular]); size > 0 {
		return []float64{size}
	}
	for prefix, factor := range namePrefixes {
		if name, found := strings.CutPrefix(singular, prefix); found && metricNames[name] > 0 {
			return []float64{factor * metricNames[name]}
		}
	}
	for split := range min(len(word), len("μ")+1) {
		for _, factor := range symbolPrefixes[word[:split]] {
			for _, size := range metricSymbols[word[split:]] {
				sizes = append(sizes, factor*size)
			}
		}
	}
	return sizes
}

// unitSizes reads the unit after a number: "gigabytes", "kilowatt hours", "tokens a second",
// "dollars per million tokens". It returns a size for the unit alone, and for it with its rate.
func (s tokens) unitSizes(i int) []float64 {
	const reach = 4 // words between a number and its "per"
	sizes, end := s.unitAt(s.skip(i, "of", "a", "an"))
	if s.at(i) == "per" && s.at(i+1) == "cent" {
		sizes, end = []float64{0.01}, i+2
	}
	if len(sizes) == 0 {
		end = i
	}
	above := sizes
	if len(above) == 0 {
		above = []float64{1}
	}
	for j := end; j <= end+reach && s.at(j) != ","; j++ {
		for _, below := range s.rateAt(j) {
			for _, size := range above {
				sizes = append(sizes, size/below)
			}
		}
	}
	return sizes
}

func (s tokens) unitAt(i int) ([]float64, int) {
	power := map[string]float64{"square": 2, "cubic": 3}[s.at(i)]
	if power > 0 {
		i++
	}
	sizes := sizesOf(s.at(i))
	isHours := strings.Contains(s.at(i), "watt") && strings.HasPrefix(s.at(i+1), "hour")
	for j := range sizes {
		sizes[j] = math.Pow(sizes[j], max(1, power))
		if isHours {
			sizes[j] *= 3600
		}
	}
	return sizes, i + 1
}

// rateAt reads "per hour", "every 20 milliseconds" or "annually", as what to divide by.
func (s tokens) rateAt(i int) []float64 {
	if size, found := adverbs[s.at(i)]; found {
		return []float64{size}
	}
	if !rateWords[s.at(i)] {
		return nil
	}
	count, end := s.amount(i + 1)
	sizes, _ := s.unitAt(end)
	if end == i+1 {
		return sizes
	}
	if count.low < 1 { // "and a half" is no rate
		return nil
	}
	for j := range sizes {
		sizes[j] *= count.low
	}
	return append(sizes, count.low)
}
