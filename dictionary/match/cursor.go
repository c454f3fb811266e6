package match

import (
	"cmp"
	"math/bits"
)

// A cursor walks the matches of one pattern in one layer, best first.
type cursor struct {
	pattern  *pattern
	layer    *Layer
	field    *field
	source   int
	priority int
	accepted []bool // by facet; nil accepts all

	bucket    []uint32 // the candidates of a whole-string test
	columns   [][]uint64
	word      int
	survivors uint64

	position, row uint32 // the current match
}

// start moves to the first match, if there is one.
func (c *cursor) start() bool {
	if c.pattern.Test <= Exact {
		c.bucket = c.field.whole.withHash(c.pattern.hash)
	} else {
		c.columns, c.word = c.field.sieve.columnsFor(c.pattern.features), -1
	}
	return c.next()
}

func (c *cursor) next() bool {
	for {
		if c.columns == nil {
			if len(c.bucket) == 0 {
				return false
			}
			c.position, c.bucket = c.bucket[0], c.bucket[1:]
		} else {
			if c.survivors == 0 {
				if c.word, c.survivors = sift(c.columns, c.word+1); c.survivors == 0 {
					return false
				}
			}
			c.position = uint32(c.word*64 + bits.TrailingZeros64(c.survivors))
			c.survivors &= c.survivors - 1
		}
		if c.pattern.matches(c.field, c.position) {
			c.row = c.field.rows[c.position]
			if c.layer.shows(c.row, c.accepted) {
				return true
			}
		}
	}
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
	return cmp.Or(
		cmp.Compare(b.layer.popularity[b.row], a.layer.popularity[a.row]),
		cmp.Compare(len(a.field.keys.at(a.position)), len(b.field.keys.at(b.position))),
		cmp.Compare(a.layer.ids[a.row], b.layer.ids[b.row]),
	) < 0
}

func (h *cursors) Push(c any) { *h = append(*h, c.(cursor)) }

func (h *cursors) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}
