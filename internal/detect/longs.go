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
	if c.bracketed && (c.shape.lower == 1 && c.End-c.Start == 1 || isListNumeral(x.at(c.Span))) { // a list's marker
		return false
	}
	x.longs, x.features = append(x.longs[:0], long{}), x.features[:0]
	reach := min(int(c.shape.upper+c.shape.lower+c.shape.digits+c.shape.uncased)*2+4, maxLongWords)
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

func (x *search) proposeFromWindow(c *short, f frame) {
	w := &x.window
	if w.len() == 0 {
		return
	}
	w.describe(x.text)
	w.findMatches(x.at(c.Span), f.isForward())
	from := len(x.longs)
	if f.isForward() {
		x.proposeEnds(c, f)
	} else {
		x.proposeStarts(c, f)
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

// proposeEnds tries the long forms that follow a short form, with and without their article.
func (x *search) proposeEnds(c *short, f frame) {
	w := &x.window
	for first := 0; first == 0 || first == 1 && first < w.len() && w.words[0].part == article; first++ {
		for end := first + 1; end <= w.len() && (end == first+1 || w.words[end-1].before < stopGap); end++ {
			// Far from its start, a long form ends only at punctuation or where the next "S =" begins.
			beforeNextItem := f == equals && end < w.len() && w.words[end+1].before >= stopGap
			if end-first <= len(w.short)+2 || w.words[end].before >= lineGap || beforeNextItem {
				x.proposeLong(c, f, first, end)
			}
		}
	}
}

// proposeStarts tries the long forms that lead up to a short form. A window's first two words are only context.
func (x *search) proposeStarts(c *short, f frame) {
	w := &x.window
	for first := w.len() - 1; first > 1 || first >= 0 && w.words[0].before == wallGap; first-- {
		x.proposeLong(c, f, first, w.len())
		// The full stop of "St. Paul" or "E. coli" ends nothing.
		last := &w.words[max(first-1, 0)]
		if w.words[first].before == stopGap && (last.End-last.Start > 3 || x.text[last.End] != '.' && x.text[last.End] != ':') {
			return
		}
	}
}

// proposeLong adds the words from first up to end as a choice, unless that is plainly none.
func (x *search) proposeLong(c *short, f frame, first, end int) {
	w := &x.window
	span, balanced := x.spanOf(f, first, end)
	if !balanced || w.cutsAWord(f, first, end) || !x.couldDefine(c, span, end-first) {
		return
	}
	head, lenient := &w.words[first], x.mayBeIrregular(c, f)
	if !startsWithAnyOf(w, head) && !head.locant && (!lenient || x.isUnlikelyStart(f, first)) {
		return
	}
	a := w.align(first, end)
	spells := int(a.lost) <= len(w.short)/4 && a.initials > 0 && a.skipped <= 3
	startsBadly := head.part > article && !head.isCapitalised() || head.before == hyphenGap && w.words[max(first-1, 0)].casing == lowerCase
	if c.shape.uncased > 0 && c.shape.upper == 0 && (a.lost > 0 || a.initials < 3 || a.skipped > 0) { // only its initials tell it from an aside
		return
	}
	if !spells && !lenient || startsBadly && !a.fromStart {
		return
	}
	x.longs = append(x.longs, long{Span: span, alignment: a, frame: f, first: first, end: end})
	// In "the Bank's (EIB's)" and the Danish "Bankens (EIB's)", the ending may belong to neither form.
	if mark, _ := after(x.text, c.End); (mark == '\'' || mark == '’') && !f.isForward() && x.text[span.End-1] == 's' {
		span.End = skipLeft(x.text, span.End-1, isDressing)
		x.longs = append(x.longs, long{Span: span, alignment: a, frame: f, first: first, end: end})
	}
}

// spanOf returns the text of some words with any bracket that closes them, and whether its brackets balance.
func (x *search) spanOf(f frame, first, end int) (span text.Span, balanced bool) {
	words := x.window.words[first:end]
	head, tail := &words[0], &words[len(words)-1]
	span = text.Span{Start: head.Start, End: tail.End}
	next, size := after(x.text, span.End)
	switch open := tail.depth - head.depth; {
	case !f.isForward() && head.depth == 0:
		span.End = x.window.edge
	case open == 1 && classify(next) == closer:
		span.End += size
	case open != 0 || !f.isForward():
		return span, false
	}
	return span, !slices.ContainsFunc(words, func(inner word) bool { return inner.depth < head.depth })
}

// cutsAWord is true for a start after "2,4-" or inside a hyphenated word, and for an end at "of".
func (w *window) cutsAWord(f frame, first, end int) bool {
	start, stop := w.words[first].before, w.words[end].before
	if start == brokenWord || first > 0 && w.words[first-1].locant && start <= innerGap {
		return true
	}
	return f.isForward() && (stop == brokenWord || w.words[end-1].part != contentWord && stop < commaGap)
}

// couldDefine is false for a second abbreviation, as in "(ABC-1, ABC-2)" or "jpg, jpeg", and for "mass of each gasket (mg)".
func (x *search) couldDefine(c *short, span text.Span, words int) bool {
	isProse := strings.ContainsFunc(x.at(span), func(r rune) bool { return classify(r)&(lowerByte|uncased) != 0 || isSpace(r) })
	saved := span.End - span.Start - (c.End - c.Start)
	return isProse && (saved > 1 || saved == 1 && c.shape.upper > 0) && (words == 1 || !isUnit(x.at(c.Span)))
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
