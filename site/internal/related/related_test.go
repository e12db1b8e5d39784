package related

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestTerms(t *testing.T) {
	for _, c := range []struct{ title, text, want string }{
		{"The cache", "It is about 1,000 tokens, or 20ms: one Token for each of the caches.", "[{cach 4} {token 2}]"},
		{"", "batch batches class classes query queries", "[{batch 2} {class 2} {query 2}]"},
		{"", "H100 café, CAFÉ et Память", "[{café 2} {h100 1} {память 1}]"},
		{"", "推論のコストと推論GPU", "[{推論 2} {コス 1} {スト 1} {gpu 1}]"},
		{"", "\xff 🎓 12", "[]"},
	} {
		if got := fmt.Sprint(Terms(c.title, c.text)); got != c.want {
			t.Errorf("Terms(%q, %q) = %s, want %s", c.title, c.text, got, c.want)
		}
	}
}

func TestTermsKeepsTheMostFrequentThroughGob(t *testing.T) {
	var text strings.Builder
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(40) {
		text.WriteString(strings.Repeat(fmt.Sprintf("word%d ", i), i))
	}
	var want, got []Term
	for i := 39; i > 39-maxTerms; i-- {
		want = append(want, Term{fmt.Sprint("word", i), i})
	}
	var stored bytes.Buffer
	if err := gob.NewEncoder(&stored).Encode(Terms("", text.String())); err != nil {
		t.Fatal(err)
	}
	if err := gob.NewDecoder(&stored).Decode(&got); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func doc(text string, tags ...string) Doc { return Doc{tags, Terms("", text)} }

func TestNearest(t *testing.T) {
	index := New([]Doc{
		0: doc("batch memory bandwidth weights", "Serving", "serving"),
		1: doc("sourdough flour water", "baking"),
		2: doc("batch memory racks switches"),
		3: doc("price margin", "serving"),
		4: doc("batch memory bandwidth cache", "serving"),
		5: doc("gym weights muscle protein"),
		6: {},
	})
	for _, c := range []struct {
		why    string
		doc, n int
		allow  func(int) bool
		want   []int
	}{
		{"tag and text, then tag, then text; one shared word is too few", 0, 9, nil, []int{4, 3, 2}},
		{"only n", 0, 1, nil, []int{4}},
		{"none wanted", 0, 0, nil, nil},
		{"only those allowed", 0, 2, func(other int) bool { return other != 4 }, []int{3, 2}},
		{"nothing in common", 1, 9, nil, nil},
		{"an empty page", 6, 9, nil, nil},
	} {
		if got := index.Nearest(c.doc, c.n, c.allow); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.why, got, c.want)
		}
	}
}

// corpus returns n documents that all share a tag, and draw their terms by Zipf's law from a vocabulary.
func corpus(n int, vocabulary uint64) []Doc {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.05, 2, vocabulary-1)
	docs := make([]Doc, n)
	for i := range docs {
		docs[i].Tags = []string{"all", fmt.Sprint("topic", random.IntN(30))}
		for range maxTerms {
			docs[i].Terms = append(docs[i].Terms, Term{fmt.Sprint("word", zipf.Uint64()), 1 + random.IntN(12)})
		}
	}
	return docs
}

func TestNearestFindsADistantTwinInACrowd(t *testing.T) {
	docs := corpus(3000, 50)
	for _, i := range []int{7, 2900} {
		docs[i] = doc("cipher avalanche word1 word2 word3", "all")
	}
	if got := New(docs).Nearest(7, 1, nil); !slices.Equal(got, []int{2900}) {
		t.Errorf("got %v, want [2900]", got)
	}
}

func TestNearestIsExhaustiveInASmallSite(t *testing.T) {
	docs := corpus(maxCandidates+1, 5000)
	index := New(docs)
	for i := range docs {
		if got := index.Nearest(i, maxCandidates, nil); len(got) != len(docs)-1 || slices.Contains(got, i) {
			t.Fatalf("document %d shares a tag with all the others, but got %v", i, got)
		}
	}
}

func TestNearestDoesBoundedWork(t *testing.T) {
	asked := 0
	New(corpus(10_000, 50)).Nearest(5000, 5, func(int) bool { asked++; return false })
	if asked == 0 || asked > maxLooks+2*(maxTerms+2) {
		t.Errorf("asked about %d documents", asked)
	}
}

func TestNearestRepeatsFromManyGoroutines(t *testing.T) {
	docs := corpus(300, 500)
	first, second := New(docs), New(docs)
	var group sync.WaitGroup
	for i := range docs {
		group.Go(func() {
			if a, b := first.Nearest(i, 5, nil), second.Nearest(i, 5, nil); len(a) != 5 || !slices.Equal(a, b) {
				t.Errorf("document %d: %v, then %v", i, a, b)
			}
		})
	}
	group.Wait()
}

func BenchmarkTerms(b *testing.B) {
	var text strings.Builder
	for _, d := range corpus(500/maxTerms+1, 5000) {
		for _, term := range d.Terms {
			text.WriteString("The " + term.Word + ", ")
		}
	}
	for b.Loop() {
		Terms("An essay of a thousand words", text.String())
	}
}

func BenchmarkNew(b *testing.B) {
	docs := corpus(1000, 5000)
	for b.Loop() {
		New(docs)
	}
}

func BenchmarkNearestOfEvery(b *testing.B) {
	for _, vocabulary := range []uint64{50, 20_000} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("words=%d/docs=%d", vocabulary, n), func(b *testing.B) {
				index := New(corpus(n, vocabulary))
				for b.Loop() {
					for i := range n {
						index.Nearest(i, 5, nil)
					}
				}
			})
		}
	}
}
