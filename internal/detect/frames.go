package detect

import (
	"strings"

	"longform/internal/text"
)

// A frame is the punctuation that sets a long form beside a short one. L is the long form and S the short.
type frame uint32

const (
	noFrame        frame = iota
	bracketedShort       // L (S
	announced            // L, or S
	commaBefore          // L, S
	signBefore           // L - S
	adjacent             // L S

	bracketedLong // S (L
	equals        // S = L
	explained     // S stands for L
	listed        // S, L or S: L, as an item between semicolons
	commaAfter    // S, L
	signAfter     // S: L
	column        // S at the start of a line, then a tab or a gap
)

func (f frame) isForward() bool { return f >= bracketedLong }

// isWeak is true where the punctuation alone says little, so the letters must fit.
func (f frame) isWeak() bool {
	return f != bracketedShort && f != bracketedLong && f != equals && f != explained && f != listed
}

// frameBefore returns the frame on a short form's left, and where its long form would end.
func frameBefore(s string, start int) (f frame, end int) {
	f, end = adjacent, skipLeft(s, start, isFiller)
	at := end
	if sign, size := before(s, at); sign == ',' || sign == ':' { // "hereinafter, ECB"
		if word := wordStart(s, at-size); smallWords()[hashLower(s[word:at-size])].leadsIn && followsBracket(s, word) {
			at -= size
		}
	}
	for range 7 { // step over "hereinafter referred to as"
		word := wordStart(s, at)
		if word == at {
			break
		}
		k := smallWords()[hashLower(s[word:at])]
		if !k.leadsIn {
			break
		}
		at = skipLeft(s, word, func(r rune) bool { return isFiller(r) || r == '-' })
		if k.announces {
			f, end = announced, at
		}
	}
	switch sign, size := before(s, at); {
	case classify(sign) == opener:
		f, end = bracketedShort, skipLeft(s, at, func(r rune) bool { return classify(r) == opener })
	case sign == ',' && f == announced:
		end = at - size
	case at != end:
	case sign == ',' || sign == ';' || sign == '،':
		f, end = commaBefore, at-size
	case sign == ':' || sign == '=' || isDash(sign) && at < start:
		f, end = signBefore, at-size
	case !isAlphanum(sign) && !isUncased(sign) || at == start:
		return noFrame, 0
	}
	if strings.Contains(s[end:start], "\n\n") {
		return noFrame, 0
	}
	end = skipLeft(s, end, func(r rune) bool { return isFiller(r) || isDash(r) || r == ',' })
	if end > 0 && (s[end-1] == ';' || s[end-1] == ':') {
		return noFrame, 0
	} else if end > 0 && s[end-1] == ')' { // [long form](https://…)
		from := max(0, end-300)
		if link := strings.LastIndex(s[from:end], "]("); link >= 0 && from+link+text.LinkTarget(s[from+link:]) == end {
			end = skipLeft(s, from+link, isFiller)
		}
	}
	return f, end
}

