package detect

import (
	"math"
	"slices"
	"strings"

	"longform/internal/text"
)

const maxLongWords = 26

// A long is one choice for a short form's definition. The first of a search's longs is "none".
type long struct {
	text.Span
	alignment
	frame      frame
	first, end int // of the window's words
	// Its features are the search's, from where the choice before it ends to here.
	featuresEnd int
}

// proposeLongs lists the choices for a short form with their features, and reports whether there are any.
func (x *search) proposeLongs(c *short) bool {
	if !c.usual && !c.bracketed && c.shape.isSeed() && !x.isWholeChunk(c.Span) {
		return false
	}
	if c.shape.lower == 1 && c.End-c.Start == 1 && c.bracketed { // a list's marker
		return false
	}
	x.longs, x.features = append(x.longs[:0], long{}), x.features[:0]
	reach := min(int(c.shape.upper+c.shape.lower+c.shape.digits)*2+4, maxLongWords)
	if f, edge := frameBefore(x.text, c.Start); f != noFrame && x.couldFitBefore(c, f, edge) {
		x.window.readBack(x.text, edge, min(reach+8*int(flag(!f.isWeak() && c.shape.isCapitals())), maxLongWords)+2)
		x.proposeFromWindow(c, f)
	}
	if f, edge := frameAfter(x.text, c.Start, c.End); f != noFrame && x.couldFitAfter(c, f, edge) {
		x.window.readOn(x.text, edge, min(reach+12*int(flag(!f.isWeak())), maxLongWords))
		x.proposeFromWindow(c, f)
	}
	return len(x.longs) > 1
}

func (x *search) isWholeChunk(span text.Span) bool {
	connector, size := after(x.text, span.End)
	next, _ := after(x.text, span.End+size)
	return !continuesChunk(x.text, span.Start) && (!isConnector(connector) || !isAlphanum(next))
}

// couldFitBefore is a quick test that spares most weak frames a window:
// the word before must start with one of the short form's last letters.
func (x *search) couldFitBefore(c *short, f frame, edge int) bool {
	if !f.isWeak() {
		last, _ := before(x.text, edge)
		word := x.text[wordStart(x.text, edge):edge]
		isCall := edge+1 == c.Start && strings.ToUpper(word) == word || strings.HasSuffix(x.text[:edge-len(word)], "_")
		return (!isNotWord(last) || classify(last) == closer || last == '.' || last == '+') && word != "Copyright" && !isCall &&
			(x.mayBeIrregular(c, f) || x.hasInitialBefore(c, edge))
	}
	spelled := x.at(c.Span)
	if !c.shape.isCapitals() || f == adjacent && len(spelled) < 3 {
		return false
	}
	for back := range 1 + int(flag(f == adjacent)) {
		start := wordStart(x.text, edge)
		initial, _ := after(x.text, start)
		if start == edge || !strings.ContainsFunc(spelled[max(0, len(spelled)-2-back):], func(r rune) bool { return baseLetter(r) == baseLetter(initial) }) {
			return false
		}
		edge = skipLeft(x.text, start, isNotWord)
	}
	return true
}

// hasInitialBefore reports whether one of the few words before edge starts as the short form does.
func (x *search) hasInitialBefore(c *short, edge int) bool {
	first, _ := after(x.text, skipRight(x.text, c.Start, isNotWord))
	for range c.End - c.Start + 2 {
		edge = wordStart(x.text, skipLeft(x.text, edge, isNotWord))
		if initial, _ := after(x.text, edge); baseLetter(initial) == baseLetter(first) {
			return true
		}
	}
	return false
}

// couldFitAfter is the quick test on the other side. After a weak frame the
// next word must start with one of the first two letters; after any, it must not be code or a number.
func (x *search) couldFitAfter(c *short, f frame, edge int) bool {
	s := x.text
	end := wordEnd(s, edge)
	initial, _ := after(s, edge)
	first, size := after(s, c.Start)
	second, _ := after(s, c.Start+size)
	fits := baseLetter(initial) == baseLetter(first) || f != commaAfter && baseLetter(initial) == baseLetter(second) || classify(first) == digitByte
	following, _ := after(s, end)
	next := shapeOf(s[edge:min(end, edge+maxShortBytes)])
	switch {
	case end == edge || following == '_' || strings.HasPrefix(s[end:], "->") || following == '(' && next.upper == 0 && f == equals:
		return false
	case next.digits > 0:
		return (f == bracketedLong || f == listed) && (following == '-' || following == ',') || fits && next.lower+next.upper <= 1
	case !c.shape.isSeed() && !fits && f != equals && f != listed:
		return false
	case f.isWeak():
		return fits && (!next.isCapitals() || end-edge < c.End-c.Start)
	}
	// English in brackets that neither starts with the letter nor is a name is an aside.
	return fits || f != bracketedLong || x.language != english || next.upper > 0 || smallWords()[hashLower(s[edge:end])].part == article
}

