package expand

import (
	"hash/maphash"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"longform/internal/contraction"
	"longform/internal/detect"
	"longform/internal/text"
)

type casing uint8

const (
	lowerCase casing = iota
	capitalised
	capitals // or mixed, as in mRNA
	numeric  // it starts with a digit
	code     // it has a digit or an underscore further on
)

// A lexeme is a word as it is spelled. What is read for every word of a text comes first, in one cache line.
type lexeme struct {
	hash         uint64 // of the spelling, by a secret seed, so it stands for it
	glance       atomic.Pointer[contraction.Form]
	spelling     string
	term         uint32
	rarity       float32 // 0 for a word that says nothing of the subject
	english      float32 // its share of English text, or 0 if the list lacks it
	casing       casing
	small, joins bool
	initial      byte   // as mining matches it, or 0 if it has no letters
	letters      string // a byte for each, as mining aligns them

	lower, vector string
	share         float32       // of running text
	joints        atomic.Uint32 // 0 until they are needed
	form          atomic.Pointer[contraction.Form]
	senses        atomic.Pointer[[]*sense]
}

func (k *knowledge) lexemeOf(spelling string) *lexeme {
	hash := maphash.String(k.seed, spelling)
	places := k.placesOf(hash)
	for i := range places {
		if l := places[i].Load(); l != nil && l.hash == hash {
			return l
		}
	}
	l := k.newLexeme(strings.Clone(spelling[:min(len(spelling), 64)])) // not a slice of someone's whole text
	if l.hash = hash; !places[0].CompareAndSwap(nil, l) {
		places[1].Store(l)
	}
	return l
}

// setLexemes is lexemeOf for some words of s. Each step is a loop of its own over a batch, so that its cache misses overlap.
func (k *knowledge) setLexemes(s string, words []word) {
	var hashes [64]uint64
	for batch := range slices.Chunk(words, len(hashes)) {
		for i, w := range batch {
			hashes[i] = maphash.String(k.seed, s[w.start:w.end])
		}
		for i := range batch {
			batch[i].lexeme = k.placesOf(hashes[i])[0].Load()
		}
		for i, w := range batch {
			if w.lexeme == nil || w.hash != hashes[i] {
				batch[i].lexeme = k.lexemeOf(s[w.start:w.end])
			}
		}
	}
}

func (k *knowledge) placesOf(hash uint64) *[2]atomic.Pointer[lexeme] {
	return &k.lexemes[hash%uint64(len(k.lexemes))]
}

func (k *knowledge) newLexeme(spelling string) *lexeme {
	l := &lexeme{spelling: spelling, lower: text.Lower(text.Normalize(spelling)), casing: casingOf(spelling)}
	if l.letters = lettersOf(l.lower, true); l.casing < numeric {
		l.english, l.vector = float32(contraction.Frequency(l.lower)), vectorOf(l.lower)
	}
	if l.letters != "" {
		l.initial = alike(l.letters[0])
	}
	l.small, l.joins = detect.IsSmallWord(l.lower)
	stem := l.letters[:min(len(l.letters), stemLetters)]
	if len(stem) > 3 && len(stem) == len(l.letters) {
		stem = strings.TrimSuffix(stem, "s")
	}
	l.term = uint32(contraction.GramOf(stem))

	k.vocabulary.RLock()
	uses, total := k.exampleWords[l.lower], k.exampleUses+k.vocabulary.Uses
	if term := k.vocabulary.Number(l.lower); term != 0 {
		uses += k.vocabulary.Terms[term].Uses
	}
	k.vocabulary.RUnlock()
	l.share = (float32(uses) + 1 + englishWords*l.english) / float32(total+englishWords+20_000)
	if !text.IsTerm(l.lower) {
		l.share = max(l.english, 1e-3)
	} else if !l.small {
		l.rarity = max(0, -float32(math.Log(float64(l.share)))-3.5)
	}
	return l
}

func casingOf(spelling string) (c casing) {
	for i, r := range spelling {
		switch {
		case unicode.IsNumber(r) && i == 0:
			return numeric
		case unicode.IsNumber(r) || r == '_':
			return code
		case unicode.IsUpper(r) && i == 0:
			c = capitalised
		case unicode.IsUpper(r):
			c = capitals
		}
	}
	return c
}

// lettersOf keeps a lower-case string's letters and digits, without accents, a byte for each.
// In a word an umlaut is followed by an e, so that either spelling of an abbreviation fits.
func lettersOf(lower string, isWord bool) string {
	letters := make([]byte, 0, 64)
	for _, r := range lower {
		switch base := detect.BaseLetter(r); {
		case !text.IsWordRune(r) || r == '_' || r >= utf8.RuneSelf && unicode.IsMark(r):
		case base >= utf8.RuneSelf:
			letters = append(letters, byte(base)|0x80)
		case isWord && (r == 'ä' || r == 'ö' || r == 'ü'):
			letters = append(letters, byte(base), 'e')
		default:
			letters = append(letters, byte(base))
		}
	}
	if string(letters) == lower {
		return lower
	}
	return string(letters)
}
