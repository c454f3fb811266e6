package detect

import (
	"slices"
	"strings"
	"unicode/utf8"

	"longform/internal/text"
)

// scan is the only code that reads the whole text. It stops at a word with a
// capital inside or with a capital and a digit, a word in the lexicon, a short
// word before a full stop or a sign of definition, and an opening bracket.
func (x *search) scan(words *lexicon) {
	s, sorted := x.text, true
	for i, sign := 0, -1; i < len(s); {
		if i > sign && len(words.words) == 0 {
			if i, sign = skipPlain(s, i); sign == len(s) {
				break
			}
		}
		first, size := classOf[s[i]], 1
		if first == 0 {
			i++
			continue
		} else if first == wide {
			var r rune
			r, size = utf8.DecodeRuneInString(s[i:])
			first = classify(r)
		}
		if first&alphanum == 0 {
			if i += size; first == opener && x.proposeBracketed(i) {
				sorted = false
			}
			continue
		}
		end, rest := i+size, uint8(0)
		for ; end < len(s); end += size {
			class := classOf[s[end]]
			if size = 1; class&alphanum == 0 {
				if class != wide {
					break
				}
				var r rune
				r, size = utf8.DecodeRuneInString(s[end:])
				if class = classify(r); class&alphanum == 0 {
					break
				}
			}
			rest |= class
		}
		word := text.Span{Start: i, End: end}
		switch i = end; {
		case rest&upperByte != 0 || first == upperByte && rest&digitByte != 0 || words.has(s[word.Start:end]):
			i = x.proposeAround(word)
		case end == len(s) || s[end] == ' ' && first != upperByte:
		case s[end] == ':' && strings.HasPrefix(s[end:], "://"):
			i = end + strings.IndexAny(s[end:min(len(s), end+2000)]+" ", " \n\t)")
		case end-word.Start <= maxPlainShort && (first|rest)&cased != 0 && x.isPlainShort(word, first):
			i = x.proposeAround(word)
		}
	}
	if !sorted {
		x.sortShorts()
	}
}

var isSign = func() (table [256]bool) {
	for c := range table {
		table[c] = classOf[c]&(upperByte|wide|opener) != 0 || strings.IndexByte(".=,:\t", byte(c)) >= 0
	}
	return table
}()

// skipPlain finds the next byte that could matter, and the start of the word that
// holds it or comes just before it. Stepping word by word takes three times as long.
func skipPlain(s string, from int) (start, sign int) {
	sign = from
	for sign < len(s) && !isSign[s[sign]] {
		sign++
	}
	start = sign
	if start > from && start < len(s) && s[start-1] == ' ' && classOf[s[sign]]&(upperByte|wide) == 0 {
		start--
	}
	for start > from && classOf[s[start-1]]&alphanum != 0 {
		start--
	}
	return start, sign
}

// maxPlainShort is the longest ordinary-looking word that may be a short form outside brackets.
const maxPlainShort = 6

// isPlainShort is true for the start of "U.S.", "R&D" or "hr.", and for the "Ab" of "Ab, antibody" or "Ab = antibody".
func (x *search) isPlainShort(word text.Span, first uint8) bool {
	s := x.text
	next, _ := after(s, word.End+1)
	switch sign := s[word.End]; {
	case sign == '.' && isAlphanum(next):
		return wordEnd(s, word.End+1)-word.Start <= 5 && classify(next) != digitByte && !continuesChunk(s, word.Start)
	case sign == '.':
		return smallWords()[hashLower(x.at(word))].dotted>>x.language&1 != 0
	case sign == '&' || sign == '/':
		return first == upperByte && word.End-word.Start == 1 && classify(next) == upperByte
	}
	sign := word.End + int(flag(s[word.End] == ' '))
	if sign+2 >= len(s) || strings.IndexByte("=(,:\t", s[sign]) < 0 {
		return false
	}
	start := skipRight(s, sign+1, isSpace)
	if initial, _ := after(s, start); BaseLetter(initial) != BaseLetter(rune(s[word.Start])) {
		return false
	}
	opening, _ := before(s, skipLeft(s, word.Start, func(r rune) bool { return r == ' ' }))
	return s[sign] == '=' || s[sign] == '(' && sign > word.End || strings.ContainsRune(";.:(\n\x00", opening)
}

// proposeDefinedElsewhere adds the other uses of a defined form that looks ordinary, such as "rpm".
func (x *search) proposeDefinedElsewhere() {
	var plain []string
	for _, c := range x.shorts {
		if spelled := x.at(c.Span); c.isDefined() && !c.shape.isSeed() && len(spelled) > 1 && wordEnd(spelled, 0) == len(spelled) && !x.lexicon.has(spelled) {
			plain = append(plain, spelled)
		}
	}
	slices.Sort(plain)
	plain = slices.Compact(plain)
	for _, word := range plain[:min(len(plain), maxPlainDefined)] {
		for _, span := range occurrences(x.text, word) {
			if wordStart(x.text, span.End) == span.Start && wordEnd(x.text, span.Start) == span.End {
				x.add(span, false)
			}
		}
	}
	if len(plain) > 0 {
		x.sortShorts()
	}
}

// maxPlainDefined bounds the searches of one text for defined forms that look ordinary.
const maxPlainDefined = 200

// sortShorts puts the proposals in order, and keeps the first of any with one span.
func (x *search) sortShorts() {
	slices.SortStableFunc(x.shorts, func(a, b short) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return a.End - b.End
	})
	kept := x.shorts[:0]
	for _, c := range x.shorts {
		if last := len(kept) - 1; last >= 0 && kept[last].Span == c.Span {
			kept[last].usual, kept[last].bracketed = kept[last].usual || c.usual, kept[last].bracketed || c.bracketed
		} else {
			kept = append(kept, c)
		}
	}
	x.shorts = kept
}
