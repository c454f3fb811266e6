package match

import (
	"runtime"
	"strings"
)

// Hit is a matching item. Most hits are only counted, so it reads nothing until asked.
type Hit struct {
	segment *Segment
	field   *field
	place   uint32 // a position in field, or a row if that is nil
	Pass    uint8  // the first pass that matched
	Source  int
}

func (c *cursor) hit(pass int) Hit {
	return Hit{c.layer.Segment, c.field, c.position, uint8(pass), c.source}
}

func (h Hit) row() uint32 {
	if h.field == nil {
		return h.place
	}
	return h.field.rows[h.place]
}

// Item returns the item that matched.
func (h Hit) Item() Item { return h.segment.item(h.row()) }

// Weigh applies a function to the definitions of so many hits. They are not copied, so it must not keep them.
// Each step is a loop of its own over a batch, so that its cache misses overlap.
func Weigh(hits int, hit func(i int) Hit, weigh func(i int, definition string)) {
	var rows [32]uint32
	var records [len(rows)]string
	for first := 0; first < hits; first += len(rows) {
		n := min(len(rows), hits-first)
		for i := range n {
			rows[i] = hit(first + i).row()
		}
		for i := range n {
			records[i] = hit(first + i).segment.records.at(rows[i])
		}
		for i := range n {
			_, records[i], _ = strings.Cut(records[i], "\x00")
		}
		for i := range n {
			definition, _, _ := strings.Cut(records[i], "\x00")
			weigh(first+i, definition)
		}
	}
	runtime.KeepAlive(hit)
}

// Sense is the hash of the item's SenseKey.
func (h Hit) Sense() uint64 {
	defer runtime.KeepAlive(h.segment)
	if h.field == nil {
		return h.segment.senses[h.place]
	}
	return h.field.senses[h.place]
}

// Popularity is the item's popularity.
func (h Hit) Popularity() float64 {
	defer runtime.KeepAlive(h.segment)
	return h.segment.popularity[h.row()]
}
