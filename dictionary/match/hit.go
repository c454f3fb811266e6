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

// Weigh applies a function to the item's definition, which is not copied, so the function must not keep it.
func (h Hit) Weigh(weight func(definition string) float64) float64 {
	defer runtime.KeepAlive(h.segment)
	_, rest, _ := strings.Cut(h.segment.records.at(h.row()), "\x00")
	definition, _, _ := strings.Cut(rest, "\x00")
	return weight(definition)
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
