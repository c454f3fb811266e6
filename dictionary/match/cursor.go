package match

import (
	"math/bits"
	"slices"
)

// A cursor walks the matches of one pattern in one layer, best first.
type cursor struct {
	pattern  *pattern
	layer    *Layer
	field    *field
	source   int
	priority int
	accepted []bool // by facet; nil accepts all

	bucket []uint32   // the candidates left, of a whole-string test
	sifted []survivor // or those of any other
	narrow [][]uint64 // more columns that they must be in

	matches  []uint32 // positions not yet visited
	position uint32   // the current match
	room     []uint32
}

// start moves to the first match, if there is one.
func (c *cursor) start(work *scratch) bool {
	if c.pattern.Test <= Joined {
		c.bucket = c.field.whole.withHash(c.pattern.hash)
	} else if c.narrow = c.field.sieve.emptiest(c.pattern.narrow); c.narrow != nil {
		c.narrow = c.narrow[:min(len(c.narrow), 2)]
		c.sifted = work.sift(c.field, c.pattern)
	}
	return c.next()
}

func (c *cursor) next() bool {
	for len(c.matches) == 0 {
		candidates := c.gather()
		if len(candidates) == 0 {
			return false
		}
		c.matches = candidates[:0]
		c.field.touch(candidates)
		for _, position := range candidates {
			if c.pattern.matches(c.field, position) && (c.layer.dead == nil && c.accepted == nil || c.layer.shows(c.field.rows[position], c.accepted)) {
				c.matches = append(c.matches, position)
			}
		}
	}
	c.position, c.matches = c.matches[0], c.matches[1:]
	return true
}

func (c *cursor) row() uint32 { return c.field.rows[c.position] }

// gather returns the next candidates, in rank order.
func (c *cursor) gather() []uint32 {
	c.room = c.room[:0]
	for len(c.bucket) > 0 && len(c.room) == 0 {
		n := min(len(c.bucket), c.pattern.batch)
		c.room = slices.Grow(c.room, n)
		for _, position := range c.bucket[:n] {
			if c.pattern.allowsSpelling(c.field.spellings[position]) {
				c.room = append(c.room, position)
			}
		}
		c.bucket = c.bucket[n:]
	}
	ordered := c.pattern.Test >= Contraction && len(c.field.order) > 0
	for len(c.sifted) > 0 && len(c.room) < c.pattern.batch {
		var some [64]survivor
		n := copy(some[:], c.sifted)
		c.sifted = c.sifted[n:]
		for _, column := range c.narrow {
			for i := range some[:n] {
				some[i].keys &= column[some[i].word]
			}
		}
		for i := 0; ordered && i < n; i++ {
			some[i].keys = c.field.order.narrow(some[i].word, some[i].keys, c.pattern.key)
		}
		for _, s := range some[:n] {
			for ; s.keys != 0; s.keys &= s.keys - 1 {
				c.room = append(c.room, uint32(s.word*64+bits.TrailingZeros64(s.keys)))
			}
		}
	}
	return c.room
}

// cursors is a heap with the best current match on top.
type cursors []cursor

func (h cursors) Len() int      { return len(h) }
func (h cursors) Swap(i, j int) { h[i], h[j] = h[j], h[i] }

func (h cursors) Less(i, j int) bool {
	a, b := &h[i], &h[j]
	if a.priority != b.priority {
		return a.priority > b.priority
	}
	if x, y := a.layer.popularity[a.row()], b.layer.popularity[b.row()]; x != y {
		return x > y
	} else if x, y := len(a.field.keys.at(a.position)), len(b.field.keys.at(b.position)); x != y {
		return x < y
	}
	return a.layer.ids[a.row()] < b.layer.ids[b.row()]
}

func (h *cursors) Push(c any) { *h = append(*h, c.(cursor)) }

func (h *cursors) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}
