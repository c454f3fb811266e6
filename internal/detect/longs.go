package detect

import (
	"math"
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
		return true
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

// couldFitAfter asks of a weak frame that the next word start with one of the first two letters, and be no abbreviation itself.
func (x *search) couldFitAfter(c *short, f frame, edge int) bool {
	next := x.text[edge:wordEnd(x.text, edge)]
	if next == "" {
		return f == bracketedLong
	} else if !f.isWeak() {
		return c.shape.isSeed() && strings.ContainsFunc(next, func(r rune) bool { return classify(r) != digitByte }) || c.shape.upper+c.shape.lower > 0 && f != equals || !c.shape.isSeed()
	}
	initial, _ := after(next, 0)
	first, size := after(x.text, c.Start)
	second, _ := after(x.text, c.Start+size)
	return (baseLetter(initial) == baseLetter(first) || baseLetter(initial) == baseLetter(second) && f != commaAfter || classify(first) == digitByte) && (f != commaAfter || !shapeOf(next[:min(len(next), maxShortBytes)]).isCapitals() || len(next) < c.End-c.Start)
}

func (x *search) proposeFromWindow(c *short, f frame) {
	w := &x.window
	if w.len() == 0 {
		return
	}
	w.describe(x.text)
	w.findMatches(x.at(c.Span))
	from := len(x.longs)
	if f.isForward() {
		for first := 0; first == 0 || first == 1 && first < w.len() && w.words[0].part == article; first++ {
			for end := first + 1; end <= w.len() && (end == first+1 || w.words[end-1].before < stopGap); end++ {
				x.proposeLong(c, f, first, end)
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
	if first > 0 && w.words[first-1].locant && head.before <= innerGap || head.before == brokenWord || span.End-span.Start <= c.End-c.Start || f.isForward() && (tail.part != contentWord && w.words[end].before < commaGap || w.words[end].before == brokenWord) {
		return
	}
	a := w.align(first, end)
	// Only capitals in a strong frame may stand for words that do not spell them.
	if lenient := !f.isWeak() && c.shape.isSeed(); !lenient && (int(a.lost) > len(w.short)/4 || a.initials == 0 || a.skipped > 3) {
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

// chooseLong returns the likeliest choice and its probability. "None" scores 0.
func (x *search) chooseLong() (text.Span, float32) {
	best, bestOdds, total := 0, 0.0, 1.0
	for i := 1; i < len(x.longs); i++ {
		odds := math.Exp(float64(x.score(x.featuresOf(i))))
		if total += odds; odds > bestOdds {
			best, bestOdds = i, odds
		}
	}
	// A definition whose start is in doubt is still more useful than none, so doubt counts half.
	share, anyShare := bestOdds/total, 1-1/total
	return x.longs[best].Span, float32((share + anyShare) / 2)
}

func (x *search) featuresOf(choice int) features {
	return x.features[x.longs[choice-1].featuresEnd:x.longs[choice].featuresEnd]
}
