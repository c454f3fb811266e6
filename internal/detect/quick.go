package detect

import "strings"

// Most frames hold no definition. These tests look at a word or two, and spare
// such frames the cost of a window.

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

// couldFitBefore tests the frame on a short form's left, whose long form would end at edge.
func (x *search) couldFitBefore(c *short, f frame, edge int) bool {
	if f.isWeak() {
		return x.endsInItsInitials(c, f, edge)
	}
	last, _ := before(x.text, edge)
	word := x.text[wordStart(x.text, edge):edge]
	endsLikeAName := !isNotWord(last) || classify(last) == closer || last == '.' || last == '+'
	isCall := edge+1 == c.Start && strings.ToUpper(word) == word || strings.HasSuffix(x.text[:edge-len(word)], "_")
	return endsLikeAName && !isCall && word != "Copyright" && (x.mayBeIrregular(c, f) || x.hasInitialBefore(c, edge))
}

// endsInItsInitials reports whether the word before edge starts with one of the
// short form's last letters. With no punctuation between them, two words must.
func (x *search) endsInItsInitials(c *short, f frame, edge int) bool {
	spelled := x.at(c.Span)
	if !c.shape.isCapitals() || f == adjacent && len(spelled) < 3 {
		return false
	}
	for back := range 1 + int(flag(f == adjacent)) {
		start := wordStart(x.text, edge)
		initial, _ := after(x.text, start)
		if start == edge || !strings.ContainsFunc(spelled[max(0, len(spelled)-2-back):], func(r rune) bool { return BaseLetter(r) == BaseLetter(initial) }) {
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
		if initial, _ := after(x.text, edge); BaseLetter(initial) == BaseLetter(first) {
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
	fits := BaseLetter(initial) == BaseLetter(first) || f != commaAfter && BaseLetter(initial) == BaseLetter(second) || classify(first) == digitByte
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