func (x *search) proposeFromWindow(c *short, f frame) {
	w := &x.window
	if w.len() == 0 {
		return
	}
	w.describe(x.text)
	w.findMatches(x.at(c.Span), f.isForward())
	from := len(x.longs)
	if f.isForward() {
		for first := 0; first == 0 || first == 1 && first < w.len() && w.words[0].part == article; first++ {
			for end := first + 1; end <= w.len() && (end == first+1 || w.words[end-1].before < stopGap); end++ {
				// Far from its start, a long form ends only at punctuation or where the next "S =" begins.
				if end-first <= len(w.short)+2 || w.words[end].before >= lineGap || end < w.len() && w.words[end+1].before >= stopGap && f == equals {
					x.proposeLong(c, f, first, end)
				}
			}
		}
	} else {
		for first := w.len() - 1; first > 1 || first >= 0 && w.words[0].before == wallGap; first-- {
			x.proposeLong(c, f, first, w.len())
			// The full stop of "St. Paul" or "E. coli" ends nothing.
			if last := &w.words[max(first-1, 0)]; w.words[first].before == stopGap && (last.End-last.Start > 3 || x.text[last.End] != '.' && x.text[last.End] != ':') {
				break
			}
		}
	}
	if len(x.longs) == from {
		return
	}
	best := from
	for i := from; i < len(x.longs); i++ {
		if x.longs[i].score > x.longs[best].score {
			best = i
		}
	}
	// English that gives under half of the letters defines nothing, unless it is a name.
	if x.language == english && f != equals && f != listed && 2*int(x.longs[best].lost) > len(w.short) && !slices.ContainsFunc(x.longs[from:], w.isName) {
		x.longs = x.longs[:from]
	}
	for i := from; i < len(x.longs); i++ {
		x.longFeatures(c, &x.longs[i], &x.longs[best])
		x.longs[i].featuresEnd = len(x.features)
	}
}

// proposeLong adds the words from first up to end as a choice, unless that is plainly none.
func (x *search) proposeLong(c *short, f frame, first, end int) {
	w := &x.window
	head, tail := &w.words[first], &w.words[end-1]
	span := text.Span{Start: head.Start, End: tail.End}
	if open := tail.depth - head.depth; !f.isForward() && head.depth == 0 {
		span.End = w.edge
	} else if next, size := after(x.text, span.End); open == 1 && classify(next) == closer {
		span.End += size
	} else if open != 0 || !f.isForward() {
		return
	}
	if end-first > 1 && isUnit(x.at(c.Span)) { // "mass of each gasket (mg)"
		return
	}
	// Neither "(C-HC-4, C-HC-20)" nor "acid) [poly" is a long form.
	if spelled := x.at(span); !strings.ContainsFunc(spelled, func(r rune) bool { return classify(r)&(lowerByte|uncased) != 0 || isSpace(r) }) ||
		slices.ContainsFunc(w.words[first:end], func(inner word) bool { return inner.depth < head.depth }) {
		return
	}
	if first > 0 && w.words[first-1].locant && head.before <= innerGap || head.before == brokenWord || span.End-span.Start <= c.End-c.Start || f.isForward() && (tail.part != contentWord && w.words[end].before < commaGap || w.words[end].before == brokenWord) {
		return
	}
	lenient := x.mayBeIrregular(c, f)
	if !startsWithAnyOf(w, head) && !head.locant && (!lenient || x.isUnlikelyStart(f, first)) {
		return
	}
	a := w.align(first, end)
	if !lenient && (int(a.lost) > len(w.short)/4 || a.initials == 0 || a.skipped > 3) {
		return
	} else if !a.fromStart && (head.part > article && !head.isCapitalised() || head.before == hyphenGap && w.words[max(first-1, 0)].casing == lowerCase) {
		return
	}
	x.longs = append(x.longs, long{Span: span, alignment: a, frame: f, first: first, end: end})
	// In "the Bank's (EIB's)" and the Danish "Bankens (EIB's)", the ending may belong to neither form.
	if mark, _ := after(x.text, c.End); (mark == '\'' || mark == '’') && !f.isForward() && x.text[span.End-1] == 's' {
		span.End = skipLeft(x.text, span.End-1, isDressing)
		x.longs = append(x.longs, long{Span: span, alignment: a, frame: f, first: first, end: end})
	}
}

// mayBeIrregular reports whether a short form could stand for words that do not
// spell it. That takes capitals or a symbol, alone in a strong frame.
func (x *search) mayBeIrregular(c *short, f frame) bool {
	spelled := x.at(c.Span)
	if f != bracketedShort {
		return !f.isWeak() && c.shape.isSeed()
	}
	next, _ := after(x.text, skipRight(x.text, c.End, isSpace))
	return (c.shape.isSeed() || c.isSymbol(spelled)) && !isAlphanum(next) && (c.shape.lower < 2 || !strings.Contains(spelled, " "))
}

// isUnlikelyStart is true of a lower-case English word far back, if it does not give a letter either.
func (x *search) isUnlikelyStart(f frame, first int) bool {
	w := &x.window
	return x.language == english && !f.isForward() && w.words[first].casing == lowerCase && w.len()-first > len(w.short)+1
}

func (w *window) isName(l long) bool {
	return w.words[l.first].casing == capitalised && w.words[l.end-1].isCapitalised() && l.end-l.first > 1
}

// chooseLong returns the likeliest choice and its probability. "None" scores 0.
func (x *search) chooseLong() (text.Span, float32) {
	best, bestOdds, total := 0, 0.0, 1.0
	for i := 1; i < len(x.longs); i++ {
		odds := math.Exp(float64(x.score(x.featuresOf(i))))
		if total += odds; odds > bestOdds {
			best, bestOdds = i, odds
		}
	}
	return x.longs[best].Span, float32(bestOdds / total)
}

func (x *search) featuresOf(choice int) features {
	return x.features[x.longs[choice-1].featuresEnd:x.longs[choice].featuresEnd]
}
