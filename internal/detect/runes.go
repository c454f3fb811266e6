package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"longform/internal/text"
)

// What a character is to the detector.
const (
	upperByte = 1 << iota // 1, so that shifted left by five it lowers an ASCII capital
	lowerByte
	digitByte
	uncased // a letter of a script with no capitals, which ends a Latin word without a space
	wide    // in classOf: not ASCII
	opener
	closer

	cased    = upperByte | lowerByte
	alphanum = cased | digitByte
)

var classOf = func() (table [256]uint8) {
	for c := range table {
		switch {
		case c >= utf8.RuneSelf:
			table[c] = wide
		case c >= 'A' && c <= 'Z':
			table[c] = upperByte
		case c >= 'a' && c <= 'z':
			table[c] = lowerByte
		case c >= '0' && c <= '9':
			table[c] = digitByte
		case c == '(' || c == '[' || c == '{':
			table[c] = opener
		case c == ')' || c == ']' || c == '}':
			table[c] = closer
		}
	}
	return table
}()

func classify(r rune) uint8 {
	if uint32(r) < utf8.RuneSelf {
		return classOf[r]
	}
	return classifyWide(r)
}

func classifyWide(r rune) uint8 {
	switch {
	case unicode.IsUpper(r):
		return upperByte
	case unicode.IsLower(r) || r >= 0x300 && r < 0x370: // a combining accent
		return lowerByte
	case unicode.IsNumber(r):
		return digitByte
	case text.IsWordRune(r):
		return uncased
	case r == '（' || r == '【' || r == '［':
		return opener
	case r == '）' || r == '】' || r == '］':
		return closer
	}
	return 0
}

// after returns the character at i, or NUL at the end.
func after(s string, i int) (r rune, size int) {
	if i >= len(s) {
		return 0, 0
	} else if s[i] < utf8.RuneSelf {
		return rune(s[i]), 1
	}
	return utf8.DecodeRuneInString(s[i:])
}

// before returns the character that ends at i, or NUL at the start.
func before(s string, i int) (r rune, size int) {
	if i <= 0 {
		return 0, 0
	} else if s[i-1] < utf8.RuneSelf {
		return rune(s[i-1]), 1
	}
	return utf8.DecodeLastRuneInString(s[:i])
}

// maxRun bounds every walk from a place, so that no text makes the work quadratic.
const maxRun = 120

// skipRight returns the end of the run at i of characters that pass a test.
func skipRight(s string, i int, test func(rune) bool) int {
	for end := i + maxRun; i < end; {
		r, size := after(s, i)
		if size == 0 || !test(r) {
			break
		}
		i += size
	}
	return i
}

// skipLeft returns the start of the run before i of characters that pass a test.
func skipLeft(s string, i int, test func(rune) bool) int {
	for start := i - maxRun; i > start; {
		r, size := before(s, i)
		if size == 0 || !test(r) {
			break
		}
		i -= size
	}
	return i
}

func isAlphanum(r rune) bool { return classify(r)&alphanum != 0 }

func isUncased(r rune) bool { return classify(r) == uncased || r == '\u200c' } // the non-joiner is inside Persian words

// wordEnd returns the end of the word that starts at i, or i if none does.
func wordEnd(s string, i int) int {
	end, limit := i, min(len(s), i+maxRun)
	for end < limit && classOf[s[end]]&alphanum != 0 {
		end++
	}
	if end == limit || classOf[s[end]] != wide {
		return end
	} else if r, _ := after(s, i); classify(r) == uncased {
		return skipRight(s, i, isUncased)
	}
	return skipRight(s, end, isAlphanum)
}

// wordStart returns the start of the word that ends at i, or i if none does.
func wordStart(s string, i int) int {
	start, limit := i, max(0, i-maxRun)
	for start > limit && classOf[s[start-1]]&alphanum != 0 {
		start--
	}
	if start == limit || classOf[s[start-1]] != wide {
		return start
	} else if r, _ := before(s, i); classify(r) == uncased {
		return skipLeft(s, i, isUncased)
	}
	return skipLeft(s, start, isAlphanum)
}

// isSpace includes the marks that steer right-to-left text.
func isSpace(r rune) bool {
	return r == ' ' || r < ' ' && unicode.IsSpace(r) || r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

// isDressing is true for quotes and Markdown's emphasis.
func isDressing(r rune) bool {
	switch r {
	case '"', '\'', '*', '_', '`', '<', '>':
		return true
	}
	return r >= utf8.RuneSelf && unicode.Is(unicode.Quotation_Mark, r)
}

func isFiller(r rune) bool { return isSpace(r) || isDressing(r) }

func isDash(r rune) bool { return r == '-' || r >= '‐' && r <= '―' || r == '−' }

// BaseLetter is what a character is aligned as: lower case, without its accent, and α as "a".
func BaseLetter(r rune) rune {
	if r < utf8.RuneSelf {
		return r | rune(classOf[uint8(r)]&upperByte<<5)
	}
	return baseOfWide(r)
}

func baseOfWide(r rune) rune {
	r, _ = utf8.DecodeRuneInString(norm.NFKD.String(string(unicode.ToLower(r))))
	if i := strings.IndexRune("αβγδεζηθικλμνξοπρςστυφχψω", r); i >= 0 {
		return rune("abgdezetiklmnxoprsstupcpo"[i/2])
	} else if r == 'đ' {
		return 'd'
	}
	return r
}
