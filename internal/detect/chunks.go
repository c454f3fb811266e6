package detect

import (
	"strings"
	"unicode/utf8"

	"longform/internal/text"
)

// A chunk is atoms (runs of letters and digits) with one connector between each two.
func isConnector(r rune) bool {
	return r == '-' || r == '/' || r == '.' || r == '&' || r == '_' || r == '+' || r == '@' || r == '\'' || r == '’' || r == '‐' || r == '‑' || r == '–'
}

func continuesChunk(s string, start int) bool {
	connector, size := before(s, start)
	last, _ := before(s, start-size)
	return isConnector(connector) && isAlphanum(last)
}

// proposeAround proposes the stretches of a word's chunk that could be one
// abbreviation, in order, and returns where the chunk ends.
func (x *search) proposeAround(word text.Span) int {
	s := x.text
	atoms, isName := x.readChunk(word)
	end := max(atoms[len(atoms)-1].End, word.End)
	if isName { // of a variable or a constant
		return skipRight(s, end, text.IsWordRune)
	}
	usualUntil := 0
	for i := range atoms {
		usualEnd := 0
		if atoms[i].Start >= usualUntil {
			usualEnd = x.usualEnd(atoms[i:])
			usualUntil = usualEnd
		}
		for _, last := range atoms[i:] {
			span := text.Span{Start: atoms[i].Start, End: last.End}
			whole := i == 0 && last.End == end
			if last.End == usualEnd || whole || last.End+1 == usualEnd || x.isWorthProposing(span, atoms[i], last) {
				x.add(span, last.End == usualEnd)
			}
			if next, _ := after(s, last.End); last.End == end && (last.End+1 == usualEnd || next == '.' && !shapeOf(x.at(last)).isSeed() && last.End-last.Start <= 4 || next == '+') {
				x.add(text.Span{Start: span.Start, End: last.End + 1}, last.End+1 == usualEnd)
			}
		}
	}
	return end
}

// readChunk returns the atoms around a word, and whether an underscore joins any.
func (x *search) readChunk(word text.Span) (_ []text.Span, isName bool) {
	s, start := x.text, word.Start
	for n, done := 0, x.reach(); n < 2 && continuesChunk(s, start); n++ {
		_, size := before(s, start)
		if earlier := wordStart(s, start-size); earlier >= done {
			start = earlier
		}
	}
	for x.atoms = x.atoms[:0]; len(x.atoms) < maxChunkAtoms; {
		end := word.End
		if start != word.Start {
			end = skipRight(s, start, isAlphanum)
		}
		x.atoms = append(x.atoms, text.Span{Start: start, End: end})
		connector, size := after(s, end)
		if spaced := spacedHyphen(s, end); spaced > 0 && shapeOf(s[start:min(end, start+maxShortBytes)]).isCapitals() {
			size = spaced
		} else if next, _ := after(s, end+size); !isConnector(connector) || !isAlphanum(next) {
			break
		}
		start, isName = end+size, isName || connector == '_'
	}
	return x.atoms, isName
}

// spacedHyphen returns the length of a " - " at i that a short word follows, as in text that was split into tokens.
func spacedHyphen(s string, i int) int {
	dash, size := after(s, i+1)
	if next := i + 2 + size; isDash(dash) && s[i] == ' ' && next < len(s) && s[next-1] == ' ' && classOf[s[next]]&(upperByte|digitByte) != 0 {
		if word := s[next:wordEnd(s, next)]; len(word) <= 6 && strings.ToUpper(word) == word {
			return 2 + size
		}
	}
	return 0
}

// reach is where the last proposal from a chunk ends.
func (x *search) reach() int {
	if last := len(x.shorts) - 1; last >= 0 && !x.shorts[last].bracketed {
		return x.shorts[last].End
	}
	return 0
}

func (x *search) isWorthProposing(span, first, last text.Span) bool {
	isCore := func(atom text.Span) bool { return shapeOf(x.at(atom)).isSeed() || x.lexicon.has(x.at(atom)) }
	return span.End-span.Start <= 16 && (isCore(first) || isCore(last))
}

// usualEnd returns where an abbreviation that starts at the first atom usually ends, or 0 if none usually starts there.
func (x *search) usualEnd(atoms []text.Span) int {
	if end := x.dottedEnd(atoms); end > 0 {
		return end
	}
	end, capitals := 0, 0
	for i, atom := range atoms {
		spelled := x.at(atom)
		sh := shapeOf(spelled)
		single := sh.upper == 1 && sh.lower == 0
		if i > 0 && !x.usuallyJoins(atoms[i-1].End, sh, single && capitals == 1) {
			break
		}
		isGreek := spelled[0] >= 0xce && spelled[0] <= 0xcf && sh.lower == 1
		if !sh.isCapitals() && !single && !isGreek && (sh.upper+sh.lower > 0 || sh.digits > 3) && (!sh.isSeed() || len(spelled) > 6) {
			break
		}
		end, capitals = atom.End, capitals+int(sh.upper)
	}
	if capitals == 0 {
		return 0
	}
	return end
}

// usuallyJoins reports whether the connector at i stays inside one abbreviation, given the atom after it.
func (x *search) usuallyJoins(i int, next shape, singleLetters bool) bool {
	switch connector, _ := after(x.text, i); connector {
	case '&', '-', '‐', '‑':
		return true
	case ' ':
		return x.isTokenized()
	case '/': // I/O, but not HIV/AIDS
		return singleLetters
	case '.': // WP.29
		return next.upper+next.lower == 0 && next.digits <= 2
	}
	return false
}

// isTokenized reports whether the text has spaces around all its punctuation. Its hyphens then have them too.
func (x *search) isTokenized() bool {
	start := x.text[:min(len(x.text), 600)]
	spaced, half := 0, 0
	for _, mark := range []string{",", ":", ")"} {
		spaced, half = spaced+strings.Count(start, " "+mark), half+strings.Count(start, mark)/2
	}
	return spaced > half
}

// dottedEnd returns the end of "U.S.", "bl.a." or "hr." if the atoms are one, and otherwise 0.
func (x *search) dottedEnd(atoms []text.Span) int {
	s, end, count := x.text, 0, 0
	for _, atom := range atoms {
		if spelled := x.at(atom); utf8.RuneCountInString(spelled) > 3 || classOf[spelled[0]] == digitByte || count > 0 && s[atom.Start-1] != '.' {
			break
		}
		end, count = atom.End, count+1
	}
	stopped := count > 0 && end < len(s) && s[end] == '.'
	switch spelled := s[atoms[0].Start:max(end, atoms[0].Start)]; {
	case count == 1 && stopped && smallWords()[hashLower(spelled)].dotted>>x.language&1 != 0:
	case count < 2 || count < len(atoms) && s[end] == '.' || len(spelled) > 3*count-1 && !stopped:
		return 0
	case !stopped && strings.ToUpper(spelled) != spelled:
		return 0
	}
	return end + int(flag(stopped))
}
