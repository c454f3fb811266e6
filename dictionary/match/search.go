package match

import (
	"container/heap"
	"iter"
	"runtime"
	"slices"
	"strings"

	"longform/internal/text"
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

	// Ranked, if not 0, is how many hits must come in order. Partial matches after those are only counted, which is far cheaper.
	Ranked int

	accepted map[*Segment][]bool
}

// Search yields the matches of each pass in turn. Within a pass the order is by
// priority, popularity, shortness and age. Only the first of twins is yielded.
func (s *Scope) Search(passes ...Pass) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		work := scratches.Get().(*scratch)
		defer work.release()
		for number, pass := range passes {
			p := compile(pass, text.Fold(pass.Query))
			p.skipSpelled = number > 0 && passes[number-1] == Pass{pass.Field, Spelled, pass.Query}
			open := s.open(&p, work) // as a loop variable, it would be allocated anew for each hit
			for len(open) > 0 {
				best := &open[0]
				if work.seen.add(best.field.senses[best.position]) {
					if !yield(best.hit(number)) || len(work.seen.used) == Limit {
						return
					}
				}
				if !best.next() {
					heap.Pop(&open)
				} else if len(open) > 1 && (s.Ranked == 0 || len(work.seen.used) < s.Ranked || pass.Test <= Joined) {
					heap.Fix(&open, 0)
				}
			}
		}
		runtime.KeepAlive(s)
	}
}

// First returns the best exact match for a query.
func (s *Scope) First(field Field, query string) (Hit, bool) {
	return s.FirstFolded(field, text.Fold(query))
}

// FirstFolded is First for a query that is folded already.
func (s *Scope) FirstFolded(field Field, key string) (Hit, bool) {
	defer runtime.KeepAlive(s)
	if !s.mayHold(field, hashJoined(key)) {
		return Hit{}, false
	}
	p := compile(Pass{field, Exact, key}, key)
	p.batch = 4
	if open := s.open(&p, nil); len(open) > 0 {
		return open[0].hit(0), true
	}
	return Hit{}, false
}

func (s *Scope) mayHold(field Field, hash uint64) bool {
	for _, source := range s.Sources {
		for i := range source.Stack {
			if source.Stack[i].fields[field].present.mayHold(hash) {
				return true
			}
		}
	}
	return false
}

// Abbreviations returns the distinct folded abbreviations, without full stops,
// whose first byte is one of initials, in no order.
func (s *Scope) Abbreviations(initials string) []string {
	defer runtime.KeepAlive(s)
	work := scratches.Get().(*scratch)
	defer work.release()
	var keys []string
	seen := map[string]bool{}
	for i := range len(initials) {
		p := compile(Pass{Field: Abbreviation, Test: Prefix}, initials[i:i+1])
		for _, c := range s.open(&p, work) {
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
func (s *Scope) WithSense(sense uint64) []Hit { return s.withSense(sense, nil) }

// Twins returns the other items in scope that have the hit's sense.
func (s *Scope) Twins(of Hit) []Hit {
	row := of.row()
	if of.segment.twinned[row/64]&(1<<(row%64)) == 0 {
		return s.withSense(of.Sense(), of.segment)
	}
	return slices.DeleteFunc(s.WithSense(of.Sense()), func(h Hit) bool { return h.segment == of.segment && h.row() == row })
}

func (s *Scope) withSense(sense uint64, except *Segment) (hits []Hit) {
	for source := range s.Sources {
		for _, layer := range s.Sources[source].Stack {
			if layer.Segment == except {
				continue
			}
			for _, row := range layer.bySense.withHash(sense) {
				if layer.senses[row] == sense && layer.shows(row, s.facets(layer.Segment)) {
					hits = append(hits, Hit{segment: layer.Segment, place: row, Source: source})
				}
			}
		}
	}
	runtime.KeepAlive(s)
	return hits
}

// open returns a heap of the cursors that have a match. A whole-string test needs no scratch.
func (s *Scope) open(p *pattern, work *scratch) cursors {
	if p.key == "" {
		return nil
	}
	var open cursors
	for number, source := range s.Sources {
		for i := range source.Stack {
			layer := &source.Stack[i]
			if p.Test <= Joined && !layer.fields[p.Field].present.mayHold(p.hash) {
				continue
			}
			c := cursor{pattern: p, layer: layer, field: &layer.fields[p.Field], source: number, priority: source.Priority, accepted: s.facets(layer.Segment)}
			if (c.accepted == nil || slices.Contains(c.accepted, true)) && c.start(work) {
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
