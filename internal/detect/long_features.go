package detect

import (
	"slices"
	"strings"
)

// How well a long form spells its short form. Most features are conjoined with
// this: where letters fit they decide, and where they do not, capitals and small words must.
const (
	fitsInitials = iota // every letter on an initial, no word left over
	fitsInOrder
	fitsUnordered
	fitsMostly
	fitsNot
)

// The features that every choice in one language has. Training shifts their weights to balance precision and recall.
const (
	longBias    = 0
	mentionBias = 99
)

func (w *window) fit(l *long) (fit uint32, unexplained, unused int) {
	unexplained, unused = w.unordered(l.first, l.end)
	switch {
	case l.lost == 0 && l.fromStart && l.inner+l.loose+l.skipped == 0:
		fit = fitsInitials
	case l.lost == 0 && l.fromStart && l.loose <= 1:
		fit = fitsInOrder
	case unexplained == 0 && unused <= 1 && len(w.short) > 1:
		fit = fitsUnordered
	case int(l.lost+l.loose)*3 <= len(w.short) || unexplained*3 <= len(w.short) && unused <= 1:
		fit = fitsMostly
	default:
		fit = fitsNot
	}
	return fit, unexplained, unused
}

// longFeatures appends the features of a choice. Best is the one in its window that aligns best.
func (x *search) longFeatures(c *short, l, best *long) {
	w, f := &x.window, &x.features
	fit, unexplained, unused := w.fit(l)
	bestFit := fit
	if l != best {
		bestFit, _, _ = w.fit(best)
	}
	frame, forward, lang, letters := uint32(l.frame), flag(l.frame.isForward()), uint32(x.language), len(w.short)
	spelled := x.at(c.Span)
	shortHash, capitals := hash(spelled), flag(c.shape.isCapitals())
	spells := flag(bestFit <= fitsInOrder)

	// Is there a definition here at all?
	closing, _ := after(x.text, skipRight(x.text, c.End, func(r rune) bool { return r != '\'' && isFiller(r) }))
	opening, _ := before(x.text, skipLeft(x.text, c.Start, func(r rune) bool { return r != '\n' && isFiller(r) }))
	if isAlphanum(closing) {
		closing = 'a'
	}
	if isAlphanum(opening) {
		opening = 'a'
	}
	f.add(longBias, lang)
	f.add(1, frame, fit)
	f.add(2, frame, uint32(closing), flag(fit <= fitsInOrder))
	glued, _ := before(x.text, c.Start-1)
	f.add(64, frame, flag(isAlphanum(glued)), flag(fit == fitsInitials), flag(c.bracketed))
	f.add(3, frame, uint32(opening), forward)
	f.add(4, c.shape.pattern, flag(fit <= fitsInOrder))
	f.add(5, clamp(letters, 5), capitals, fit)
	f.add(6, shortHash)
	f.add(7, flag(IsRoman(strings.ToUpper(spelled))), flag(isOrdinaryWord(spelled, c.shape)), capitals, flag(fit == fitsInitials))
	f.add(8, lang, frame, flag(fit <= fitsInOrder))
	f.add(9, flag(c.bracketed), flag(c.usual), flag(strings.Contains(spelled, " ")), frame, flag(l.lost == 0))

	// The letters.
	f.add(10, clamp(int(l.lost), 3), flag(l.fromStart), clamp(letters, 4))
	f.add(11, clamp(int(l.skipped), 4), flag(l.lost == 0), flag(l.fromStart))
	f.add(12, clamp(int(l.inner), 4), clamp(int(l.loose), 2), flag(l.lost == 0))
	f.add(13, clamp(unexplained, 4), clamp(unused, 4))
	f.add(14, clamp(int(best.score-l.score), 8), bestFit)
	f.add(15, fit, bestFit, flag(l == best), flag(l.end-l.first > best.end-best.first))
	f.add(16, clamp(int(l.score)*2/max(letters, 1), 8), flag(l.frame.isWeak()))

	// The words inside.
	var content, upper, lowerRuns, small int
	var widest gap
	repeats := false
	for i := l.first; i < l.end; i++ {
		word := &w.words[i]
		if i > l.first && word.before != lineGap {
			widest = max(widest, word.before)
		}
		if word.isContent() {
			content, upper = content+1, upper+int(flag(word.isCapitalised()))
			lowerRuns += int(flag(!word.isCapitalised() && upper > 0))
		}
		small += int(flag(word.part == smallWord))
		repeats = repeats || x.at(word.Span) == spelled
	}
	head, tail := &w.words[l.first], &w.words[l.end-1]
	titled := flag(upper == content) + flag(upper > 0)
	f.add(20, clamp(content-letters, 5), fit)
	f.add(21, clamp(upper-int(c.shape.upper), 5), spells, titled)
	f.add(22, uint32(widest), flag(fit <= fitsInOrder))
	f.add(23, clamp(lowerRuns, 3), head.casing, spells, lang)
	f.add(24, clamp(small, 3), spells)
	f.add(25, flag(repeats), frame)
	absent := clamp(w.absent(l.first, l.end), 3)
	f.add(17, absent, clamp(unused, 3), titled, flag(lang == uint32(english)))
	f.add(18, fit, titled, lang, capitals)
	f.add(19, absent, flag(l.fromStart), clamp(int(l.skipped), 3), titled)
	// Were the letters of the words that it starts with used? Is the short form only a piece of one word?
	f.add(60, flag(startsWithAnyOf(w, head)), flag(startsWithAnyOf(w, tail)), fit, flag(lang == uint32(english)), flag(upper > 0))
	f.add(61, clamp(content, 2), flag(head.casing >= allCapitals), flag(tail.casing >= allCapitals), frame)
	f.add(62, flag(c.shape.digits > 0), flag(strings.ContainsAny(x.at(l.Span), "0123456789")), fit)
	f.add(63, clamp(int(c.shape.lower), 6), clamp(int(c.shape.upper), 2), clamp(int(l.skipped), 2), flag(l.lost == 0))
	f.add(26, titled, clamp(content, 4), fit, frame)
	f.add(27, clamp((l.End-l.Start)/max(letters, 1)/2, 8), flag(content == 1), flag(l.lost == 0))
	f.add(28, tail.kind(), uint32(w.words[l.end].before), forward, spells)
	f.add(29, tail.hash, forward)
	f.add(30, head.hash, forward)
	f.add(31, shortHash, head.hash, tail.hash)

	// The end that was chosen, and the words beyond it.
	near, boundary, step, outside := head, head.before, -1, l.first-1
	if l.frame.isForward() {
		near, boundary, step, outside = tail, w.words[l.end].before, 1, l.end
	}
	var beyond [3]uint32
	var beyondHash uint32
	continues := uint32(0) // the name goes on beyond: capitals, with only small words between
	for i, open := 0, boundary < quoteGap; i < len(beyond); i++ {
		at := outside + step*i
		if at < 0 || at >= w.len() {
			break
		}
		word := &w.words[at]
		if beyond[i] = word.kind(); i == 0 {
			beyondHash = word.hash
		}
		if open && word.isContent() {
			continues = flag(word.isCapitalised()) * uint32(1+i)
		}
		open = open && !word.isContent() && word.before < quoteGap
	}
	f.add(40, near.kind(), uint32(boundary), forward, spells)
	f.add(41, near.kind(), beyond[0], uint32(boundary), forward, flag(fit <= fitsInOrder))
	f.add(42, near.kind(), beyond[0], beyond[1], forward, spells)
	f.add(43, near.casing, beyond[0], beyond[1], beyond[2], forward, spells)
	f.add(44, continues, near.casing, fit, forward)
	f.add(45, continues, clamp(upper-int(c.shape.upper), 3), spells)
	f.add(46, uint32(boundary), frame, fit)
	f.add(47, beyondHash, near.casing, forward)
	f.add(48, beyondHash, near.hash)
	f.add(49, lang, near.kind(), beyond[0], spells)
	f.add(50, head.kind(), flag(l.fromStart), flag(startsWithAnyOf(w, head)), spells)
	// In a list, the next definition starts where this one ends.
	nextSign, _ := after(x.text, skipRight(x.text, skipRight(x.text, skipRight(x.text, l.End, isNotWord), func(r rune) bool { return !isSpace(r) && r != '=' }), isSpace))
	ownSign, _ := after(x.text, skipRight(x.text, l.End, isSpace))
	f.add(52, frame, flag(nextSign == '='), flag(ownSign == '='), flag(strings.Contains(x.at(l.Span), "=")))
	f.add(53, flag(l.End < tail.End), flag(closing == '\''), lang)
	f.add(54, lang, clamp(content-letters, 4), spells, frame)
	f.add(55, lang, uint32(boundary), beyond[0], spells)
	f.add(56, head.hash, w.words[l.first+1].hash, beyondHash)
	f.add(57, uint32(w.words[l.end].before), frame, clamp(content, 3))
	f.add(51, shortHash, near.hash, clamp(content, 20))
}

func startsWithAnyOf(w *window, head *word) bool {
	return slices.ContainsFunc(w.short, func(l shortLetter) bool { return l.base == w.letters[head.letters].base })
}
