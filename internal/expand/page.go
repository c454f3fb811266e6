package expand

import (
	"math/bits"
	"slices"
	"sync"

	"longform/internal/text"
)

// A gap is what stands before a word.
type gap uint8

const (
	spaceGap  gap = iota
	hyphenGap     // or another mark with no space beside it
	lineGap
	pauseGap // a comma, a bracket or the like
	stopGap  // the end of a sentence
	paragraphGap
)

type word struct {
	*lexeme
	start, end int32
	before     gap
}

func (w word) span() text.Span { return text.Span{Start: int(w.start), End: int(w.end)} }

// A page is a text as words.
type page struct {
	text  string
	words []word
	// Of so many plain words, so many are English.
	plain, english int
	// initials has each word's first letter, so that mining can search for one.
	initials []byte
	// terms has a bit for each term, and for each two that follow one another.
	terms    []uint64
	lastTerm uint32
	// named is the words that are no linkers such as "of", and namedInitials their initials.
	named         []int32
	namedInitials []byte
}

var pages = sync.Pool{New: func() any { return new(page) }}

// release lets the next text have the page's memory, unless that is so much that one huge text would hold it.
func (p *page) release() (kept bool) {
	if p.text, kept = "", cap(p.words) < 1<<18; kept {
		pages.Put(p)
	}
	return kept
}

// readPage passes over some stretches, which are in order of their starts.
func (k *knowledge) readPage(s string, skipped ...text.Span) *page {
	p, room, bitsets := pages.Get().(*page), len(s)/5+1, 1<<bits.Len(uint(len(s)/16))
	*p = page{
		text: s, words: slices.Grow(p.words[:0], room), initials: slices.Grow(p.initials[:0], room), terms: append(p.terms[:0], make([]uint64, bitsets)...),
		named: slices.Grow(p.named[:0], room), namedInitials: slices.Grow(p.namedInitials[:0], room),
	}
	from := 0
	for _, skip := range append(skipped, text.Span{Start: len(s)}) {
		first := len(p.words)
		for span := range text.Words(s[from:max(from, skip.Start)]) {
			p.words = append(p.words, word{start: int32(from + span.Start), end: int32(from + span.End)})
		}
		k.setLexemes(s, p.words[first:])
		p.settle(first, from)
		from = max(from, skip.End)
	}
	return p
}

// settle describes the words from first on, whose stretch starts at an offset, and drops those with no letters.
func (p *page) settle(first, from int) {
	words, end := p.words[first:], int(p.at(first-1).end)
	p.words = p.words[:first]
	for _, w := range words {
		switch {
		case w.letters == "":
			continue
		case end == 0:
			w.before = paragraphGap
		case end < from:
			w.before = max(pauseGap, gapOf(p.text[max(end, from-2):w.start]))
		default:
			w.before = gapOf(p.text[end:w.start])
		}
		p.words, p.initials, end = append(p.words, w), append(p.initials, w.initial), int(w.end)
		if w.casing == lowerCase && len(w.letters) > 2 {
			p.plain, p.english = p.plain+1, p.english+int(flag(w.english > 0))
		}
		if !w.joins {
			p.named, p.namedInitials = append(p.named, int32(len(p.words)-1)), append(p.namedInitials, w.initial)
		}
		if !w.small {
			p.mark(w.term)
			p.mark(pairOf(p.lastTerm, w.term))
			p.lastTerm = w.term
		}
	}
}

func (p *page) isForeign() bool { return 2*p.english+4 < p.plain }

func pairOf(a, b uint32) uint32 { return a*0x9e3779b1 + bits.RotateLeft32(b, 13) }

func (p *page) mark(term uint32) { p.terms[int(term>>6)&(len(p.terms)-1)] |= 1 << (term % 64) }

func (p *page) marked(term uint32) bool {
	return p.terms[int(term>>6)&(len(p.terms)-1)]&(1<<(term%64)) != 0
}

// spells reports whether the page has some terms in a row.
func (p *page) spells(terms []*lexeme) bool {
	for i, l := range terms {
		if !p.marked(l.term) || i > 0 && !p.marked(pairOf(terms[i-1].term, l.term)) {
			return false
		}
	}
	// Bits are shared, and one word has too few to be sure.
	return len(terms) > 1 || len(terms) == 1 && (len(p.words) > 2000 || slices.ContainsFunc(p.words, func(w word) bool { return w.term == terms[0].term }))
}

func gapOf(between string) gap {
	switch between {
	case " ", " - ": // the second is a hyphen in text that was split into tokens
		return spaceGap
	case "-", "-\n":
		return hyphenGap
	}
	g, lines, spaced := spaceGap, 0, false
	for _, r := range between {
		switch r {
		case '\n':
			g, lines, spaced = max(g, lineGap), lines+1, true
		case ' ', '\t', '\r', '\u00a0':
			spaced = true
		case '.', '?', '!':
			g = max(g, stopGap)
		case '。', '？', '！':
			g, spaced = max(g, stopGap), true
		case '—', ';', ':':
			g, spaced = max(g, pauseGap), true
		default:
			g = max(g, pauseGap)
		}
	}
	if lines > 1 {
		return paragraphGap
	} else if !spaced && len(between) <= 4 {
		return hyphenGap
	}
	return g
}

// wordsIn returns the range of the words that a span touches.
func (p *page) wordsIn(span text.Span) (first, end int) {
	first, _ = slices.BinarySearchFunc(p.words, span.Start, func(w word, start int) int { return int(w.end) - 1 - start })
	for end = first; end < len(p.words) && int(p.words[end].start) < span.End; end++ {
	}
	return first, end
}

// edge is what lies beyond a page's ends.
var edge = word{lexeme: &lexeme{letters: " "}, before: paragraphGap}

func (p *page) at(i int) word {
	if i < 0 || i >= len(p.words) {
		return edge
	}
	return p.words[i]
}
