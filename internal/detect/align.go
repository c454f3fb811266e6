package detect

import "math/bits"

// An alignment places a short form's letters on a long form's, in order. It may
// leave letters out, as translated and irregular abbreviations must. The search
// visits only the places where letters agree, which are few.

// What an alignment's score adds for each event.
const (
	onInitial   = 4  // the C of "Council"
	onNext      = 2  // the r of "CrB" straight after its C
	onInner     = 1  // the H of "GSH" inside a word
	onLoose     = -1 // a letter inside a word whose start is not used
	lostLetter  = -4
	lostDigit   = -1
	skippedWord = -2
	maxMatches  = 160
)

type shortLetter struct {
	base         rune
	digit, upper bool
}

type letterMatch struct {
	short, place int // indexes of the window's short and letters
	alignment        // the best that ends here
}

type alignment struct {
	score                        int
	initials, inner, loose, lost int8
	skipped                      int8 // content words with no letter placed
	fromStart                    bool // the first letter is on the long form's first
}

// findMatches lists where each letter of a short form could go. A plural's s is not a letter.
func (w *window) findMatches(spelled string) {
	w.short, w.matches = w.short[:0], w.matches[:0]
	for _, r := range spelled {
		if class := classify(r); class&(alphanum|uncased) != 0 {
			w.short = append(w.short, shortLetter{baseLetter(r), class == digitByte, class == upperByte})
		}
	}
	if n := len(w.short); n > 2 && w.short[n-1] == (shortLetter{base: 's'}) && (w.short[n-2].upper || w.short[n-2].digit) {
		w.short = w.short[:n-1]
	}
	for i, wanted := range w.short {
		for place := range w.letters {
			if w.letters[place].base == wanted.base && len(w.matches) < maxMatches {
				w.matches = append(w.matches, letterMatch{short: i, place: place})
			}
		}
	}
}

// align returns the best alignment with the words from first up to end.
func (w *window) align(first, end int) alignment {
	from, to := w.words[first].letters, w.words[end].letters
	stem := first
	for stem < end-1 && w.words[stem].locant {
		stem++
	}
	best := w.extend(alignment{}, -1, len(w.short), first-1, end)
	for i := range w.matches {
		m := &w.matches[i]
		if m.place < from || m.place >= to {
			continue
		}
		here := w.letters[m.place]
		m.alignment = w.place(w.extend(alignment{fromStart: m.short == 0 && (m.place == from || m.place == w.words[stem].letters)}, -1, m.short, first-1, int(here.word)), here, false, false)
		for j := range w.matches[:i] {
			earlier := &w.matches[j]
			if earlier.short == m.short {
				break
			} else if earlier.place < from || earlier.place >= m.place || earlier.short < m.short-3 {
				continue
			}
			word := w.letters[earlier.place].word
			a := w.place(w.extend(earlier.alignment, earlier.short, m.short, int(word), int(here.word)), here, word == here.word, earlier.place+1 == m.place)
			if a.score > m.score {
				m.alignment = a
			}
		}
		if a := w.extend(m.alignment, m.short, len(w.short), int(here.word), end); a.score > best.score {
			best = a
		}
	}
	return best
}

// extend passes over the letters and the words strictly between two of each.
func (w *window) extend(a alignment, fromLetter, toLetter, fromWord, toWord int) alignment {
	for _, l := range w.short[fromLetter+1 : toLetter] {
		if l.digit {
			a.score += lostDigit
		} else {
			a.score, a.lost = a.score+lostLetter, a.lost+1
		}
	}
	if toWord > fromWord+1 {
		skipped := w.words[toWord].contentBefore - w.words[fromWord+1].contentBefore
		a.score, a.skipped = a.score+skippedWord*skipped, a.skipped+int8(skipped)
	}
	return a
}

func (w *window) place(a alignment, l letter, sameWord, next bool) alignment {
	switch {
	case l.initial && w.words[l.word].part != contentWord:
		a.score, a.initials = a.score+onNext, a.initials+1
	case l.initial:
		a.score, a.initials = a.score+onInitial, a.initials+1
	case sameWord && next:
		a.score, a.inner = a.score+onNext, a.inner+1
	case sameWord:
		a.score, a.inner = a.score+onInner, a.inner+1
	default:
		a.score, a.loose = a.score+onLoose, a.loose+1
	}
	return a
}

// absent counts the short form's letters that are nowhere in some words.
func (w *window) absent(first, end int) int {
	var present uint64
	for _, m := range w.matches {
		present |= uint64(flag(m.place >= w.words[first].letters && m.place < w.words[end].letters)) << m.short
	}
	return len(w.short) - bits.OnesCount64(present)
}

// unordered compares a short form with the initials of some words in any order, as UTC needs.
// It returns the short form's capitals that no initial gives, and the content words that give none.
func (w *window) unordered(first, end int) (unexplained, unused int) {
	var taken uint64
	for i := first; i < end; i++ {
		word := &w.words[i]
		if !word.isContent() {
			continue
		}
		unused++
		for j, l := range w.short {
			if taken>>j&1 == 0 && l.base == w.letters[word.letters].base {
				taken |= 1 << j
				unused--
				break
			}
		}
	}
	for j, l := range w.short {
		unexplained += int(flag(taken>>j&1 == 0 && l.upper))
	}
	return unexplained, unused
}
