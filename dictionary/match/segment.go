// Package match finds entries by exact, prefix, substring and subsequence match.
//
// Entries live in immutable segments of flat arrays, which the garbage
// collector never scans and which map straight from a file. Each searchable
// field keeps its folded keys in rank order, so a search meets the best
// matches first and can stop at the limit. A write adds a small segment and
// marks the rows that it replaces as dead; see Stack.
//
// The obvious alternative, one mutable map or tree of structs, costs seconds
// to load and a pointer for every string that the collector must follow.
package match

import (
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"longform/internal/text"
)

// Item is an entry as this package sees it. No string may hold a NUL, except Details.
type Item struct {
	ID           int64
	Abbreviation string
	Definition   string
	Popularity   float64
	Facet        string // what filters look at; few distinct values are expected
	Details      string // carried along, never read
}

// Unlisted at the start of a facet keeps an item out of every search.
const Unlisted = "\x1e"

// Field names a searchable part of an item.
type Field uint8

// The searchable fields.
const (
	Abbreviation Field = iota
	Definition
)

// Segment is an immutable set of items, one row each, in order of ID.
type Segment struct {
	ids        []int64
	popularity []float64
	senses     []uint64
	facetOf    []uint32
	facets     texts
	records    texts // abbreviation NUL definition NUL details
	bySense    buckets
	twinned    []uint64 // a bit for each row whose sense another row has too
	fields     [2]field
}

// NewSegment indexes items, which must be in order of ID.
func NewSegment(items []Item) *Segment {
	s := &Segment{
		ids:        make([]int64, len(items)),
		popularity: make([]float64, len(items)),
		senses:     make([]uint64, len(items)),
		facetOf:    make([]uint32, len(items)),
	}
	var definitions sync.WaitGroup
	definitions.Go(func() {
		s.fields[Definition] = newField(items, func(item *Item) string { return item.Definition })
	})
	s.fields[Abbreviation] = newField(items, func(item *Item) string { return item.Abbreviation })

	size := 0
	for i := range items {
		size += len(items[i].Abbreviation) + len(items[i].Definition) + len(items[i].Details) + 2
	}
	s.records, s.facets = newTexts(len(items), size), newTexts(0, 0)
	facetNumbers := map[string]uint32{}
	var sense []byte
	for row := range items {
		item := &items[row]
		number, known := facetNumbers[item.Facet]
		if !known {
			number = uint32(len(facetNumbers))
			facetNumbers[item.Facet] = number
			s.facets.add(item.Facet)
		}
		sense = appendSenseKey(sense[:0], item.Abbreviation, item.Definition)
		s.ids[row], s.popularity[row], s.senses[row], s.facetOf[row] = item.ID, item.Popularity, xxhash.Sum64(sense), number
		s.records.add(item.Abbreviation, "\x00", item.Definition, "\x00", item.Details)
	}
	s.bySense = newHashBuckets(s.senses)
	s.markTwins()
	definitions.Wait()
	for i := range s.fields {
		f := &s.fields[i]
		f.senses = make([]uint64, len(f.rows))
		for position, row := range f.rows {
			f.senses[position] = s.senses[row]
		}
	}
	return s
}

func (s *Segment) markTwins() {
	s.twinned = make([]uint64, (s.Len()+63)/64)
	for row, sense := range s.senses {
		if slices.ContainsFunc(s.bySense.withHash(sense), func(other uint32) bool { return int(other) != row && s.senses[other] == sense }) {
			s.twinned[row/64] |= 1 << (row % 64)
		}
	}
}

// Len is the number of rows, dead or alive.
func (s *Segment) Len() int { return len(s.ids) }

// item copies a row out, so that it outlives a mapped file.
func (s *Segment) item(row uint32) Item {
	defer runtime.KeepAlive(s)
	abbreviation, rest, _ := strings.Cut(strings.Clone(s.records.at(row)), "\x00")
	definition, details, _ := strings.Cut(rest, "\x00")
	return Item{s.ids[row], abbreviation, definition, s.popularity[row], strings.Clone(s.facets.at(s.facetOf[row])), details}
}

func (s *Segment) rowOf(id int64) (int, bool) {
	defer runtime.KeepAlive(s)
	return slices.BinarySearch(s.ids, id)
}

// SenseKey is the same for entries that differ only in case, hyphens, spacing
// or the abbreviation's full stops. A search shows such twins as one.
func SenseKey(abbreviation, definition string) string {
	return string(appendSenseKey(nil, abbreviation, definition))
}

// HashSense gives the number by which a Hit knows a SenseKey.
func HashSense(key string) uint64 { return xxhash.Sum64String(key) }

func appendSenseKey(to []byte, abbreviation, definition string) []byte {
	to = text.AppendJoined(to, withoutStops(text.Fold(abbreviation)))
	return text.AppendJoined(append(to, '\t'), text.Fold(definition))
}

// withoutStops drops full stops, unless they are all there is.
func withoutStops(key string) string {
	if bare := strings.ReplaceAll(key, ".", ""); bare != "" {
		return bare
	}
	return key
}
