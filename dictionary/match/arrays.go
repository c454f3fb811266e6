package match

import (
	"math/bits"
	"unsafe"
)

// texts is a list of strings in two flat arrays.
type texts struct {
	data   []byte
	bounds []uint64 // string i is data[bounds[i]:bounds[i+1]]
}

func newTexts(count, size int) texts {
	return texts{make([]byte, 0, size), make([]uint64, 1, count+1)}
}

func (t *texts) add(parts ...string) {
	for _, part := range parts {
		t.data = append(t.data, part...)
	}
	t.bounds = append(t.bounds, uint64(len(t.data)))
}

func (t *texts) len() int { return len(t.bounds) - 1 }

// at does not copy: the string is valid only while its segment is reachable.
func (t *texts) at(i uint32) string {
	b := t.data[t.bounds[i]:t.bounds[i+1]]
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// buckets groups the numbers 0 to n-1 by a key, ascending within each group.
type buckets struct {
	starts  []uint32
	members []uint32
}

// newBuckets is a counting sort of n numbers whose keys are below size.
func newBuckets(n, size int, key func(int) int) buckets {
	b := buckets{make([]uint32, size+1), make([]uint32, n)}
	for i := range n {
		b.starts[key(i)]++
	}
	for k := range size {
		b.starts[k+1] += b.starts[k]
	}
	for i := n - 1; i >= 0; i-- {
		k := key(i)
		b.starts[k]--
		b.members[b.starts[k]] = uint32(i)
	}
	return b
}

func newHashBuckets(hashes []uint64) buckets {
	size := 1 << bits.Len(uint(len(hashes)/2))
	return newBuckets(len(hashes), size, func(i int) int { return int(hashes[i] & uint64(size-1)) })
}

// A filter tells from one word of memory that most hashes are not among some. A bucket takes four misses of the cache to tell.
type filter []uint64

func newFilter(hashes []uint64) filter {
	f := make(filter, 1<<bits.Len(uint(len(hashes)/8)))
	for _, hash := range hashes {
		word, marks := f.place(hash)
		f[word] |= marks
	}
	return f
}

func (f filter) place(hash uint64) (word, marks uint64) {
	return hash & uint64(len(f)-1), 1<<(hash>>58) | 1<<(hash>>52&63) | 1<<(hash>>46&63)
}

func (f filter) mayHold(hash uint64) bool {
	word, marks := f.place(hash)
	return f[word]&marks == marks
}

// withHash returns the members that have this hash, and a few that do not.
func (b *buckets) withHash(hash uint64) []uint32 {
	k := hash & uint64(len(b.starts)-2)
	return b.members[b.starts[k]:b.starts[k+1]]
}
