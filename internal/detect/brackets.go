package detect

import (
	"strings"

	"longform/internal/text"
)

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
	if !couldBeShort(x.at(span), sh, isSpace(outside)) {
		return false
	}
	x.shorts = append(x.shorts, short{Span: span, shape: sh, bracketed: true})
	return true
}

func couldBeShort(spelled string, sh shape, afterSpace bool) bool {
	switch spaced := strings.Contains(spelled, " "); {
	case sh.upper+sh.lower == 0: // a Persian acronym is one short word like any other
		return sh.uncased >= 3 && sh.uncased <= 6 && sh.uncased == sh.others
	case sh.lower > 12:
		return false
	case sh.upper == 0: // straight after a word, it is an argument or a plural: f(x), item(s)
		return afterSpace && !spaced && sh.others <= 3 && sh.lower <= 6
	case spaced && sh.upper == 1 && sh.lower > 4: // "E. coli", but not "see Fig. 2"
		return strings.Contains(spelled[:3], ".")
	}
	return true
}
