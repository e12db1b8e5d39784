package transcript

// Alignment is quadratic, so it sees only this many words of a quote.
const maxAligned = 500

// Nearest returns the stretch that is most like the quote.
// It reports false if no stretch shares even two fifths of the quote's wording.
func (t *Transcript) Nearest(quote string) (Passage, bool) {
	if found := t.Find(quote); found != nil {
		return found[0], true
	}
	keys := newIndex(changedCase.ReplaceAllString(quote, "$1$2$3")).keyList()
	keys = keys[:min(len(keys), maxAligned)]
	end, ok := t.likeliestWindow(keys)
	if !ok {
		return Passage{}, false
	}
	m := t.align(keys, max(0, end-2*len(keys)), min(len(t.words), end+len(keys)))
	return t.passage(m.first, m.end), true
}

// likeliestWindow slides a window over the words, and returns where it ends when it shares the most
// with the quote. Long words count for more, being rarer, and so do words in the quote's order.
func (x index) likeliestWindow(keys []string) (end int, ok bool) {
	ids, pairs := map[string]int{}, map[[2]int]int{}
	wanted := make([]int, 2*len(keys)+1) // by id, how many more the window could use; 0 is no id
	total := 0
	for i, key := range keys {
		if ids[key] == 0 {
			ids[key] = 1 + i
		}
		wanted[ids[key]]++
		total += len(key)
		if i > 0 {
			pair := [2]int{ids[keys[i-1]], ids[key]}
			if pairs[pair] == 0 {
				pairs[pair] = len(keys) + i
			}
			wanted[pairs[pair]]++
		}
	}
	// move takes an id into the window (by 1) or out of it (by -1), and returns the change in score.
	move := func(id, by, weight int) int {
		wanted[id] -= by
		if id == 0 || min(wanted[id], wanted[id]+by) < 0 {
			return 0
		}
		return by * weight
	}
	const pairWeight = 4
	var shared, ordered, best int
	slide := func(i, by int) {
		if id := ids[x.key(i)]; id != 0 {
			shared += move(id, by, len(x.key(i)))
			ordered += move(pairs[[2]int{ids[x.key(i-1)], id}], by, pairWeight)
		}
	}
	width := len(keys) + len(keys)/2 // room for words that the quote left out
	for i := range x.words {
		slide(i, 1)
		slide(i-width, -1)
		if shared+ordered > best && 5*shared >= 2*total {
			best, end = shared+ordered, i+1
		}
	}
	return end, best > 0
}

// align returns the words within [first, end) that take the fewest edits to become the quote.
// A changed word costs less than a missing one, so a wrong number at the quote's edge is included.
func (x index) align(keys []string, first, end int) match {
	const changed, missing, extra = 3, 4, 2
	type cell struct{ cost, first int }
	column := make([]cell, len(keys)+1) // by how many of the quote's words are used
	for j := range column {
		column[j] = cell{j * missing, first}
	}
	best, bestCost := match{first, first + 1}, len(keys)*missing
	for i := first; i < end; i++ {
		diagonal := column[0]
		column[0] = cell{0, i + 1}
		for j, key := range keys {
			next := diagonal
			if key != x.key(i) {
				next.cost += changed
			}
			if left := column[j+1]; left.cost+extra < next.cost {
				next = cell{left.cost + extra, left.first}
			}
			if above := column[j]; above.cost+missing < next.cost {
				next = cell{above.cost + missing, above.first}
			}
			diagonal, column[j+1] = column[j+1], next
		}
		if last := column[len(keys)]; last.cost < bestCost {
			best, bestCost = match{last.first, i + 1}, last.cost
		}
	}
	return best
}
