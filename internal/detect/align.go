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
	short, place int       // indexes of the window's short and letters
	rest         alignment // the best way on from here
}

type alignment struct {
	score                        int16
	initials, inner, loose, lost int8
	skipped                      int8 // content words with no letter placed
	fromStart                    bool // the first letter is on the long form's first
}

func (a alignment) plus(b alignment) alignment {
	return alignment{a.score + b.score, a.initials + b.initials, a.inner + b.inner, a.loose + b.loose, a.lost + b.lost, a.skipped + b.skipped, a.fromStart}
}

// findMatches lists where each letter of a short form could go. A plural's s is not a letter.
func (w *window) findMatches(spelled string, forward bool) {
	w.short, w.matches, w.alignedTo = w.short[:0], w.matches[:0], 0
	for _, r := range spelled {
		if class := classify(r); class&(alphanum|uncased) != 0 {
			w.short = append(w.short, shortLetter{BaseLetter(r), class == digitByte, class == upperByte})
		}
	}
	if n := len(w.short); n > 2 && w.short[n-1] == (shortLetter{base: 's'}) && (w.short[n-2].upper || w.short[n-2].digit) {
		w.short = w.short[:n-1]
	}
	// A word that starts with none of the letters gives one only if it is near the short form.
	var usable uint64
	for i := range w.len() {
		near := forward && i < 3 || !forward && i >= w.len()-3
		usable |= uint64(flag(near || w.words[i].casing > capitalised || startsWithAnyOf(w, &w.words[i]))) << i
	}
	for i, wanted := range w.short {
		for place, l := range w.letters {
			if l.base == wanted.base && usable>>l.word&1 != 0 && len(w.matches) < maxMatches {
				w.matches = append(w.matches, letterMatch{short: i, place: place})
			}
		}
	}
}

// alignEnds works out, from the last match backwards, the best way from each to
// the word before end. Every long form that ends there then costs one more pass.
func (w *window) alignEnds(end int) {
	w.alignedTo = end
	to := w.words[end].letters
	for i := len(w.matches) - 1; i >= 0; i-- {
		m := &w.matches[i]
		if m.place >= to {
			continue
		}
		word := int(w.letters[m.place].word)
		m.rest = w.passOver(m.short, len(w.short), word, end)
		for j := i + 1; j < len(w.matches) && w.matches[j].short <= m.short+3; j++ {
			later := &w.matches[j]
			if later.short == m.short || later.place <= m.place || later.place >= to || later.rest.score+onInitial <= m.rest.score {
				continue
			}
			there := w.letters[later.place]
			a := w.passOver(m.short, later.short, word, int(there.word)).plus(w.place(there, word == int(there.word), m.place+1 == later.place)).plus(later.rest)
			if a.score > m.rest.score {
				m.rest = a
			}
		}
	}
}

// align returns the best alignment with the words from first up to end.
func (w *window) align(first, end int) alignment {
	if w.alignedTo != end {
		w.alignEnds(end)
	}
	stem := first
	for stem < end-1 && w.words[stem].locant {
		stem++
	}
	from, to := w.words[first].letters, w.words[end].letters
	best := w.passOver(-1, len(w.short), first-1, end)
	for i := range w.matches {
		m := &w.matches[i]
		if m.place < from || m.place >= to || m.rest.score+onInitial <= best.score {
			continue
		}
		here := w.letters[m.place]
		if a := w.passOver(-1, m.short, first-1, int(here.word)).plus(w.place(here, false, false)).plus(m.rest); a.score > best.score {
			a.fromStart = m.short == 0 && (m.place == from || m.place == w.words[stem].letters)
			best = a
		}
	}
	return best
}

// passOver is the cost of the letters and the words strictly between two of each.
func (w *window) passOver(fromLetter, toLetter, fromWord, toWord int) (a alignment) {
	for _, l := range w.short[fromLetter+1 : toLetter] {
		if l.digit {
			a.score += lostDigit
		} else {
			a.score, a.lost = a.score+lostLetter, a.lost+1
		}
	}
	if toWord > fromWord+1 {
		a.skipped = int8(w.words[toWord].contentBefore - w.words[fromWord+1].contentBefore)
	}
	a.score += skippedWord * int16(a.skipped)
	return a
}

func (w *window) place(l letter, sameWord, next bool) alignment {
	switch {
	case l.initial && w.words[l.word].part != contentWord:
		return alignment{score: onNext, initials: 1}
	case l.initial:
		return alignment{score: onInitial, initials: 1}
	case sameWord && next:
		return alignment{score: onNext, inner: 1}
	case sameWord:
		return alignment{score: onInner, inner: 1}
	}
	return alignment{score: onLoose, loose: 1}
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
