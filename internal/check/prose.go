package check

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"longform/internal/contraction"
	"longform/internal/text"
)

// reach is how far a test looks to each side of a use, in bytes.
const reach = 200

func (c *checker) before(u use) string { return c.text[max(0, u.Bytes.Start-reach):u.Bytes.Start] }

func (c *checker) after(u use) string {
	return c.text[u.Bytes.End:min(len(c.text), u.Bytes.End+reach)]
}

// line returns the use's line in two parts, and the line after it.
func (c *checker) line(u use) (opening, closing, next string) {
	closing, next, _ = strings.Cut(c.after(u), "\n")
	next, _, _ = strings.Cut(next, "\n")
	return c.text[max(u.lineStart, u.Bytes.Start-reach):u.Bytes.Start], closing, strings.TrimSpace(next)
}

var headingMark = regexp.MustCompile(`^\s*(#{1,6} |=+ |\*+ [A-Z].{0,40}$|\\(sub)*section|\\(title|chapter))`)

func (c *checker) isInHeading(u use) bool {
	opening, _, next := c.line(u)
	return headingMark.MatchString(opening) && opening[0] != '*' || len(next) > 2 && strings.Trim(next, next[:1]) == "" && strings.ContainsAny(next[:1], `=-~^"*#+`)
}

func (c *checker) isInTable(u use) bool {
	opening, closing, _ := c.line(u)
	line := strings.TrimSpace(opening + u.Text + closing)
	return strings.ContainsAny(line, "|\t") || strings.Contains(line, "   ")
}

// isInGlossary is true for a definition that starts its line with the short form.
func (c *checker) isInGlossary(d use) bool {
	opening, _, _ := c.line(d)
	return !strings.ContainsFunc(opening, unicode.IsLetter) && !strings.HasPrefix(strings.TrimSpace(c.after(d)), "(") && d.LongForm.Start > d.Bytes.Start
}

var (
	abstractHeading = regexp.MustCompile(`(?im)^[#*\s]*(abstract|summary)\b[*:.\s]*|\\begin\{abstract\}`)
	afterAbstract   = regexp.MustCompile(`(?im)^(#+ |[\d.\s]*(introduction|background)\s*$)|\\end\{abstract\}`)
)

func (c *checker) isInAbstract(u use) bool {
	const longest = 5000
	opening := abstractHeading.FindStringIndex(c.text[:min(u.Bytes.Start, longest)])
	if opening == nil || u.Bytes.Start > opening[1]+longest {
		return false
	}
	closing := afterAbstract.FindStringIndex(c.text[opening[1]:min(len(c.text), opening[1]+longest)])
	return closing != nil && opening[1]+closing[0] > u.Bytes.Start
}

func (c *checker) isInSentence(u use) bool { return !c.isInHeading(u) && !c.isInTable(u) }

var itemMark = regexp.MustCompile(`^\s*([-*+•]|\d+[.)]|\[\d+\]|\*\*)\s*(\S+\s+){0,8}\S*$`)

// isInList is true near the start of an item, which is often a label or a reference.
func (c *checker) isInList(u use) bool {
	opening, _, _ := c.line(u)
	return itemMark.MatchString(opening)
}

// neighbours returns the words on each side, if only spaces and emphasis lie between, and otherwise the marks.
func (c *checker) neighbours(u use) (left, right string) {
	const filler = " \u00a0\u202f\r\n*_[]"
	before, after := strings.TrimRight(c.before(u), filler), strings.TrimLeft(c.after(u)[text.LinkTarget(c.after(u)):], filler)
	left, right = before[len(strings.TrimRightFunc(before, text.IsWordRune)):], after[:len(after)-len(strings.TrimLeftFunc(after, text.IsWordRune))]
	return cmp.Or(left, before[max(0, len(before)-1):], "."), cmp.Or(right, after[:min(len(after), 1)], ".")
}

func (c *checker) isQuoted(u use) bool {
	before, after := c.before(u), c.after(u)
	return strings.HasSuffix(before, `"`) && strings.HasPrefix(after, `"`) || strings.HasSuffix(before, "'") && strings.HasPrefix(after, "'") || strings.HasPrefix(after, ":")
}

// isInProse is true for a use in a sentence that stands there as a word does, and not in a row of names or numbers.
func (c *checker) isInProse(u use) bool {
	around := text.SentenceAround(c.text, u.Bytes)
	sentence, plain, others := c.text[around.Start:around.End], 0, 0
	for word := range strings.FieldsSeq(sentence) {
		if isPlain(word) {
			plain++
		} else {
			others++
		}
	}
	left, right := c.neighbours(u)
	opens := isPlain(left) || strings.ContainsAny(left, ".?!") || left == "'" && strings.HasSuffix(c.before(u), "s' ") || isTitle(left) && text.IsStopWord(strings.ToLower(left)) || u.Bytes.Start == around.Start
	closes := isPlain(right) || strings.ContainsAny(right, ".,;?!'’") || right == "-" && isPlain(c.after(u)[1:])
	finished := plain > 7 || strings.ContainsAny(sentence[len(sentence)-1:], ".?!")
	return (opens && closes || isLikely(u) && (opens || closes)) && plain+2 >= others && plain > 0 && finished && !c.isQuoted(u) && c.isInSentence(u)
}

func isPlain(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLetter(first) && !unicode.IsUpper(first)
}

func isTitle(word string) bool { return !isPlain(word) && word != strings.ToUpper(word) }

var dose = regexp.MustCompile(`(^|\s)[\d.,]+[ \x{a0}]?$`)

func (c *checker) followsNumber(u use) bool { return dose.MatchString(c.before(u)) }

// isExplained is true if the long form stands close by, though not as a definition would have it.
func (c *checker) isExplained(u use) bool {
	if u.Definition == nil || u.Confidence < 0.3 {
		return false
	}
	before, after, reach := c.before(u), c.after(u), len(*u.Definition)+12
	letters := func(s string) string { return strings.Join(strings.FieldsFunc(text.Lower(s), isNotLetter), "") }
	near := func(side string) bool {
		return strings.Contains(letters(side), letters(*u.Definition)) && !strings.Contains(side, ". ")
	}
	return near(before[max(0, len(before)-reach):]) || near(after[:min(len(after), reach)])
}

// isFirm is true for a definition that the detector is sure of, and whose words could give its letters.
func (c *checker) isFirm(d use) bool {
	long, short := text.Lower(*d.Definition), strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, singularOf(d.Text))
	return d.Sure && len(short) > 1 && strings.HasPrefix(strings.TrimLeftFunc(long, isNotLetter), short[:1]) && text.HasSubsequence(long, short) &&
		!slices.ContainsFunc(strings.FieldsFunc(*d.Definition, isNotLetter), func(word string) bool { return len(word) > 1 && strings.Contains(d.Text, word) }) && contraction.Frequency(d.Text) == 0
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }
