package expand

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"longform/internal/contraction"
	"longform/internal/detect"
	"longform/internal/text"
)

// A use is a stretch of the text to answer for.
type use struct {
	text.Span
	first, end int // of the page's words
	asked      bool
	longForm   text.Span // if it is a definition
	// onlyIfKnown is set where nothing but a meaning would show it to be an abbreviation.
	onlyIfKnown bool
	// unit is set after a number, where the case of a letter changes the dose.
	unit bool
	// mute is set for what is no abbreviation here, whatever a dictionary says: a numeral, or part of a word.
	mute         bool
	mayBeNumeral bool      // as in Henry IV, but not in Heparin IV
	decoded      *decoding // nil unless it looks like any word
	answer       *Meaning
}

func (r *reader) spelling(u *use) string { return r.Text[u.Start:u.End] }

// longestSymbol is the longest abbreviation with symbols inside, such as mg/dL, in bytes.
const longestSymbol = 14

// findUses lists the abbreviations. Those that were not asked about still inform the others.
func (r *reader) findUses(asked []text.Span) {
	verbatim := append(text.Verbatim(r.Text), r.Code...)
	slices.SortFunc(verbatim, func(a, b text.Span) int { return a.Start - b.Start })
	if len(asked) > 0 { // whoever points at code means it
		sorted := slices.SortedFunc(slices.Values(asked), func(a, b text.Span) int { return a.End - b.End })
		verbatim = slices.DeleteFunc(verbatim, func(span text.Span) bool { return span.Within(sorted) })
	}
	found := r.detector().Find(r.Text, r.Declared...)
	r.page = r.readPage(r.Text, verbatim...)
	r.readDefinitions(found.Pairs)
	taken := make([]bool, len(r.page.words))
	r.uses = make([]use, 0, min(len(found.Mentions), 1<<16)+len(asked)+8)
	add := func(span text.Span, onlyIfKnown bool) {
		u := r.newUse(span)
		if u.onlyIfKnown = onlyIfKnown; u.first < u.end && !r.isOverfull() && !u.mute && !slices.Contains(taken[u.first:u.end], true) && (!r.isInCode(span) || r.definesAt(span)) {
			for i := u.first; i < u.end; i++ {
				taken[i] = true
			}
			r.uses = append(r.uses, u)
		}
	}
	for i, w := range r.page.words {
		if !taken[i] && (w.casing == numeric || w.before == spaceGap && r.page.at(i-1).casing == numeric || r.page.at(i+1).before != spaceGap) {
			r.findListed(i, func(span text.Span) { add(span, true) })
		}
	}
	for _, span := range found.Mentions {
		spelling := r.Text[span.Start:span.End]
		add(span, isShouted(spelling) || strings.ToLower(spelling) == spelling)
	}
	for i, w := range r.page.words {
		if !taken[i] && (w.casing == capitals || w.casing == code || w.casing == numeric && w.letters[len(w.letters)-1] > '9') && len(w.spelling) <= longestSymbol && r.isListed(w.spelling) {
			add(w.span(), true)
		} else if !taken[i] && w.casing == capitalised && len(w.spelling) == 1 && !text.IsStopWord(w.lower) && r.page.at(i+1).before != hyphenGap && r.isOwn(w.spelling) {
			add(w.span(), true)
		}
	}
	r.findContractions(taken)
	r.addAsked(asked)
}

func (r *reader) newUse(span text.Span) use {
	u := use{Span: span}
	u.first, u.end = r.page.wordsIn(span)
	if u.first == u.end {
		u.mute = span.Start == span.End
		return u
	}
	head, tail := r.page.words[u.first], r.page.words[u.end-1]
	lead := r.Text[min(int(head.start), span.Start):span.Start]
	u.unit = lead != "" || head.before <= hyphenGap && isNumber(r.page.at(u.first-1).spelling)
	// The g of µg is no gram. A script with no spaces has no such edges.
	trail := strings.TrimPrefix(r.Text[span.End:max(int(tail.end), span.End)], "s")
	u.mute = strings.ContainsFunc(lead+trail, func(c rune) bool { return unicode.IsLower(c) || unicode.IsUpper(c) }) ||
		head.lower == "g" && r.page.at(u.first-1).lower == "μ" || r.isNumeral(&u)
	return u
}

