package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"longform/internal/text"
)

// field indexes one string of every item. A position is a place in rank order:
// the most popular first, then the shortest, then the oldest.
type field struct {
	rows      []uint32 // by position
	keys      texts    // folded, by position
	spellings []uint32 // a hash of the unfolded string, by position
	senses    []uint64 // the hash of the SenseKey, by position
	whole     buckets  // positions, by hashJoined
	present   filter   // of the same hashes
	sieve     sieve
	order     orderTable
}

func newField(items []Item, of func(*Item) string) field {
	keys := make([]string, len(items))
	size, longest := 0, 0
	for row := range items {
		keys[row] = text.Fold(of(&items[row]))
		size += len(keys[row])
		longest = max(longest, len(keys[row]))
	}
	// Sorting by length in linear time first leaves nothing to do when no popularity is given.
	rows := newBuckets(len(items), longest+1, func(row int) int { return len(keys[row]) }).members
	if slices.ContainsFunc(items, isUnlisted) {
		rows = slices.DeleteFunc(rows, func(row uint32) bool { return isUnlisted(items[row]) })
	}
	if slices.ContainsFunc(items, func(item Item) bool { return item.Popularity != items[0].Popularity }) {
		sortByPopularity(rows, items)
	}
	f := field{rows: rows, keys: newTexts(len(rows), size), spellings: make([]uint32, len(rows))}
	hashes := make([]uint64, len(rows))
	for position, row := range rows {
		f.keys.add(keys[row])
		f.spellings[position] = hashSpelling(of(&items[row]))
		hashes[position] = hashJoined(keys[row])
	}
	f.whole, f.present = newHashBuckets(hashes), newFilter(hashes)
	f.sieve, f.order = newSieve(&f.keys), newOrderTable(&f.keys)
	return f
}

func isUnlisted(item Item) bool { return strings.HasPrefix(item.Facet, Unlisted) }

// touch brings what a search reads of these positions into the cache. Go has no
// prefetch, so it loads a little of each, and returns a sum that cannot be optimised away.
//
//go:noinline
func (f *field) touch(positions []uint32) (sum uint64) {
	for _, position := range positions {
		sum += f.keys.bounds[position+1] + f.senses[position]
	}
	for _, position := range positions {
		if start, end := f.keys.bounds[position], f.keys.bounds[position+1]; start < end {
			sum += uint64(f.keys.data[start] + f.keys.data[end-1])
		}
	}
	return sum
}

// sortByPopularity is stable.
func sortByPopularity(rows []uint32, items []Item) {
	type ranked struct {
		popularity float64
		place, row uint32
	}
	list := make([]ranked, len(rows))
	for place, row := range rows {
		list[place] = ranked{items[row].Popularity, uint32(place), row}
	}
	slices.SortFunc(list, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(b.popularity, a.popularity), cmp.Compare(a.place, b.place))
	})
	for place := range list {
		rows[place] = list[place].row
	}
}

func hashSpelling(s string) uint32 { return uint32(xxhash.Sum64String(text.Normalize(s))) }

func hashJoined(key string) uint64 {
	return xxhash.Sum64(text.AppendJoined(make([]byte, 0, 128), withoutStops(key)))
}
