package card

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var (
	essay = Card{
		Site: "Blackboard", Kicker: "How models are served · Mechanism", Title: "Batching decides the cost of a token",
		Claim: "Serving one user at a time costs about 1000× more per token", Speaker: "Reiner Pope",
		Number: "956", NumberLabel: "cost of not batching", Verdict: "Holds", Outcome: "holds",
	}
	long = strings.Repeat("Memory bandwidth, rather than arithmetic, sets the speed of a step. ", 9)
	word = strings.Repeat("Donaudampfschifffahrt", 12)

	samples = map[string]Card{
		"essay":   essay,
		"episode": {Site: "Blackboard", Kicker: "Episode · 2 h 13 min", Title: "How large models are trained and served", Speaker: "Reiner Pope"},
		"long":    {long, long, "A " + long, long, long, "$1.25 trillion/year", long, "Does not hold", "fails"},
		"words":   {word, word, "A " + word, word, word, word, word, word, "partly"},
		"signs": {
			Site: "Größe 🎉", Title: "Ångström, Łódź, Việt Nam: αβγ Δ ρ ≈ 10²³ × 𝑥 👩‍🔬", Claim: "H₂O ≤ 5 µs → √2 ∞ ∝ ∈ 批量 Привет e\u0301 −3 … ±",
			Number: "1.5 × 10⁻²⁴ FLOP", NumberLabel: "compute for one run", Verdict: "Partly holds", Outcome: "partly",
		},
	}
)

func draw(t *testing.T, c Card) []byte {
	t.Helper()
	data, err := Draw(c)
	if err != nil {
		t.Error(err)
	}
	return data
}

func picture(t *testing.T, c Card) image.Image {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(draw(t, c)))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func count(p image.Image, area image.Rectangle, rgb uint32) (n int) {
	want := color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if color.RGBAModel.Convert(p.At(x, y)) == want {
				n++
			}
		}
	}
	return n
}

// Set CARDS to a folder to keep the pictures.
func TestTextStaysOnTheSlate(t *testing.T) {
	for name, c := range samples {
		if folder := os.Getenv("CARDS"); folder != "" {
			if err := os.WriteFile(filepath.Join(folder, name+".png"), draw(t, c), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		p := picture(t, c)
		if p.Bounds() != image.Rect(0, 0, 1200, 630) {
			t.Fatalf("%s is %v", name, p.Bounds())
		}
		if count(p, image.Rect(0, 110, 1200, 540), 0xf2efe4) < 5000 {
			t.Errorf("%s has no title", name)
		}
		for _, edge := range []image.Rectangle{
			image.Rect(0, 0, 64, 580), image.Rect(1136, 0, 1200, 580), image.Rect(0, 0, 1200, 50), image.Rect(0, 568, 1200, 580),
		} {
			if count(p, edge, 0x1f2b28) != edge.Dx()*edge.Dy() {
				t.Errorf("%s has ink in the margin %v", name, edge)
			}
		}
	}
}

func TestOutcomeHasItsColourAndShape(t *testing.T) {
	shapes := map[int]bool{}
	for outcome, rgb := range map[string]uint32{"holds": 0x94dca8, "partly": 0xf0d670, "fails": 0xff9db8} {
		inked := count(picture(t, Card{Verdict: "Verdict", Outcome: outcome}), image.Rect(600, 480, 1200, 570), rgb)
		if inked < 500 || shapes[inked] {
			t.Errorf("%s: %d pixels in its colour; the others have %v", outcome, inked, shapes)
		}
		shapes[inked] = true
	}
}

func TestEveryFieldShowsAlone(t *testing.T) {
	blank := draw(t, Card{})
	for _, c := range []Card{
		{Site: "x"}, {Kicker: "x"}, {Title: "x"}, {Claim: "x"}, {Speaker: "x"}, {Number: "1"}, {Verdict: "x"},
	} {
		if bytes.Equal(draw(t, c), blank) {
			t.Errorf("%+v is blank", c)
		}
	}
}

func TestCharactersThatTheFontsLack(t *testing.T) {
	for text, shown := range map[string]string{
		"Launch 🚀 day 👩‍🔬":     "Launch day",
		"Batch size (批量) wins": "Batch size (…) wins",
		"批量决定成本":               "",
		"Solve for 𝑥":          "Solve for x",
		"Cafe\u0301\x00\xff":   "Café",
		" two\n\tlines ":       "two lines",
	} {
		if !bytes.Equal(draw(t, Card{Title: text}), draw(t, Card{Title: shown})) {
			t.Errorf("%q isn't drawn as %q", text, shown)
		}
	}
}

func TestScientificSignsHaveGlyphs(t *testing.T) {
	b, err := newBoard()
	if err != nil {
		t.Fatal(err)
	}
	for _, char := range "×−±≈≤≥→√∞µ°⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₂αβρΔΩéßŁệЖ€£…" {
		if _, ok := b.glyph(char, serif); !ok {
			t.Errorf("no glyph for %c", char)
		}
	}
}

func TestSameBytesFromManyGoroutines(t *testing.T) {
	want := draw(t, essay)
	if len(want) > 30_000 {
		t.Errorf("a card takes %d bytes", len(want))
	}
	var group sync.WaitGroup
	for _, other := range samples {
		group.Go(func() {
			if draw(t, other); !bytes.Equal(draw(t, essay), want) {
				t.Error("the picture changed")
			}
		})
	}
	group.Wait()
}

func BenchmarkDraw(b *testing.B) {
	for b.Loop() {
		if _, err := Draw(essay); err != nil {
			b.Fatal(err)
		}
	}
}