func leadingDigits(s string) (n int) {
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func isNumber(s string) bool { return s != "" && leadingDigits(s) == len(s) }

// isShouted is true for NOTE or MUST, which are abbreviations only if something says so.
func isShouted(spelling string) bool {
	return len(spelling) > 2 && strings.ToUpper(spelling) == spelling && contraction.IsCommonWord(spelling)
}

// numbered are the words that a Roman numeral usually follows.
var numbered = strings.Fields("act annex appendix article book chapter class complex factor figure grade group level nerve part phase schedule section stage table title type volume")

// isNumeral also marks a use that only may be one.
func (r *reader) isNumeral(u *use) bool {
	spelling, before := r.spelling(u), r.page.at(u.first-1)
	if len(spelling) > 6 || spelling == "" || !detect.IsRoman(spelling) || r.closed || r.definesAt(u.Span) {
		return false
	}
	beside, known := r.page.words[u.first].before == spaceGap, r.isDefined(spelling) || r.isOwn(spelling)
	u.mayBeNumeral = beside && before.casing == capitalised && !before.small
	marksItem := r.page.words[u.first].before >= lineGap && strings.ContainsAny(r.Text[u.End:min(len(r.Text), u.End+1)], ".)")
	return beside && slices.Contains(numbered, strings.TrimSuffix(before.lower, "s")) || marksItem ||
		!known && (len(spelling) == 1 && !u.unit || len(spelling) > 1 && !r.isListed(spelling))
}

// findListed finds what only a dictionary can show to be an abbreviation at a word: s/p, e.g., w/, or the unit of 5mg or 5 mg/dL.
func (r *reader) findListed(i int, found func(text.Span)) {
	w, s := r.page.words[i], r.Text
	start := int(w.start) + leadingDigits(s[w.start:w.end])
	unit := start > int(w.start) || w.before == spaceGap && isNumber(r.page.at(i-1).spelling)
	if start == int(w.end) || w.before == hyphenGap && !unit && s[w.start-1] != '(' || start > int(w.start) && (isEnding(s[start:w.end]) || r.isListed(w.spelling)) {
		return
	}
	last := i
	for next := r.page.at(last + 1); next.before == hyphenGap && strings.ContainsRune("/.&", rune(s[next.start-1])) && last < i+longestSymbol; next = r.page.at(last + 1) {
		last++
	}
	whole := text.Span{Start: start, End: int(r.page.words[last].end)}
	if sign := s[whole.End:min(len(s), whole.End+1)]; sign == "/" || sign == "." && last > i && s[r.page.words[last].start-1] == '.' {
		whole.End++
	}
	spelling, hasSymbol := s[whole.Start:whole.End], whole.End > int(w.end)
	switch {
	case len(spelling) > longestSymbol:
	case hasSymbol && len(r.sensesOf(spelling)) > 0 && (strings.HasSuffix(spelling, ".") || !strings.Contains(spelling, ".") || r.isListed(spelling)):
		found(whole)
	case unit && !text.IsStopWord(spelling) && !strings.Contains(spelling, "."):
		for _, part := range r.page.words[i : last+1] {
			if span := (text.Span{Start: max(start, int(part.start)), End: int(part.end)}); r.isUnit(s[span.Start:span.End]) {
				found(span)
			}
		}
	}
}

func (k *knowledge) isOwn(spelling string) bool {
	return slices.ContainsFunc(k.sensesOf(spelling), func(s *sense) bool { return !s.otherCase && s.ownDictionary })
}

// isUnit leaves out what only documents define, or "32 data" would be read as someone's "data (data size)".
func (k *knowledge) isUnit(spelling string) bool {
	return slices.ContainsFunc(k.sensesOf(spelling), func(s *sense) bool { return !s.otherCase && s.source() == FromDictionary })
}

// isEnding is true for what makes 1st or 1990s of a number.
func isEnding(s string) bool {
	return s == "st" || s == "nd" || s == "rd" || s == "th" || s == "s" || s == "x"
}

// isInCode reports whether a span is part of a path, an identifier or an expression that no markup sets apart.
func (r *reader) isInCode(span text.Span) bool {
	const reach = 60
	s, start, end := r.Text, span.Start, span.End
	for start > max(0, span.Start-reach) && s[start-1] > ' ' {
		start--
	}
	for end < min(len(s), span.End+reach) && s[end] > ' ' && !strings.HasPrefix(s[end:], "](") { // a link's words are prose, whatever its target
		end++
	}
	before, after := strings.TrimLeft(s[start:span.Start], "_*"), strings.TrimRight(s[span.End:end], "_*.,;:")
	if before == "" && after == "" {
		return false
	}
	if strings.ContainsAny(before, `_=$\<#@{`) || strings.ContainsAny(after, `_=\>}`) || strings.HasPrefix(after, "(") && !strings.HasPrefix(after, "(s)") ||
		strings.HasPrefix(before, "-") || strings.HasPrefix(before, "/") || strings.Contains(before+after, "::") || strings.Contains(before, "->") {
		return true
	}
	next, _ := utf8.DecodeRuneInString(after[strings.IndexByte(after, '.')+1:])
	isFile := strings.Contains(after, ".") && unicode.IsLower(next) || strings.HasSuffix(before, ".")
	return isFile || strings.Count(before+after, "/") > 1 && strings.ContainsFunc(before, unicode.IsLower)
}

// addAsked marks the uses that were asked about, adds those that were not found, and puts all in order.
func (r *reader) addAsked(asked []text.Span) {
	for _, span := range asked {
		u := r.newUse(span)
		u.asked = true
		r.uses = append(r.uses, u)
	}
	slices.SortStableFunc(r.uses, func(a, b use) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return a.End - b.End
	})
	kept := r.uses[:0]
	for _, u := range r.uses {
		if last := len(kept) - 1; last >= 0 && kept[last].Span == u.Span {
			kept[last].asked = true
		} else {
			kept = append(kept, u)
		}
	}
	r.uses = kept
}

// A group is the uses of one spelling.
type group struct {
	spelling string
	uses     []*use
	senses   []*sense
}

func (r *reader) groupUses() (groups []*group) {
	bySpelling := map[string]*group{}
	for i := range r.uses {
		u := &r.uses[i]
		if u.answer = &noMeaning; u.mute {
			continue
		}
		spelling := text.Squeeze(r.spelling(u))
		g := bySpelling[spelling]
		if g == nil {
			g = &group{spelling: spelling, senses: r.sensesOf(spelling)}
			bySpelling[spelling], groups = g, append(groups, g)
		}
		g.uses = append(g.uses, u)
	}
	return groups
}
