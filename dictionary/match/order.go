package match

// In a long key most letters occur somewhere, so the sieve alone lets most
// subsequence queries through. An order table cuts each key into eighths and
// has, for each letter and eighth, one bit a key. A query's letters must fall
// in eighths that never go back, which is again tested for 64 keys at a time.

const (
	orderClasses = 32 // a byte's class is its low five bits, so a to z differ
	orderParts   = 8  // the parts of one letter and 64 keys fill one cache line
	// shortestOrdered is the average length below which the sieve is enough.
	shortestOrdered = 8
)

type orderTable [][orderParts]uint64 // class after class; empty if not worth having

func newOrderTable(keys *texts) orderTable {
	n := keys.len()
	if len(keys.data) < shortestOrdered*n {
		return nil
	}
	words := (n + 63) / 64
	table := make(orderTable, orderClasses*words)
	for word := range words {
		var block [orderClasses][orderParts]uint64
		for position := word * 64; position < min(n, word*64+64); position++ {
			key := keys.at(uint32(position))
			step := orderParts << 24 / max(len(key), 1) // a fraction, to spare a division for each byte
			for i := range len(key) {
				block[key[i]%orderClasses][i*step>>24] |= 1 << (position % 64)
			}
		}
		for class := range block {
			table[class*words+word] = block[class]
		}
	}
	return table
}

// narrow clears the survivors of one word that cannot hold query's bytes in order.
func (t orderTable) narrow(word int, survivors uint64, query string) uint64 {
	words := len(t) / orderClasses
	// b3, say, has the keys in which the bytes so far can end in part 3 or before.
	b0, b1, b2, b3, b4, b5, b6, b7 := survivors, survivors, survivors, survivors, survivors, survivors, survivors, survivors
	for i := range len(query) {
		in := &t[int(query[i]%orderClasses)*words+word]
		b0 &= in[0]
		b1 = b0 | b1&in[1]
		b2 = b1 | b2&in[2]
		b3 = b2 | b3&in[3]
		b4 = b3 | b4&in[4]
		b5 = b4 | b5&in[5]
		b6 = b5 | b6&in[6]
		b7 = b6 | b7&in[7]
	}
	return b7
}
