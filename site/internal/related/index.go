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
	vectors [][]component // for each document, ordered by feature
	holders [][]int32     // for each feature, the documents that have it, in order
}

type component struct {
	feature int32
	place   int32 // of this document among the feature's holders
	weight  float32
	isTag   bool
}

// New indexes documents. Those that belong together, as in a folder, should be adjacent.
func New(docs []Doc) *Index {
	index := &Index{vectors: make([][]component, len(docs))}
	tags, words := map[string]int32{}, map[string]int32{}
	for i, doc := range docs {
		index.vectors[i] = make([]component, 0, len(doc.Tags)+len(doc.Terms))
		for _, tag := range doc.Tags {
			index.add(i, component{feature: index.feature(tags, strings.ToLower(tag)), weight: 1, isTag: true})
		}
		for _, term := range doc.Terms {
			weight := float32(math.Sqrt(float64(max(term.Count, 1))))
			index.add(i, component{feature: index.feature(words, term.Word), weight: weight})
		}
	}
	rarity := make([]float32, len(index.holders))
	for feature, holders := range index.holders {
		rarity[feature] = float32(math.Log(1 + float64(len(docs))/float64(len(holders))))
	}
	for _, vector := range index.vectors {
		weigh(vector, rarity)
		slices.SortFunc(vector, func(a, b component) int { return cmp.Compare(a.feature, b.feature) })
	}
	return index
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

func (x *Index) add(doc int, c component) {
	holders := x.holders[c.feature]
	if len(holders) > 0 && holders[len(holders)-1] == int32(doc) {
		return // listed twice
	}
	c.place = int32(len(holders))
	x.holders[c.feature] = append(holders, int32(doc))
	x.vectors[doc] = append(x.vectors[doc], c)
}

// weigh scales a vector by rarity, and then its tags and its terms each to unit length.
func weigh(vector []component, rarity []float32) {
	var tagSquares, termSquares float64
	for i := range vector {
		c := &vector[i]
		c.weight *= rarity[c.feature]
		if c.isTag {
			tagSquares += product(c.weight, c.weight)
		} else {
			termSquares += product(c.weight, c.weight)
		}
	}
	tagLength, termLength := float32(math.Sqrt(tagSquares)), float32(math.Sqrt(termSquares))
	for i := range vector {
		if c := &vector[i]; c.isTag {
			c.weight /= tagLength
		} else {
			c.weight /= termLength
		}
	}
}

// product is exact, so a processor that fuses it with an addition gets the same sum.
func product(a, b float32) float64 { return float64(a) * float64(b) }
