package match

// A sieve rejects most keys without reading them. Every key has features: its
// bytes, its first byte, and its pairs and triples of bytes. Each feature maps
// to a column with one bit a key. ANDing the columns of a query's features
// tests 64 keys an instruction, and only the survivors are compared in full.
//
// Trigram posting lists, the obvious alternative, take twice the memory, are
// built by random writes, and help neither short queries nor subsequences.

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	byteColumns = 64
	// A key has two grams a byte, so this leaves a column at most one-sixth full.
	gramColumnsPerByte = 12
	fewestGramColumns  = 128
	mostGramColumns    = 1024
)

type sieve struct {
	bits   []uint64 // column after column
	counts []uint32 // how many bits each column has set
}

func newSieve(keys *texts) sieve {
	n := keys.len()
	wanted := gramColumnsPerByte * len(keys.data) / max(n, 1)
	grams := min(max(1<<bits.Len(uint(wanted)), fewestGramColumns), mostGramColumns)
	words := (n + 63) / 64
	s := sieve{make([]uint64, (byteColumns+grams)*words), make([]uint32, byteColumns+grams)}
	// Filling one word of every column at a time keeps the writes in the cache.
	block := make([]uint64, len(s.counts))
	var features []uint32
	for word := range words {
		for position := word * 64; position < min(n, word*64+64); position++ {
			features = appendFeatures(features[:0], keys.at(uint32(position)), Prefix)
			for _, feature := range features {
				block[column(feature, grams)] |= 1 << (position % 64)
			}
		}
		for c, set := range block {
			s.bits[c*words+word] = set
			s.counts[c] += uint32(bits.OnesCount64(set))
		}
		clear(block)
	}
	return s
}

// appendFeatures appends what a key must have to pass test for query.
// A key's own features are those of a prefix query for all of it.
func appendFeatures(to []uint32, query string, test Test) []uint32 {
	if query != "" && (test == Prefix || test == Contraction) {
		to = append(to, 1<<24|uint32(query[0]))
	}
	var window uint32 // the last three bytes, with every separator as a space
	if test == Prefix || test == WordPrefix {
		window = ' '
	}
	for i := range len(query) {
		c := query[i]
		to = append(to, uint32(byteColumn(c)))
		if test >= Contraction {
			continue
		}
		if isSeparator(c) {
			c = ' '
		}
		window = window<<8&0xffffff | uint32(c)
		if window > 0xff {
			to = append(to, window&0xffff)
		}
		if window > 0xffff {
			to = append(to, window)
		}
	}
	return to
}

func byteColumn(c byte) byte {
	switch {
	case c-'a' < 26:
		return c - 'a'
	case c-'0' < 10:
		return 26 + c - '0'
	}
	return 36 + c%(byteColumns-36)
}

func column(feature uint32, grams int) int {
	if feature < byteColumns {
		return int(feature)
	}
	return byteColumns + int(feature*0x9e3779b1>>22)&(grams-1)
}

// isSeparator reports whether a byte of a folded key ends a word.
func isSeparator(c byte) bool { return c < 0x80 && c-'a' >= 26 && c-'0' >= 10 }

// columnsFor returns the columns of these features, the emptiest first and at
// least four of them, or nil if no key has them all.
func (s *sieve) columnsFor(features []uint32) [][]uint64 {
	numbers := make([]int, 0, 64)
	for _, feature := range features {
		c := column(feature, len(s.counts)-byteColumns)
		if s.counts[c] == 0 {
			return nil
		}
		numbers = append(numbers, c)
	}
	slices.SortFunc(numbers, func(a, b int) int { return cmp.Or(cmp.Compare(s.counts[a], s.counts[b]), a-b) })
	numbers = slices.Compact(numbers)
	words := len(s.bits) / len(s.counts)
	columns := make([][]uint64, max(len(numbers), 4))
	for i := range columns {
		c := numbers[min(i, len(numbers)-1)]
		columns[i] = s.bits[c*words : (c+1)*words]
	}
	return columns
}

// sift finds the first word at or after from in which some key has a bit in
// every column. With no survivors left, it returns zero for them.
func sift(columns [][]uint64, from int) (word int, survivors uint64) {
	a := columns[0]
	b, c, d := columns[1][:len(a)], columns[2][:len(a)], columns[3][:len(a)]
	for word = from; word < len(a); word++ {
		if survivors = a[word] & b[word] & c[word] & d[word]; survivors == 0 {
			continue
		}
		for _, rest := range columns[4:] {
			survivors &= rest[word]
		}
		if survivors != 0 {
			return word, survivors
		}
	}
	return word, 0
}
