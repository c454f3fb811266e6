package match

import (
	"strings"
	"unicode/utf8"

	"longform/internal/text"
)

// Test is a way for a query to match, from the closest to the loosest.
type Test uint8

// All tests but Spelled ignore case; all ignore Unicode spelling.
const (
	Spelled     Test = iota // the whole string, as typed
	Equal                   // the whole string
	Exact                   // the whole string, full stops aside
	Joined                  // the whole string, hyphens and spaces aside too
	Prefix                  // its start
	WordPrefix              // the start of one of its words
	Substring               // any stretch of it
	Contraction             // its first letter, then others in order
	Subsequence             // any letters in order
)

// Pass is one test of one field.
type Pass struct {
	Field Field
	Test  Test
	Query string
}

// pattern is a pass, prepared once for all segments.
type pattern struct {
	Pass
	key      string
	bare     string // key without full stops
	hash     uint64
	spelling uint32
	// A candidate has the broad features, which the passes of one kind share, and the narrow ones.
	broad, narrow []uint32
	// skipSpelled is set when the pass before has found those already.
	skipSpelled bool
	// batch is how many candidates are gathered before any is compared. Loading
	// their keys in a loop with no branches lets the cache misses overlap.
	batch int
}

func compile(pass Pass, key string) pattern {
	p := pattern{Pass: pass, key: key, batch: 256}
	switch {
	case key == "":
	case pass.Test <= Joined:
		p.bare = withoutStops(key)
		p.hash, p.spelling = hashJoined(key), hashSpelling(pass.Query)
	case pass.Test <= Substring:
		p.broad = appendGrams(appendBytes(make([]uint32, 0, 3*len(key)), key), 0, key)
	default:
		p.broad = appendBytes(nil, key)
	}
	if key != "" && (pass.Test == Prefix || pass.Test == WordPrefix) {
		p.narrow = appendGrams(nil, ' ', key[:min(2, len(key))])
	}
	if key != "" && (pass.Test == Prefix || pass.Test == Contraction) {
		p.narrow = append(p.narrow, initial(key))
	}
	return p
}

// allowsSpelling is the part of a whole-string test that needs no key.
func (p *pattern) allowsSpelling(hash uint32) bool {
	if hash == p.spelling {
		return !p.skipSpelled
	}
	return p.Test != Spelled
}

func (p *pattern) matches(f *field, position uint32) bool {
	key := f.keys.at(position)
	switch p.Test {
	case Spelled, Equal:
		return key == p.key
	case Exact:
		return key == p.bare || withoutStops(key) == p.bare
	case Joined:
		return hashJoined(key) == p.hash
	case Prefix:
		return strings.HasPrefix(key, p.key)
	case WordPrefix:
		return indexWordPrefix(key, p.key) >= 0
	case Substring:
		return strings.Contains(key, p.key)
	case Contraction:
		_, first := utf8.DecodeRuneInString(p.key)
		return strings.HasPrefix(key, p.key[:first]) && text.HasSubsequence(key[first:], p.key[first:])
	default:
		return text.HasSubsequence(key, p.key)
	}
}

func indexWordPrefix(key, query string) int {
	for from := 0; ; {
		i := strings.Index(key[from:], query)
		if i < 0 {
			return -1
		}
		if from += i; from == 0 || isSeparator(key[from-1]) {
			return from
		}
		from++
	}
}
