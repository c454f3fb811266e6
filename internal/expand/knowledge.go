package expand

import (
	"context"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"longform/dictionary"
	"longform/index"
	"longform/internal/contraction"
	"longform/internal/detect"
	"longform/internal/paging"
	"longform/internal/text"
)

const (
	// What has been worked out is dropped when it covers this many spellings or filters.
	maxRemembered, maxFilters = 300_000, 16
	// sampledExamples is how many of the latest examples say which words are common in them.
	sampledExamples = 10_000
	// Built-in English counts as so many words beside the documents and the examples.
	englishWords = 5_000
	// stemLetters is how much of a word decides which term it is, in any language.
	stemLetters = 6
)

// knowledge is what has been worked out about words and senses, whatever the text.
// It holds for one filter, until a dictionary or the corpus changes.
type knowledge struct {
	*Service
	closed      bool // the caller named dictionaries
	namesMined  bool
	vocabulary  *index.Vocabulary
	trustedFrom int // the size from which the corpus counts in full, in words

	viewing sync.Mutex
	view    *dictionary.View

	hasExamples  bool
	exampleWords map[string]int
	exampleUses  int

	// lexemes is looked up for every word of every text. Each spelling has two places in it, and pushes out what is there.
	lexemes              [1 << 17][2]atomic.Pointer[lexeme]
	senseLists, profiles sync.Map // by spelling, and by id
	seed                 maphash.Seed
	remembered           atomic.Int64
}

func (s *Service) knowledgeFor(ctx context.Context, filter dictionary.Filter) (*knowledge, error) {
	version, key := [2]int64{s.dictionaries.Version()}, fmt.Sprintf("%#v", filter)
	if s.corpus != nil {
		version[1] = s.corpus.Version()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if k := s.known[key]; k != nil && version == s.version && k.remembered.Load() < maxRemembered {
		return k, nil
	} else if version != s.version || s.known == nil || len(s.known) >= maxFilters {
		s.version, s.known = version, map[string]*knowledge{}
	}
	k := &knowledge{Service: s, seed: maphash.MakeSeed(), closed: len(filter.Dictionaries) > 0, vocabulary: new(index.Vocabulary), trustedFrom: contraction.TrustedCorpusWords}
	k.namesMined = slices.ContainsFunc(filter.Dictionaries, func(name string) bool { return strings.EqualFold(name, dictionary.MinedName) })
	var err error
	if s.corpus != nil {
		err = k.readCorpus(ctx, &filter)
	}
	filter.WithMined = true
	if err == nil {
		k.view, err = s.dictionaries.View(filter)
	}
	if err == nil {
		s.known[key] = k
	}
	return k, err
}

func (k *knowledge) readCorpus(ctx context.Context, filter *dictionary.Filter) error {
	if k.corpus.Len() > 0 {
		go k.detector()
		go contraction.Warm()
		if err := k.corpus.Warm(); err != nil {
			return err
		}
	}
	mined, err := k.corpus.Mined()
	if filter.Mined = &mined; err != nil {
		return err
	}
	if k.vocabulary, err = k.corpus.Vocabulary(); err != nil {
		return err
	}
	if !isEnglish(k.vocabulary) { // then built-in English has nothing to add
		k.trustedFrom = 1000
	}
	examples, err := k.dictionaries.Examples(ctx, paging.Window{Limit: sampledExamples})
	k.hasExamples, k.exampleWords = examples.Total > 0, map[string]int{}
	for _, e := range examples.Results {
		for _, term := range text.Terms(e.Opening + " " + e.Closing) {
			k.exampleWords[term]++
			k.exampleUses++
		}
	}
	return err
}

func isEnglish(v *index.Vocabulary) bool {
	const sampled = 300
	v.RLock()
	defer v.RUnlock()
	english, all := 0, 0
	for _, t := range v.Terms[:min(len(v.Terms), sampled)] {
		if casingOf(t.Text) == lowerCase && len(t.Text) > 3 {
			english, all = english+t.Uses*int(flag(contraction.Frequency(t.Text) > 0)), all+t.Uses
		}
	}
	return 3*english >= all
}

type casing uint8

const (
	lowerCase casing = iota
	capitalised
	capitals // or mixed, as in mRNA
	numeric  // it starts with a digit
	code     // it has a digit or an underscore further on
)

// A lexeme is a word as it is spelled.
type lexeme struct {
	spelling, lower string
	letters         string // a byte for each, as mining aligns them
	term            uint32
	share           float32 // of running text
	rarity          float32 // 0 for a word that says nothing of the subject
	casing          casing
	small, joins    bool
	english         float32       // its share of English text, or 0 if the list lacks it
	joints          atomic.Uint32 // 0 until they are needed
	vector          string
	glance, form    atomic.Pointer[contraction.Form]
}

func (k *knowledge) lexemeOf(spelling string) *lexeme {
	spelling = spelling[:min(len(spelling), 64)]
	places := &k.lexemes[maphash.String(k.seed, spelling)%uint64(len(k.lexemes))]
	for i := range places {
		if l := places[i].Load(); l != nil && l.spelling == spelling {
			return l
		}
	}
	l := k.newLexeme(strings.Clone(spelling)) // not a slice of someone's whole text
	if !places[0].CompareAndSwap(nil, l) {
		places[1].Store(l)
	}
	return l
}

func (k *knowledge) newLexeme(spelling string) *lexeme {
	l := &lexeme{spelling: spelling, lower: text.Lower(text.Normalize(spelling)), casing: casingOf(spelling)}
	if l.letters = lettersOf(l.lower, true); l.casing < numeric {
		l.english, l.vector = float32(contraction.Frequency(l.lower)), vectorOf(l.lower)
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
