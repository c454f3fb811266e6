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
	// A key has two grams a byte, so this leaves a column about one-twelfth full.
	gramColumnsPerByte = 24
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
	// Filling one cache line of every column at a time keeps the writes in the cache.
	const line = 8
	block := make([][line]uint64, len(s.counts))
	var features []uint32
	for word := 0; word < words; word += line {
		for position := word * 64; position < min(n, (word+line)*64); position++ {
			key := keys.at(uint32(position))
			if features = appendGrams(appendBytes(features[:0], key), ' ', key); key != "" {
				features = append(features, initial(key))
			}
			for _, feature := range features {
				block[column(feature, grams)][position/64%line] |= 1 << (position % 64)
			}
		}
		for c := range block {
			copy(s.bits[c*words+word:(c+1)*words], block[c][:])
			for _, set := range &block[c] {
				s.counts[c] += uint32(bits.OnesCount64(set))
			}
		}
		clear(block)
	}
	return s
}

// appendGrams appends the features of any key that holds s, less its bytes.
// The window is the byte before s, or zero if that is not known.
func appendGrams(to []uint32, window uint32, s string) []uint32 {
	for i := range len(s) {
		c := s[i]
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

func appendBytes(to []uint32, s string) []uint32 {
	for i := range len(s) {
		to = append(to, uint32(byteColumn(s[i])))
	}
	return to
}

func initial(s string) uint32 { return 1<<24 | uint32(s[0]) }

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

// A survivor is a word of the sieve in which some keys have every feature so far.
type survivor struct {
	word int
	keys uint64
}

// siftedColumns is how many columns a query reads in full. Reading one more
// costs more than comparing the few keys that it would reject.
const siftedColumns = 5

// emptiest returns the columns of these features with the fewest bits, or nil if no key has them all.
func (s *sieve) emptiest(features []uint32) [][]uint64 {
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
	columns := make([][]uint64, min(len(numbers), siftedColumns))
	for i := range columns {
		columns[i] = s.bits[numbers[i]*words:][:words]
	}
	return columns
}

// sift appends the words in which some key has these features.
func (s *sieve) sift(to []survivor, features []uint32) []survivor {
	columns := s.emptiest(features)
	if columns == nil {
		return to
	}
	at := func(i int) []uint64 { return columns[min(i, len(columns)-1)] }
	a := at(0)
	b, c, d, e := at(1)[:len(a)], at(2)[:len(a)], at(3)[:len(a)], at(4)[:len(a)]
	// First a bit for each of 64 words, with no branch to mispredict; then the few that are set.
	for start := 0; start < len(a); start += 64 {
		var live uint64
		for i := start; i < min(start+64, len(a)); i++ {
			keys := a[i] & b[i] & c[i] & d[i] & e[i]
			live = live>>1 | (keys|-keys)&(1<<63)
		}
		for live >>= 64 - min(64, len(a)-start); live != 0; live &= live - 1 {
			i := start + bits.TrailingZeros64(live)
			to = append(to, survivor{i, a[i] & b[i] & c[i] & d[i] & e[i]})
		}
	}
	return to
}
