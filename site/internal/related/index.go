// Package related finds the pages most like a given one, from their tags and words.
//
// A page is a vector of features, its tags and its terms, each weighted by how
// rare it is in the site. Likeness is the cosine of two pages' tags plus the
// cosine of their terms.
//
// Comparing every pair would take quadratic time, so a page is compared with a
// bounded number of candidates. They are drawn in turn from the list of pages
// that have each of its features, outwards from its own place there. A rare
// feature, which says the most, is thus followed to all its pages, and a common
// one only to the page's neighbours. In a small site the search is exhaustive.
package related

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A Doc is what the index knows of a page.
type Doc struct {
	Tags  []string
	Terms []Term
}

// An Index answers questions about the documents given to [New], by their
// positions. It is safe for concurrent use.
type Index struct {
	// A question reads documents from all over the site, so their vectors are
	// packed end to end, to stay in the processor's cache.
	components []component
	starts     []int32 // where each document's components begin, and the last one's end
	places     []int32 // for each component, its document's place among the feature's holders

	holders  [][]int32 // for each feature, the documents that have it, in order
	tagCount int32     // features below this are tags, and the rest are terms
}

type component struct {
	feature int32
	weight  float32
}

// New indexes documents. Those that belong together, as in a folder, should be adjacent.
func New(docs []Doc) *Index {
	x := &Index{starts: []int32{0}}
	tags, words := map[string]int32{}, map[string]int32{}
	size := 0
	for _, doc := range docs {
		size += len(doc.Tags) + len(doc.Terms)
		for _, tag := range doc.Tags {
			x.feature(tags, strings.ToLower(tag))
		}
	}
	x.tagCount = int32(len(tags))
	x.components, x.places = make([]component, 0, size), make([]int32, 0, size)

	var vector []component
	for _, doc := range docs {
		vector = vector[:0]
		for _, tag := range doc.Tags {
			vector = append(vector, component{tags[strings.ToLower(tag)], 1})
		}
		for _, term := range doc.Terms {
			vector = append(vector, component{x.feature(words, term.Word), float32(math.Sqrt(float64(max(term.Count, 1))))})
		}
		x.add(vector)
	}
	x.weigh()
	return x
}

// feature returns the number of a tag or word, giving it one if it is new.
func (x *Index) feature(known map[string]int32, name string) int32 {
	feature, found := known[name]
	if !found {
		feature = int32(len(x.holders))
		known[name] = feature
		x.holders = append(x.holders, nil)
	}
	return feature
}

// add stores the next document's vector, ordered by feature and without repeats.
func (x *Index) add(vector []component) {
	doc := int32(len(x.starts) - 1)
	slices.SortFunc(vector, func(a, b component) int { return cmp.Compare(a.feature, b.feature) })
	for _, c := range slices.CompactFunc(vector, func(a, b component) bool { return a.feature == b.feature }) {
		x.components = append(x.components, c)
		x.places = append(x.places, int32(len(x.holders[c.feature])))
		x.holders[c.feature] = append(x.holders[c.feature], doc)
	}
	x.starts = append(x.starts, int32(len(x.components)))
}

func (x *Index) vector(doc int) []component { return x.components[x.starts[doc]:x.starts[doc+1]] }

// weigh scales each vector by rarity, and then its tags and its terms each to unit length.
func (x *Index) weigh() {
	docs := len(x.starts) - 1
	rarity := make([]float32, len(x.holders))
	for feature, holders := range x.holders {
		rarity[feature] = float32(math.Log(1 + float64(docs)/float64(len(holders))))
	}
	for doc := range docs {
		vector, tags := x.vector(doc), 0
		for i, c := range vector {
			vector[i].weight *= rarity[c.feature]
			if c.feature < x.tagCount {
				tags++
			}
		}
		normalise(vector[:tags])
		normalise(vector[tags:])
	}
}

func normalise(vector []component) {
	var squares float64
	for _, c := range vector {
		squares += product(c.weight, c.weight)
	}
	length := float32(math.Sqrt(squares))
	for i := range vector {
		vector[i].weight /= length
	}
}

// product is exact, so a processor that fuses it with an addition gets the same sum.
func product(a, b float32) float64 { return float64(a) * float64(b) }
