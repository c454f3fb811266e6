package detect

import (
	"slices"
	"strings"

	"longform/internal/text"
)

// A gap is what stands between two words. Where there are several marks, the later in this list counts.
type gap uint32

const (
	spaceGap gap = iota
	hyphenGap
	apostropheGap
	innerGap // any other mark with no space beside it: 2,4-D or a/b
	brokenWord
	lineGap
	quoteGap
	commaGap
	dashGap
	bracketGap
	stopGap // the end of a sentence or a clause
	wallGap // the end of a paragraph, of the text, or of the bracket that holds the window
)

// How a word is written.
const (
	lowerCase = iota
	capitalised
	allCapitals
	mixedCase
	numeric
	noCase
)

type word struct {
	text.Span
	hash          uint32
	part          part
	casing        uint32
	before        gap
	depth         int  // how many more brackets have opened than closed since the first word
	letters       int  // the index of its first letter
	locant        bool // a number or a letter that a hyphen or comma ties to the next word, as in 2,4-D or N-acetyl
	contentBefore int  // how many content words come before it
}

// kind is what features see of a word.
func (w *word) kind() uint32 { return 1 + uint32(w.part)*8 + w.casing }

func (w *word) isContent() bool {
	return w.part == contentWord && !w.locant && w.casing != numeric && w.before != brokenWord && w.before != apostropheGap || w.before == apostropheGap && w.End-w.Start > 2
}

func (w *word) isCapitalised() bool {
	return w.casing == capitalised || w.casing == allCapitals || w.casing == mixedCase
}

type letter struct {
	base    rune
	word    uint8
	initial bool // of a word, or of a part of one: the B of "XGBoost"
}

// A window is the words in which a long form is sought.
type window struct {
	words     []word // then one more, empty, that holds the last gap
	letters   []letter
	edge      int // where a long form must end, or start if the frame is forward
	matches   []letterMatch
	short     []shortLetter
	alignedTo int // the end for which the matches know their way on
}

func (w *window) len() int { return len(w.words) - 1 }

// readBack takes up to n words that end at edge.
func (w *window) readBack(s string, edge, n int) {
	w.words, w.edge = w.words[:0], edge
	depth := 0
	for end := edge; len(w.words) < n; {
		wordEnd := skipLeft(s, end, isNotWord)
		g, opened := gapOf(s[wordEnd:end])
		start := wordStart(s, wordEnd)
		if depth += opened; start == wordEnd || depth > 0 {
			g = wallGap
		}
		if len(w.words) > 0 {
			w.words[len(w.words)-1].before = g
		}
		if g == wallGap {
			break
		}
		w.words, end = append(w.words, word{Span: text.Span{Start: start, End: wordEnd}, depth: -depth}), start
	}
	slices.Reverse(w.words)
	last := wallGap
	if len(w.words) > 0 {
		last, _ = gapOf(s[w.words[len(w.words)-1].End:edge])
	}
	w.words = append(w.words, word{before: last})
}

// readOn takes up to n words that start at edge.
func (w *window) readOn(s string, edge, n int) {
	w.words, w.edge = w.words[:0], edge
	depth := 0
	for start := edge; ; {
		wordStart := skipRight(s, start, isNotWord)
		g, opened := gapOf(s[start:wordStart])
		end := wordEnd(s, wordStart)
		if depth += opened; end == wordStart || depth < 0 {
			g = wallGap
		}
		if g == wallGap || len(w.words) == n {
			w.words = append(w.words, word{before: g, depth: depth})
			return
		}
		w.words, start = append(w.words, word{Span: text.Span{Start: wordStart, End: end}, before: g, depth: depth}), end
	}
}

func isNotWord(r rune) bool { return classify(r)&(alphanum|uncased) == 0 }

// gapOf also returns how many more brackets the gap opens than it closes.
func gapOf(between string) (g gap, opened int) {
	if between == " " || between == "" {
		return spaceGap, 0
	}
	spaced, lines := strings.ContainsFunc(between, isSpace), strings.Count(between, "\n")
	if lines == 1 && between[0] == '-' {
		return brokenWord, 0
	}
	for _, r := range between {
		switch class := classify(r); {
		case class == opener || class == closer:
			opened += int(flag(class == opener)) - int(flag(class == closer))
			g = max(g, innerGap, bracketGap*gap(flag(spaced)))
		case r == '\n':
			g = max(g, lineGap, wallGap*gap(flag(lines > 1)))
		case r == '\t' || r == '|' || r == '•':
			g = max(g, stopGap)
		case isSpace(r):
		case isDash(r):
			g = max(g, hyphenGap, dashGap*gap(flag(spaced || r == '—')))
		case !spaced && (r == '\'' || r == '’'):
			g = max(g, apostropheGap)
		case isDressing(r):
			g = max(g, quoteGap)
		case !spaced || r == '&' || r == '/' || r == '+':
			g = max(g, innerGap)
		case r == ',' || r == '،':
			g = max(g, commaGap)
		default:
			g = max(g, stopGap)
		}
	}
	return g, opened
}

// describe fills in the words' parts and letters.
func (w *window) describe(s string) {
	w.letters = w.letters[:0]
	table, content := smallWords(), 0
	for i := range w.words {
		word := &w.words[i]
		spelled := s[word.Start:word.End]
		word.letters, word.hash = len(w.letters), hashLower(spelled)
		entry := table[word.hash]
		word.part = entry.part
		var previous, first, rest uint8
		for at, r := range spelled {
			class := classify(r)
			initial := at == 0 && word.before != brokenWord || at > 0 && class != previous && class != lowerByte || previous == digitByte && class == lowerByte
			w.letters, previous = append(w.letters, letter{BaseLetter(r), uint8(i), initial}), class
			if at == 0 {
				first = class
			} else {
				rest |= class
			}
		}
		switch {
		case (first|rest)&cased == 0:
			word.casing = numeric + flag(first == uncased)
		case rest&upperByte != 0:
			word.casing = allCapitals + flag((first|rest)&lowerByte != 0)
		default:
			word.casing = flag(first == upperByte)
		}
		if word.casing == capitalised && len(spelled) == 1 && i > 0 && word.before < lineGap {
			word.part = contentWord // the A of "vitamin A"
		}
		if next := w.words[min(i+1, len(w.words)-1)].before; next == hyphenGap || next == innerGap || next == apostropheGap {
			word.locant = word.casing == numeric || (len(spelled) == 1 || entry.greek) && next != apostropheGap
		}
		word.contentBefore = content
		content += int(flag(word.isContent()))
	}
}
