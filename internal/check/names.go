package check

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"longform/internal/contraction"
	"longform/internal/detect"
	"longform/internal/text"
)

// What a word in capitals is the name of, if one of these stands next to it.
var namesOf = strings.Fields(`bit board call called card chip codec command company constant corporation errno family field flag function inc instruction ioctl key
	line ltd macro message named object opcode option parameter pin register series signal string tag variable return returned set`)

// isAbbreviation tells an abbreviation from a shouted word, a constant and a product's name.
func (c *checker) isAbbreviation(a *abbreviation) bool {
	letters, capitals, known := 0, 0, isLikely(a.uses[0]) || len(c.listedFor(a)) > 0
	for _, r := range a.spelling {
		switch {
		case unicode.IsUpper(r):
			letters, capitals = letters+1, capitals+1
		case unicode.IsLetter(r):
			letters++
		case r != '&' && !known:
			return false
		}
	}
	switch lower, long := text.Lower(a.spelling), text.Lower(a.uses[0].Long()); {
	case capitals < 2 || 2*capitals <= letters || strings.HasSuffix(a.spelling, "ed") || detect.IsRoman(a.spelling) || slices.ContainsFunc(a.uses, c.isDeclared):
		return false
	case len(lower) > 3 && strings.HasPrefix(lower, lower[2:]) && !known: // XXXX and ABAB are patterns
		return false
	case known && len(lower) > 2 && !strings.Contains(long, " ") && strings.HasPrefix(long, lower): // SYNC is a word cut short, in capitals
		return false
	case known:
		return (!contraction.IsCommonWord(a.spelling) || a.uses[0].Sure) && long != lower
	case a.spelling[0] == 'E' && contraction.IsCommonWord(a.spelling[1:]) && letters > 4: // EBUSY
		return false
	case letters > 5 || letters > 2 && contraction.Frequency(lower) > 1e-7 || text.IsStopWord(lower) || c.mentionOf(a.spelling).inCode:
		return false
	}
	// A constant or a pin stands in tables and lists as often as in sentences.
	inProse, asName := 0, 0
	for _, u := range a.uses[:min(len(a.uses), 50)] {
		if c.isName(u) {
			asName++
		} else if c.isInProse(u) || c.isInHeading(u) {
			inProse++
		}
	}
	return 2*inProse > min(len(a.uses), 50) && 2*asName <= inProse
}

// isDeclared is true inside HTML's abbr, where a reader can hover for the long form.
func (c *checker) isDeclared(u use) bool { return strings.HasPrefix(c.after(u), "</abbr>") }

func (c *checker) isName(u use) bool {
	left, right := c.neighbours(u)
	first, _ := utf8.DecodeRuneInString(right)
	names := func(word string) bool {
		return slices.Contains(namesOf, strings.TrimSuffix(strings.ToLower(word), "s"))
	}
	return names(left) || names(right) || strings.HasSuffix(c.before(u), "_") && !strings.HasPrefix(c.after(u), "_") || unicode.IsDigit(first) || len(right) > 1 && right == strings.ToUpper(right) && len(left) > 1 && left == strings.ToUpper(left)
}

// A mention says how a word occurs anywhere in the text, code included, in any case.
type mention struct {
	count  int
	inCode bool // in capitals, as a part of an identifier
}

func (c *checker) mentionOf(spelling string) mention {
	if c.mentions == nil {
		c.mentions = map[string]mention{}
		for span := range text.Words(c.text) {
			word := c.text[span.Start:span.End]
			for part := range strings.SplitSeq(word, "_") {
				if key := mentionKey(part); len(key) <= 12 {
					m := c.mentions[key]
					c.mentions[key] = mention{m.count + 1, m.inCode || len(part) < len(strings.Trim(word, "_")) && part == strings.ToUpper(part)}
				}
			}
		}
	}
	return c.mentions[mentionKey(spelling)]
}

func mentionKey(word string) string {
	return strings.TrimSuffix(text.Lower(strings.TrimRight(word, "0123456789")), "s")
}
