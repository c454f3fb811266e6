package contraction

// The lexicon finds the words that a short form could stand for. Words are
// shelved by first letter, and a shelf has a bitmap for each letter, so a query
// ANDs a few bitmaps and reads only the words that have all of its letters.
// Walking a trie or an automaton is many times slower: nearly every branch stays alive.

import (
	_ "embed"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"longform/internal/text"
)

// wordList starts with a comment line. Then it has a word on each line, in order, then a tab and ten times its Zipf
// value: the logarithm to base ten of its uses in a billion words.
//
//go:embed words.txt
var wordList string

// Lexicon is the built-in English words and any others that it is given.
// A shelf is filled when first asked for.
type Lexicon struct {
	// ForDecoding leaves out the roots, and the given words that nobody would shorten to: sys_open, bkgd.
	ForDecoding bool

	mu      sync.RWMutex
	shelves map[rune]*shelf
}

// Word is a word of the lexicon.
type Word struct {
	Text string
	// Frequency is its share of running English text, or 0 if it is not built in.
	Frequency float32
	// Term is its number among the given words, or 0.
	Term int32
	// Root is the same for the forms of one word, among words with one first letter.
	Root int32
}

// Terms is a list of more words, all different, from number 1, that only grows.
type Terms struct {
	Len int
	At  func(int) string
}

type shelf struct {
	holding [64][]uint64 // for each bit of maskOf, a bit for each word
	words   []Word
	texts   strings.Builder // the words side by side, which a scan reads far faster than scattered ones
	builtIn int             // how many words are, which come first and in order
	terms   int             // how many of the given words have been looked at

	rooted int // how many words have their root
	roots  map[string]int32
}

// AppendMatches appends the words that start with short's first letter and hold its
// letters in order. Every call must give the same terms, or more of them.
func (l *Lexicon) AppendMatches(to []Word, short string, terms Terms) []Word {
	return l.appendCommonMatches(to, short, terms, 0)
}

// appendCommonMatches leaves out the words that are not among the terms and have less than some frequency.
func (l *Lexicon) appendCommonMatches(to []Word, short string, terms Terms, least float64) []Word {
	initial, size := utf8.DecodeRuneInString(short)
	if size == 0 {
		return to
	}
	l.mu.RLock()
	defer l.mu.RUnlock()
	s := l.shelves[initial]
	if s == nil || s.terms < terms.Len {
		l.mu.RUnlock()
		s = l.fill(initial, terms)
		l.mu.RLock()
	}
	columns := make([][]uint64, 0, 16)
	for wanted := maskOf(short[size:]); wanted != 0; wanted &= wanted - 1 {
		columns = append(columns, s.holding[bits.TrailingZeros64(wanted)])
	}
	// Each step is a loop of its own over a batch, so that its cache misses overlap.
	batch := make([]Word, 0, 128)
	for block := range s.holding[0] {
		survivors := ^uint64(0) >> max(0, 64*(block+1)-len(s.words))
		for _, column := range columns {
			survivors &= column[block]
		}
		for ; survivors != 0; survivors &= survivors - 1 {
			if w := &s.words[64*block+bits.TrailingZeros64(survivors)]; w.Term != 0 || float64(w.Frequency) >= least {
				batch = append(batch, *w)
			}
		}
		if len(batch) < 64 && block < len(s.holding[0])-1 {
			continue
		}
		var initials byte
		for i := range batch {
			initials |= batch[i].Text[0]
		}
		for i := 0; i < len(batch) && initials != 0; i++ {
			if text.HasSubsequence(batch[i].Text[size:], short[size:]) {
				to = append(to, batch[i])
			}
		}
		batch = batch[:0]
	}
	return to
}

// Likelihood is how likely a writer who shortens word is to write short.
func Likelihood(short, word string) float64 {
	return float64(builtInChannel().Probability(short, word))
}

func (l *Lexicon) fill(initial rune, terms Terms) *shelf {
	l.mu.Lock()
	defer l.mu.Unlock()
	prefix := string(initial)
	s := l.shelves[initial]
	if s == nil {
		start, end := lineFrom(prefix), lineFrom(string(initial+1))
		room := strings.Count(wordList[start:end], "\n")
		s = &shelf{terms: 1, words: make([]Word, 0, room+room/4), roots: map[string]int32{}}
		s.texts.Grow(end - start)
		for line := range strings.Lines(wordList[start:end]) {
			word, frequency := readLine(line)
			s.add(Word{Text: word, Frequency: float32(frequency)})
		}
		s.builtIn = len(s.words)
	}
	for ; s.terms < terms.Len; s.terms++ {
		if term := terms.At(s.terms); strings.HasPrefix(term, prefix) && (!l.ForDecoding || HasVowel(term) && !strings.ContainsAny(term, "_0123456789")) {
			s.addTerm(term, int32(s.terms))
		}
	}
	if !l.ForDecoding {
		s.findRoots()
	}
	if l.shelves == nil {
		l.shelves = map[rune]*shelf{}
	}
	if len(s.words) > 0 { // or a caller could fill memory with empty shelves
		l.shelves[initial] = s
	}
	return s
}

func (s *shelf) addTerm(term string, number int32) {
	if i, known := slices.BinarySearchFunc(s.words[:s.builtIn], term, func(w Word, term string) int { return strings.Compare(w.Text, term) }); known {
		s.words[i].Term = number
	} else {
		s.add(Word{Text: term, Term: number})
	}
}

func (s *shelf) add(w Word) {
	s.texts.WriteString(w.Text)
	i := len(s.words)
	w.Text = s.texts.String()[s.texts.Len()-len(w.Text):]
	s.words = append(s.words, w)
	for bit := 0; i%64 == 0 && bit < len(s.holding); bit++ {
		s.holding[bit] = append(s.holding[bit], 0)
	}
	_, size := utf8.DecodeRuneInString(w.Text)
	for mask := maskOf(w.Text[size:]); mask != 0; mask &= mask - 1 {
		s.holding[bits.TrailingZeros64(mask)][i/64] |= 1 << (i % 64)
	}
}

// findRoots stems the words that are new. That is most of the cost of a shelf, so it uses every core.
func (s *shelf) findRoots() {
	fresh := s.words[s.rooted:]
	stems := make([]string, len(fresh))
	var workers sync.WaitGroup
	for start := 0; start < len(fresh); start += 2000 {
		workers.Go(func() {
			for i := start; i < min(start+2000, len(fresh)); i++ {
				stemmer := snowballstem.NewEnv(fresh[i].Text)
				english.Stem(stemmer)
				stems[i] = stemmer.Current()
			}
		})
	}
	workers.Wait()
	for i, stem := range stems {
		root, known := s.roots[stem]
		if !known {
			root = int32(len(s.roots))
			s.roots[stem] = root
		}
		fresh[i].Root = root
	}
	s.rooted = len(s.words)
}

// maskOf has a bit for each letter that s holds, and another for each that it holds twice.
func maskOf(s string) uint64 {
	var once, twice uint64
	for i := range len(s) {
		bit := uint64(1) << (s[i] % 32)
		twice |= once & bit
		once |= bit
	}
	return once | twice<<32
}
