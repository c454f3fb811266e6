// Package text is the one place that decides what a word is and when two
// spellings are the same.
package text

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold removes differences of case and of Unicode spelling: µ and μ, composed
// and decomposed accents, full-width letters. Accents and symbols stay.
func Fold(s string) string {
	if IsASCII(s) {
		return strings.ToLower(s)
	}
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(s)))
}

// Squeeze trims s and turns each run of white space into one space.
func Squeeze(s string) string {
	for i := range len(s) {
		c := s[i]
		if c < ' ' || c >= utf8.RuneSelf || c == ' ' && (i == 0 || i == len(s)-1 || s[i-1] == ' ') {
			return strings.Join(strings.Fields(s), " ")
		}
	}
	return s
}

// AppendJoined appends folded text without its spaces and hyphens, so that
// "read-copy update" and "read copy-update" compare equal. A hyphen at either
// end is a sign, as in "Rh-", and stays.
func AppendJoined(to []byte, folded string) []byte {
	for i, r := range folded {
		switch {
		case r == ' ':
		case r < utf8.RuneSelf && r != '-':
			to = append(to, byte(r))
		case i == 0 || i+utf8.RuneLen(r) == len(folded) || !unicode.Is(unicode.Pd, r):
			to = utf8.AppendRune(to, r)
		}
	}
	return to
}

// IsASCII reports whether every character of s is one byte.
func IsASCII(s string) bool {
	for ; len(s) >= 8; s = s[8:] {
		if binary.LittleEndian.Uint64([]byte(s[:8]))&0x8080808080808080 != 0 {
			return false
		}
	}
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Normalize removes differences of Unicode spelling and keeps case.
func Normalize(s string) string {
	if IsASCII(s) {
		return s
	}
	return norm.NFKC.String(s)
}

// HasSubsequence reports whether s holds the characters of letters in order.
func HasSubsequence(s, letters string) bool {
	for _, r := range letters {
		i := strings.IndexRune(s, r)
		if i < 0 {
			return false
		}
		_, size := utf8.DecodeRuneInString(s[i:])
		s = s[i+size:]
	}
	return true
}
