package text

import (
	_ "embed"
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Span is a stretch of a string, in bytes. End is exclusive.
type Span struct{ Start, End int }

// Words yields the runs of letters, numbers, marks and underscores in s.
func Words(s string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for word := nextWord(s, 0); word.Start < len(s) && yield(word); word = nextWord(s, word.End) {
		}
	}
}

var isWordByte = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = IsWordRune(c)
	}
	return table
}()

// nextWord starts at the end of s if there is none. It decodes only what is not ASCII, which halves its time.
func nextWord(s string, i int) Span {
	for i < len(s) && !isWordByte[s[i]] {
		if s[i] < utf8.RuneSelf {
			i++
		} else if r, size := utf8.DecodeRuneInString(s[i:]); !IsWordRune(r) {
			i += size
		} else {
			break
		}
	}
	for start := i; ; {
		for i < len(s) && isWordByte[s[i]] {
			i++
		}
		if i == len(s) || s[i] < utf8.RuneSelf {
			return Span{start, i}
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if !IsWordRune(r) {
			return Span{start, i}
		}
		i += size
	}
}

// IsWordRune reports whether r can be part of a word.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return uint32(r|0x20-'a') < 26 || uint32(r-'0') < 10 || r == '_'
	}
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// Lower is the form in which a word is counted: lower case, accents composed.
func Lower(word string) string {
	if IsASCII(word) {
		return strings.ToLower(word)
	}
	return norm.NFC.String(strings.ToLower(word))
}

// IsTerm reports whether a lower-case word counts for TF-IDF: it has two
// characters or more and is no stop word.
func IsTerm(lower string) bool {
	_, first := utf8.DecodeRuneInString(lower)
	return first < len(lower) && !IsStopWord(lower)
}

// Terms returns the TF-IDF terms of a short text, in order.
func Terms(s string) []string {
	var terms []string
	for word := range Words(s) {
		if lower := Lower(s[word.Start:word.End]); IsTerm(lower) {
			terms = append(terms, lower)
		}
	}
	return terms
}

//go:embed stop-words.txt
var stopWordList string

var stopWords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(stopWordList) {
		set[word] = true
	}
	return set
})

// IsStopWord reports whether a lower-case word is on the Glasgow IR list.
func IsStopWord(lower string) bool { return stopWords()[lower] }
