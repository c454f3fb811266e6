package match

import "sync"

// scratch is the working memory of one search, reused by the next.
type scratch struct {
	seen      senseSet
	survivors []survivor
	sifted    map[siftKey][]survivor
}

type siftKey struct {
	field     *field
	query     string
	scattered bool
}

var scratches = sync.Pool{New: func() any { return &scratch{sifted: map[siftKey][]survivor{}} }}

// sift reads a field's sieve once for all the passes that share their broad features.
func (s *scratch) sift(f *field, p *pattern) []survivor {
	key := siftKey{f, p.key, p.Test >= Contraction}
	found, known := s.sifted[key]
	if !known {
		start := len(s.survivors)
		s.survivors = f.sieve.sift(s.survivors, p.broad)
		found = s.survivors[start:]
		s.sifted[key] = found
	}
	return found
}

func (s *scratch) release() {
	if len(s.seen.used) > 0 {
		clear(s.seen.slots[:])
	}
	clear(s.sifted)
	s.seen.used, s.survivors = s.seen.used[:0], s.survivors[:0]
	scratches.Put(s)
}

// senseSet holds up to Limit hashes. A Go map takes several times as long,
// which would be most of the cost of an exact look-up.
type senseSet struct {
	// slots holds 1 more than an index of used. Two bytes a slot keep it in the nearest cache.
	slots [1 << 15]uint16
	used  []uint64
}

const slotMask = uint64(len(senseSet{}.slots) - 1)

func (s *senseSet) add(hash uint64) (added bool) {
	for i := hash & slotMask; ; i = (i + 1) & slotMask {
		if s.slots[i] == 0 {
			s.used = append(s.used, hash)
			s.slots[i] = uint16(len(s.used))
			return true
		} else if s.used[s.slots[i]-1] == hash {
			return false
		}
	}
}
