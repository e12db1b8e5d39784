package transcript

import (
	"testing"
	"time"
)

func TestSpokenNumbers(t *testing.T) {
	const hour, day = 3600, 86400
	for _, c := range []struct {
		speech string
		is     float64
		isNot  float64
	}{
		{"a rack of 72 chips", 72, 64},
		{"about 2,400.", 2400, 400},
		{"seventy-two chips", 72, 70},
		{"two hundred and fifty-six", 256, 200},
		{"three million four hundred thousand", 3.4e6, 3e6},
		{"fifteen hundred", 1500, 15},
		{"a thousand times worse", 1000, 100},
		{"a hundred-million-token context", 1e8, 1e6},
		{"a hundredfold", 100, 10},
		{"two dozen", 24, 2},
		{"30 billion dollars", 30e9, 30e6},
		{"30 billion dollars", 30e9, 30},
		{"$1.3B", 1.3e9, 1.3},
		{"200k tokens", 2e5, 200},
		{"37 billion active, out of 671", 671e9, 671e6},
		{"one point five", 1.5, 5},
		{"point oh five", 0.05, 0.5},
		{"two and a half million", 2.5e6, 2e6},
		{"a million and a half", 1.5e6, 1e6},
		{"half a million", 5e5, 1e6},
		{"a quarter of a million", 2.5e5, 1e6},
		{"two thirds", 0.667, 3},
		{"1½ cups", 1.5, 2},
		{"1/300", 1.0 / 300, 3},
		{"32 out of 256", 0.125, 8},
		{"one in ten", 0.1, 0.2},
		{"twice as fast", 2, 3},
		{"5x less", 0.2, 0.5},
		{"two orders of magnitude", 100, 1000},
		{"10^6", 1e6, 1e5},
		{"10⁶", 1e6, 106},
		{"3e8", 3e8, 8},
		{"three times ten to the eight", 3e8, 3e7},
		{"ten to the minus six", 1e-6, 1e6},
		{"two fifty", 2.5, 52},
		{"twenty twenty-four", 2024, 44},
		{"minus 40", -40, 4},
		{"30%", 0.3, 3},
		{"thirty per cent", 0.3, 3},
		{"50% more", 1.5, 2},
		{"75 basis points", 0.0075, 0.75},
		{"three to five", 4, 6},
		{"two to three thousand", 2400, 1000},
		{"between two hundred and three hundred", 250, 500},
		{"100-200K", 150e3, 50e3},
		{"10-20 terabytes", 15e12, 15e9},
		{"a few thousand", 3000, 30000},
		{"hundreds of millions", 5e8, 5e7},
		{"20ms", 0.02, 2},
		{"the 20-millisecond train", 0.02, 0.2},
		{"288 gigabytes", 288e9, 288e6},
		{"8 TB/s", 8e12, 8e9},
		{"half a gigawatt", 5e8, 1e9},
		{"4 kWh", 14.4e6, 4000},
		{"four kilowatt-hours", 14.4e6, 4000},
		{"two months", 60 * day, 90 * day},
		{"the last year or two", 730 * day, 1000 * day},
		{"an hour and a half", 1.5 * hour, 2 * hour},
		{"2 hours 30 minutes", 2.5 * hour, 3 * hour},
		{"sixty miles an hour", 26.82, 16.67},
		{"$2/hour", 2.0 / hour, 2.0 / day},
		{"25 cents", 0.25, 2.5},
		{"five dollars per million tokens", 5e-6, 5e-3},
		{"50 million tokens a second", 5e7, 5e6},
	} {
		talk := parse(t, "[0:05] Guest: So "+c.speech)
		if !talk.Says([]float64{c.is}, 0) {
			t.Errorf("%q doesn't say %g", c.speech, c.is)
		}
		if talk.Says([]float64{c.isNot}, 0) {
			t.Errorf("%q says %g", c.speech, c.isNot)
		}
	}
}

func TestWhenSpoken(t *testing.T) {
	captions := parse(t, "WEBVTT\n\n00:05.000 --> 00:09.000\nHello.\n\n04:00.000 --> 04:05.000\nIt has seventy\n\n04:05.000 --> 04:10.000\ntwo chips.")
	chapters := parse(t, "## 0:00 Racks\nHello.\n## 4:00 Chips\nIt has 72.\n## 30:00 Power\nBye.")
	for _, c := range []struct {
		talk    *Transcript
		seconds int
		want    bool
	}{
		{captions, 5, false}, {captions, 179, false}, {captions, 185, true}, {captions, 305, true}, {captions, 311, false},
		{chapters, 5, false}, {chapters, 1500, true}, {chapters, 1900, false},
	} {
		if c.talk.Says([]float64{72}, time.Duration(c.seconds)*time.Second) != c.want {
			t.Errorf("at %d s: want %v", c.seconds, c.want)
		}
	}
	if p, _ := captions.WhereSaid([]float64{72}, 0); p.Start != 4*time.Minute {
		t.Errorf("found it at %v", p.Start)
	}
}
