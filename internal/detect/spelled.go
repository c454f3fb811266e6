package detect

import (
	"slices"
	"strings"

	"longform/internal/text"
)

const (
	// spelledReach is how far from an abbreviation's first mention a phrase may spell it, in bytes.
	spelledReach = 200
	// fewestSpelled letters make a chance match rare. Two need capitals as well.
	fewestSpelled = 3
)

// findSpelled looks around the first mention of each undefined acronym for words that have its letters as initials.
func (x *search) findSpelled(found Found) (spelled []text.Span) {
	s := x.text
	for _, mention := range found.Mentions {
		short := strings.TrimSuffix(x.at(mention), "s")
		if len(short) < 2 || x.defined[x.at(mention)] || x.defined[short] || strings.IndexFunc(short, func(r rune) bool { return r < 'A' || r > 'Z' }) >= 0 {
			continue
		}
		x.defined[short] = true // so that it is sought once
		for i, end := max(0, mention.Start-spelledReach), min(len(s), mention.End+spelledReach); i < end; i++ {
			if s[i]&^0x20 != short[0] || i > 0 && classOf[s[i-1]]&(alphanum|wide) != 0 {
				continue
			}
			span := text.Span{Start: i, End: spellsFrom(s, i, short)}
			if span.End == 0 || len(short) < fewestSpelled && !isTitle(x.at(span)) {
				continue
			}
			if !overlap(span, mention) && !isInLongForm(found, span) {
				spelled = append(spelled, span)
				break
			}
		}
	}
	return spelled
}

// spellsFrom returns where the words from i end if their initials are short's, and otherwise 0. Small words may stand between them.
func spellsFrom(s string, i int, short string) int {
	for first := true; ; first = false {
		end := wordEnd(s, i)
		if end-i < 2 || classOf[s[i+1]] == upperByte {
			return 0
		}
		switch part := smallWords()[hashLower(s[i:end])].part; {
		case part == contentWord && s[i]&^0x20 == short[0]:
			short = short[1:]
		case first || part == contentWord || part == smallWord:
			return 0
		}
		if short == "" {
			return end
		} else if end+1 >= len(s) || s[end] != ' ' && s[end] != '-' {
			return 0
		}
		i = end + 1
	}
}

func isInLongForm(found Found, span text.Span) bool {
	i, _ := slices.BinarySearchFunc(found.Pairs, span.Start, func(p Pair, start int) int { return p.Short.Start - start })
	return slices.ContainsFunc(found.Pairs[max(0, i-2):min(len(found.Pairs), i+2)], func(p Pair) bool { return overlap(p.Long, span) })
}

func isTitle(twoWords string) bool {
	return isName(twoWords) && isName(twoWords[strings.LastIndexAny(twoWords, " -")+1:])
}
