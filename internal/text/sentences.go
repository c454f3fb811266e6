package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sentenceReach is how far SentenceAround looks on each side, in bytes.
const sentenceReach = 240

// endsSentence reports whether a new sentence starts at i, which follows white space.
func endsSentence(s string, i int) bool {
	before := strings.TrimRight(s[max(0, i-16):i], " \t\r\n")
	next, _ := utf8.DecodeRuneInString(s[i:])
	gap := s[max(0, i-16)+len(before) : i]
	if gap == "" || unicode.IsSpace(next) {
		return false
	}
	// A word of one or two letters, or Fig., is more likely to be shortened than to end the sentence.
	stem, stopped := strings.CutSuffix(before, ".")
	lastWord := stem[strings.LastIndexAny(stem, " \n.")+1:]
	stopped = stopped && len(lastWord) > 2 && lastWord != "Fig" || strings.HasSuffix(before, "?") || strings.HasSuffix(before, "!")
	return stopped && !unicode.IsLower(next) || strings.Count(gap, "\n") > 1
}

// Sentences yields the sentences of s, without the white space between them.
func Sentences(s string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for start, i := 0, 1; i <= len(s); i++ {
			if i == len(s) || s[i-1] <= ' ' && endsSentence(s, i) {
				if span := trimSpan(s, Span{start, i}); span.Start < span.End && !yield(span) {
					return
				}
				start = i
			}
		}
	}
}

// SentenceAround widens a span to its sentence, or to whole words nearby if the sentence is long.
func SentenceAround(s string, span Span) Span {
	wide := span
	for i := span.Start; i >= max(0, span.Start-sentenceReach); i-- {
		if i == 0 || s[i-1] <= ' ' {
			if wide.Start = i; i == 0 || endsSentence(s, i) {
				break
			}
		}
	}
	for i := max(span.End, 1); i <= min(len(s), span.End+sentenceReach); i++ {
		if i == len(s) || s[i-1] <= ' ' {
			if wide.End = i; i == len(s) || endsSentence(s, i) {
				break
			}
		}
	}
	return trimSpan(s, wide)
}

func trimSpan(s string, span Span) Span {
	span.End = span.Start + len(strings.TrimRightFunc(s[span.Start:span.End], unicode.IsSpace))
	span.Start = span.End - len(strings.TrimLeftFunc(s[span.Start:span.End], unicode.IsSpace))
	return span
}
