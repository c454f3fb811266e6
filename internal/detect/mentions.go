package detect

import (
	"strings"

	"longform/internal/contraction"
	"longform/internal/text"
)

// What the rules think of a proposal, as log odds. Training learns a correction to this.
const (
	surely   = 5 // it is defined here
	likely   = 2 // NATO
	unlikely = -2
	hardly   = -4
)

// A neighbour is the word beside a proposal, and the marks between them.
type neighbour struct {
	spelled string
	marks   uint32
	shouts  bool // it is a word in capitals, as in a heading
}

func (x *search) neighbours(c *short) (left, right neighbour) {
	s := x.text
	end, start := skipLeft(s, c.Start, isNotWord), skipRight(s, c.End, isNotWord)
	describe := func(spelled, between, nearest string) neighbour {
		n := neighbour{spelled: spelled, marks: hash(nearest)}
		if len(spelled) > 1 && len(spelled) <= maxShortBytes && (between == " " || between == "'") && classOf[spelled[1]] != lowerByte {
			sh := shapeOf(spelled)
			n.shouts = sh.upper > 1 && sh.lower+sh.digits == 0 && (sh.upper > 6 || isOrdinaryWord(spelled, sh))
		}
		return n
	}
	return describe(s[wordStart(s, end):end], s[end:c.Start], s[max(end, c.Start-2):c.Start]),
		describe(s[start:wordEnd(s, start)], s[c.End:start], s[c.End:min(start, c.End+2)])
}

// mayShoutBeside is a quick test that spares the rules most neighbours.
func (x *search) mayShoutBeside(c *short) bool {
	s := x.text
	return (classOf[s[max(c.Start-2, 0)]]|classOf[s[min(c.End+2, len(s)-1)]])&(upperByte|wide) != 0
}

func (x *search) rule(c *short, left, right neighbour) float32 {
	spelled, sh := x.at(c.Span), c.shape
	switch dotted := strings.Contains(spelled, ".") && sh.digits == 0; {
	case c.isDefined():
		return surely + float32(flag(c.bracketed)) + c.confidence
	case len(x.defined) > 0 && len(spelled) > 1 && x.defined[spelled]:
		return likely + 1
	case c.bracketed && sh.upper > 2 && sh.digits == 0 && isHyphenatedName(spelled):
		return likely + 0.5
	case !c.usual:
		return hardly
	case dotted && (strings.EqualFold(spelled, "e.g.") || strings.EqualFold(spelled, "i.e.") || isInitials(spelled, sh, right)):
		return unlikely
	case dotted || spelled == "2D" || spelled == "3D":
		return likely
	case !sh.isCapitals() || sh.upper > 10 || IsRoman(spelled) || isShouted(spelled, sh, left, right):
		return unlikely
	case sh.digits > 1 && sh.others == 0 || sh.digits > 3: // CD45 is a name, not a shortening
		return unlikely
	}
	return likely
}

// isInitials is true for the "J.R." of "J.R. Smith". "U.S. Army" is far commoner than anyone with those initials.
func isInitials(spelled string, sh shape, right neighbour) bool {
	return sh.lower == 0 && sh.upper == sh.others && sh.upper <= 2 && right.marks == hash(" ") && isName(right.spelled) && spelled != "U.S."
}

// isShouted is true for a word that is in capitals only for emphasis, or because it is in a heading.
func isShouted(spelled string, sh shape, left, right neighbour) bool {
	long, beside := sh.upper > 4, left.shouts || right.shouts
	switch {
	case sh.lower+sh.digits+sh.others > 0:
		return false
	case left.shouts && right.shouts || long && beside:
		return true
	}
	return (long || beside || !text.IsASCII(spelled)) && isOrdinaryWord(spelled, sh)
}

// mentionFeatures sets the search's features to those of a proposal, and returns what the rules think of it.
func (x *search) mentionFeatures(c *short) float32 {
	var left, right neighbour
	if x.judgesMentions || c.usual && (c.shape.others > 0 || c.shape.isCapitals() && x.mayShoutBeside(c)) {
		left, right = x.neighbours(c)
	}
	prior := x.rule(c, left, right)
	x.features = x.features[:0]
	if !x.judgesMentions {
		return prior
	}
	f, spelled, sh, lang := &x.features, x.at(c.Span), c.shape, uint32(x.language)
	verdict, self := uint32(prior+10), hash(spelled)
	leftHash, rightHash := hashLower(left.spelled), hashLower(right.spelled)
	leftShape, rightShape := shapeOf(left.spelled).pattern, shapeOf(right.spelled).pattern
	sureness := uint32(c.confidence * 5)
	f.add(mentionBias, lang)
	f.add(100, verdict, lang)
	f.add(101, self)
	f.add(102, self, lang)
	f.add(103, self, rightHash)
	f.add(104, self, leftHash)
	f.add(105, sh.pattern, lang)
	f.add(106, sh.pattern, left.marks, right.marks)
	f.add(107, left.marks, right.marks, verdict)
	f.add(108, left.marks, leftShape, verdict, lang)
	f.add(109, right.marks, rightShape, verdict, lang)
	f.add(110, leftHash, left.marks)
	f.add(111, rightHash, right.marks)
	f.add(112, sureness, flag(c.bracketed), flag(c.usual), sh.pattern)
	f.add(113, sureness, lang)
	f.add(114, clamp(int(sh.upper), 10), clamp(int(sh.lower), 5), clamp(int(sh.digits), 4))
	f.add(115, flag(isOrdinaryWord(spelled, sh)), flag(left.shouts), flag(right.shouts), clamp(int(sh.upper), 6))
	f.add(116, hash(spelled[:min(3, len(spelled))]), verdict)
	f.add(117, hash(spelled[max(0, len(spelled)-3):]), verdict)
	f.add(118, self, left.marks, right.marks)
	f.add(119, leftShape, rightShape, left.marks, right.marks, flag(c.usual))
	return prior
}

// isListNumeral leaves out IV and VI, which are defined about as often as they number something.
func isListNumeral(s string) bool {
	return len(s) > 1 && len(s) <= 4 && s != "IV" && s != "VI" && s != "iv" && IsRoman(strings.ToUpper(s))
}

// isOrdinaryWord reports whether s, in whatever case, is a common word.
func isOrdinaryWord(s string, sh shape) bool {
	switch {
	case sh.digits+sh.others > 0 || len(s) < 2:
		return false
	case smallWords()[hashLower(s)].part != contentWord:
		return true
	case !text.IsASCII(s): // an accent on a vowel is rare in an abbreviation
		return len(s) > 2 && strings.ContainsFunc(s, func(r rune) bool {
			return r > 0xff && r != 'Đ' && r < 0x370 || r >= 0x1e00 || strings.ContainsRune("ÀÁÂÃÈÊÌÍÒÓÔÕÙÚ", r)
		})
	}
	return len(s) > 2 && contraction.IsCommonWord(s)
}

// isHyphenatedName is true for UN-Women.
func isHyphenatedName(s string) bool {
	short, name, _ := strings.Cut(s, "-")
	return short == strings.ToUpper(short) && isName(name) && wordEnd(name, 0) == len(name)
}

func isName(s string) bool {
	return len(s) > 2 && classOf[s[0]] == upperByte && classOf[s[1]] == lowerByte
}
