package detect

import (
	"strings"
	"unicode/utf8"

	"longform/internal/text"
)

const (
	maxShortBytes = 32
	maxChunkAtoms = 8
	// definedAbove is the confidence from which a long form counts.
	definedAbove = 0.6
)

// A short is a proposal: a stretch of text that may be an abbreviation.
type short struct {
	text.Span
	long       text.Span
	confidence float32
	score      float32
	shape      shape
	// usual is set for the way that a chunk is most often cut: the "HIV" of "HIV-positive".
	usual bool
	// bracketed is set for all that a bracket opens with.
	bracketed bool
}

func (c *short) isDefined() bool { return c.confidence > definedAbove }

// isSymbol is true for a quantity with a subscript, such as Tm or K(d). Its letters come in no order, or from another word.
func (c *short) isSymbol(spelled string) bool {
	return c.shape.upper+c.shape.lower > 1 && (c.shape.startsUpper && c.shape.lower <= 1 || len(spelled) > 3 && spelled[1] == '(')
}

// A shape counts the characters of a proposal.
type shape struct {
	upper, lower, digits, others uint8
	startsUpper                  bool
	pattern                      uint32 // a hash of its runs, such as capitals, hyphen, digits
}

func shapeOf(s string) (sh shape) {
	var last uint32
	for i, r := range s {
		class := uint32(classify(r))
		switch class {
		case upperByte:
			sh.upper++
			sh.startsUpper = sh.startsUpper || i == 0
		case lowerByte:
			sh.lower++
		case digitByte:
			sh.digits++
		default:
			sh.others++
			class = uint32(r) << 8
		}
		if class != last {
			sh.pattern, last = sh.pattern*31+class, class
		}
	}
	return sh
}

// isSeed reports whether scan stops at such a word by its shape alone.
func (sh shape) isSeed() bool {
	return sh.upper > 1 || sh.upper == 1 && (!sh.startsUpper || sh.digits > 0)
}

// isCapitals is true for NATO, mRNA, KPIs and IoT, and false for McDonald.
func (sh shape) isCapitals() bool { return sh.upper > 1 && sh.lower <= sh.upper+sh.upper/3 }

func (x *search) add(span text.Span, usual bool) {
	if span.End-span.Start <= maxShortBytes {
		if sh := shapeOf(x.at(span)); sh.upper+sh.lower > 0 {
			x.shorts = append(x.shorts, short{Span: span, shape: sh, usual: usual})
		}
	}
}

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
	s, start := x.text, word.Start
	for n, done := 0, x.reach(); n < 2 && continuesChunk(s, start); n++ {
		_, size := before(s, start)
		if earlier := wordStart(s, start-size); earlier >= done {
			start = earlier
		}
	}
	atoms, isName := x.atoms[:0], false
	for end := start; len(atoms) < maxChunkAtoms; {
		end = max(skipRight(s, start, isAlphanum), word.End*int(flag(start == word.Start)))
		atoms = append(atoms, text.Span{Start: start, End: end})
		connector, size := after(s, end)
		if spaced := spacedHyphen(s, end); spaced > 0 && shapeOf(s[start:min(end, start+maxShortBytes)]).isCapitals() {
			size = spaced
		} else if next, _ := after(s, end+size); !isConnector(connector) || !isAlphanum(next) {
			break
		}
		start, isName = end+size, isName || connector == '_'
	}
	x.atoms = atoms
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
	s := x.text
	if end := x.dottedEnd(atoms); end > 0 {
		return end
	}
	end, capitals := 0, 0
	for i, atom := range atoms {
		spelled := x.at(atom)
		sh := shapeOf(spelled)
		single := sh.upper == 1 && sh.lower == 0
		if i > 0 {
			connector, _ := after(s, atoms[i-1].End)
			joins := isDash(connector) && connector != '–' || connector == ' ' && x.isTokenized() || connector == '&' || connector == '/' && single && capitals == 1 || connector == '.' && sh.upper+sh.lower == 0 && sh.digits <= 2
			if !joins {
				break
			}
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

// isTokenized reports whether the text has spaces around all its punctuation. Its hyphens then have them too.
func (x *search) isTokenized() bool {
	start := x.text[:min(len(x.text), 600)]
	return strings.Count(start, " ,")+strings.Count(start, " :")+strings.Count(start, " )") > strings.Count(start, ",")/2+strings.Count(start, ":")/2+strings.Count(start, ")")/2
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

// proposeBracketed proposes what a bracket opens with, up to its end or a comma, if that is short.
func (x *search) proposeBracketed(start int) bool {
	s := x.text
	bracket := skipLeft(s, start, func(r rune) bool { return classify(r) == opener })
	outside, _ := before(s, bracket)
	start = skipRight(s, start, isFiller)
	end, depth, spaces := start, 0, 0
	for {
		r, size := after(s, end)
		next, _ := after(s, end+size)
		class := classify(r)
		if depth == 0 && (class == closer || r == ';' || (r == ',' || r == ':') && isSpace(next)) {
			break
		}
		depth += int(flag(class == opener)) - int(flag(class == closer))
		if spaces += int(flag(r == ' ')); size == 0 || end-start > maxShortBytes-8 || spaces > 3 || r == '\n' || r == '=' || r == '_' {
			return false
		}
		end += size
	}
	span := text.Span{Start: start, End: max(start, skipLeft(s, end, isFiller))}
	sh := shapeOf(x.at(span))
	// Lower case straight after a word is an argument or a plural: f(x), item(s).
	if sh.upper+sh.lower == 0 || sh.upper == 0 && (!isSpace(outside) || sh.others > 3 || sh.lower > 6 || strings.Contains(x.at(span), " ")) || sh.lower > 12 ||
		strings.Contains(x.at(span), " ") && sh.upper < 2 && sh.lower > 4 && !strings.Contains(x.at(span)[:min(3, span.End-span.Start)], ".") {
		return false
	}
	x.shorts = append(x.shorts, short{Span: span, shape: sh, bracketed: true})
	return true
}