// frameAfter returns the frame on a short form's right, and where its long form would start.
func frameAfter(s string, start, end int) (frame, int) {
	at := skipRight(s, end, func(r rune) bool { return r != '\n' && isFiller(r) })
	if strings.HasPrefix(s[at:], "]:") { // *[HTML]: …
		at++
	} else if link := text.LinkTarget(s[at:]); link > 0 { // [HTML](https://…) (long form)
		at = skipRight(s, at+link, func(r rune) bool { return r == ' ' })
	} else if rest := strings.TrimLeft(s[at:min(len(s), at+40)], "\n \t"); strings.Contains(s[end:at], "*") && strings.HasPrefix(rest, "(") { // **HTML**, and a line's end
		at = min(len(s), at+40) - len(rest)
	}
	sign, size := after(s, at)
	f := noFrame
	switch gap := s[end:at]; {
	case classify(sign) == opener:
		f = bracketedLong
	case sign == '=':
		f = equals
	case sign == ',' || sign == '،':
		f = commaAfter
	case sign == ':' || sign == '|' || isDash(sign) && (gap != "" || sign == '—'):
		f = signAfter
	case gap == " " && isInPlainList(s, start, at):
		return column, at
	case len(gap) > 1 && strings.Contains(gap, "  ") || strings.Contains(gap, "\t"):
		if opening, _ := before(s, skipLeft(s, start, func(r rune) bool { return r != '\n' && isFiller(r) })); opening == '\n' || opening == 0 {
			return column, at
		}
	}
	if f != noFrame {
		at = skipRight(s, at+size, func(r rune) bool { return isFiller(r) || r == '-' && f == signAfter })
	}
	if (f == commaAfter || f == signAfter) && isInLegend(s, start, at) {
		return listed, at
	}
	if f == noFrame || f == commaAfter {
		rest := strings.TrimPrefix(s[at:], "which ")
		if f == commaAfter && strings.HasPrefix(rest, "or ") {
			return f, at + len("or ")
		} else if smallWords()[hashLower(rest[:wordEnd(rest, 0)])].explains {
			for _, phrase := range explanations {
				if strings.HasPrefix(rest, phrase) {
					return explained, skipRight(s, len(s)-len(rest)+len(phrase), isFiller)
				}
			}
		}
	}
	return f, at
}

// isInLegend reports whether the item that runs from start, with its long form at
// long, has a semicolon on one side and an item of the same kind beyond it.
func isInLegend(s string, start, long int) bool {
	startsItem := func(i int) bool {
		i = skipRight(s, i, isSpace)
		end := skipRight(s, i, func(r rune) bool { return isAlphanum(r) || isConnector(r) })
		sign, _ := after(s, skipRight(s, end, isSpace))
		return end-i <= 12 && strings.ToLower(s[i:end]) != s[i:end] && (sign == ',' || sign == ':' || isDash(sign))
	}
	opening := skipLeft(s, start, isSpace)
	if sign, _ := before(s, opening); !strings.ContainsRune(";.:(\x00", sign) {
		return false
	} else if from := max(0, opening-maxRun); sign == ';' {
		earlier := s[from : opening-1]
		if startsItem(from + max(strings.LastIndexAny(earlier, ";("), strings.LastIndex(earlier, ". "), strings.LastIndex(earlier, "s: ")+1) + 1) {
			return true
		}
	}
	rest := s[long:min(len(s), long+maxRun)]
	i := strings.IndexAny(rest, ";\n")
	return i > 0 && rest[i] == ';' && startsItem(long+i+1)
}

// isInPlainList reports whether a line and one beside it both read like "BMI body mass index",
// which is what a PDF's table comes to.
func isInPlainList(s string, start, long int) bool {
	isItem := func(line string) bool {
		short, rest, _ := strings.Cut(line, " ")
		words := strings.Count(rest, " ") + 1
		return len(short) > 1 && len(short) <= 8 && rest != "" && shapeOf(short).isCapitals() && words <= len(short)+2 &&
			rest[0]|0x20 == short[0]|0x20 && text.HasSubsequence(strings.ToLower(rest), strings.ToLower(short))
	}
	if start > 0 && s[start-1] != '\n' || long >= len(s) || s[long]|0x20 != s[start]|0x20 {
		return false
	}
	line, rest, _ := strings.Cut(s[start:min(len(s), start+2*maxRun)], "\n")
	next, _, _ := strings.Cut(rest, "\n")
	earlier := s[max(0, start-maxRun):max(0, start-1)]
	return isItem(line) && (isItem(next) || isItem(earlier[strings.LastIndexByte(earlier, '\n')+1:]))
}

// followsBracket reports whether only a few words lie between an opening bracket and i.
func followsBracket(s string, i int) bool {
	sign, _ := before(s, skipLeft(s, i, func(r rune) bool { return r == ' ' || r == '-' || !isNotWord(r) }))
	return classify(sign) == opener
}
