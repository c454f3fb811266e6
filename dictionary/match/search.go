package match

import (
	"container/heap"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Limit is the most hits that a search yields.
const Limit = 10_000

// Source is one dictionary's part in a search.
type Source struct {
	Stack    Stack
	Priority int
}

// Scope is what a search may see.
type Scope struct {
	Sources []Source
	// Accept filters items by their facet. Nil accepts all.
	Accept func(facet string) bool

	accepted map[*Segment][]bool
}

// Hit is a matching item.
type Hit struct {
	segment *Segment
	row     uint32
	Pass    uint8 // the first pass that matched
	Source  int
}

// Item returns the item that matched.
func (h Hit) Item() Item { return h.segment.item(h.row) }

// Sense is the hash of the item's SenseKey.
func (h Hit) Sense() uint64 {
	defer runtime.KeepAlive(h.segment)
	return h.segment.senses[h.row]
}

// Popularity is the item's popularity.
func (h Hit) Popularity() float64 {
	defer runtime.KeepAlive(h.segment)
	return h.segment.popularity[h.row]
}

// Search yields the matches of each pass in turn. Within a pass the order is by
// priority, popularity, shortness and age. Only the first of twins is yielded.
func (s *Scope) Search(passes ...Pass) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		seen := senseSets.Get().(*senseSet)
		defer seen.release()
		for number, pass := range passes {
			p := compile(pass)
			p.skipSpelled = number > 0 && passes[number-1] == Pass{pass.Field, Spelled, pass.Query}
			for open := s.open(&p); len(open) > 0; {
				best := &open[0]
				if seen.add(best.layer.senses[best.row]) {
					if !yield(Hit{best.layer.Segment, best.row, uint8(number), best.source}) || len(seen.used) == Limit {
						return
					}
				}
				if !best.next() {
					heap.Pop(&open)
				} else if len(open) > 1 {
					heap.Fix(&open, 0)
				}
			}
		}
		runtime.KeepAlive(s)
	}
}

// First returns the best exact match for a query.
func (s *Scope) First(field Field, query string) (Hit, bool) {
	defer runtime.KeepAlive(s)
	p := compile(Pass{field, Exact, query})
	if open := s.open(&p); len(open) > 0 {
		return Hit{segment: open[0].layer.Segment, row: open[0].row, Source: open[0].source}, true
	}
	return Hit{}, false
}

// Abbreviations returns the distinct folded abbreviations, without full stops,
// whose first byte is one of initials, in no order.
func (s *Scope) Abbreviations(initials string) []string {
	defer runtime.KeepAlive(s)
	var keys []string
	seen := map[string]bool{}
	for i := range len(initials) {
		p := pattern{Pass: Pass{Field: Abbreviation, Test: Prefix}, key: initials[i : i+1]}
		p.features = appendFeatures(nil, p.key, Prefix)
		for _, c := range s.open(&p) {
			for more := true; more; more = c.next() {
				if key := withoutStops(c.field.keys.at(c.position)); !seen[key] {
					seen[key], keys = true, append(keys, strings.Clone(key))
				}
			}
		}
	}
	return keys
}

// WithSense returns the items in scope whose SenseKey has this hash.
func (s *Scope) WithSense(sense uint64) []Hit {
	var hits []Hit
	for source := range s.Sources {
		for _, layer := range s.Sources[source].Stack {
			for _, row := range layer.bySense.withHash(sense) {
				if layer.senses[row] == sense && layer.shows(row, s.facets(layer.Segment)) {
					hits = append(hits, Hit{segment: layer.Segment, row: row, Source: source})
				}
			}
		}
	}
	runtime.KeepAlive(s)
	return hits
}

// Twins returns the other items in scope that have the hit's sense.
func (s *Scope) Twins(of Hit) []Hit {
	return slices.DeleteFunc(s.WithSense(of.Sense()), func(h Hit) bool { return h.segment == of.segment && h.row == of.row })
}

// open returns a heap of the cursors that have a match.
func (s *Scope) open(p *pattern) cursors {
	if p.key == "" {
		return nil
	}
	var open cursors
	for number, source := range s.Sources {
		for i := range source.Stack {
			layer := &source.Stack[i]
			c := cursor{pattern: p, layer: layer, field: &layer.fields[p.Field], source: number, priority: source.Priority, accepted: s.facets(layer.Segment)}
			if c.start() {
				open = append(open, c)
			}
		}
	}
	if len(open) > 1 {
		heap.Init(&open)
	}
	return open
}

// facets asks Accept once for each distinct facet of a segment.
func (s *Scope) facets(segment *Segment) []bool {
	if s.Accept == nil {
		return nil
	}
	accepted, known := s.accepted[segment]
	if !known {
		accepted = make([]bool, segment.facets.len())
		for i := range accepted {
			accepted[i] = s.Accept(segment.facets.at(uint32(i)))
		}
		if s.accepted == nil {
			s.accepted = map[*Segment][]bool{}
		}
		s.accepted[segment] = accepted
	}
	return accepted
}

// senseSet holds up to Limit hashes. A Go map takes several times as long,
// which would be most of the cost of an exact look-up.
type senseSet struct {
	slots [1 << 15]uint64
	used  []uint16
}

var senseSets = sync.Pool{New: func() any { return new(senseSet) }}

func (s *senseSet) add(hash uint64) (added bool) {
	hash |= 1 // zero marks an empty slot
	for i := hash >> 49; ; i = (i + 1) % uint64(len(s.slots)) {
		switch s.slots[i] {
		case hash:
			return false
		case 0:
			s.slots[i], s.used = hash, append(s.used, uint16(i))
			return true
		}
	}
}

func (s *senseSet) release() {
	for _, i := range s.used {
		s.slots[i] = 0
	}
	s.used = s.used[:0]
	senseSets.Put(s)
}
