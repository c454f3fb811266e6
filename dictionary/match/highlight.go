package match

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"longform/internal/text"
)

// Highlight returns the stretches of s that a query matched by this test.
func Highlight(s, query string, test Test) []text.Span {
	if test <= Joined {
		return []text.Span{{Start: 0, End: len(s)}}
	}
	// Folding changes lengths, so fold one character at a time and remember where each byte came from.
	var key strings.Builder
	var origins []text.Span
	for start := 0; start < len(s); {
		end := start + norm.NFKC.NextBoundaryInString(s[start:], true)
		key.WriteString(text.Fold(s[start:end]))
		for len(origins) < key.Len() {
			origins = append(origins, text.Span{Start: start, End: end})
		}
		start = end
	}
	var spans []text.Span
	for _, found := range locate(key.String(), text.Fold(query), test) {
		span := text.Span{Start: origins[found.Start].Start, End: origins[found.End-1].End}
		if last := len(spans) - 1; last >= 0 && span.Start <= spans[last].End {
			spans[last].End = span.End
		} else {
			spans = append(spans, span)
		}
	}
	return spans
}

func locate(key, query string, test Test) []text.Span {
	if test < Contraction {
		start := indexWordPrefix(key, query)
		if start < 0 {
			start = strings.Index(key, query)
		}
		if start < 0 || query == "" {
			return nil
		}
		return []text.Span{{Start: start, End: start + len(query)}}
	}
	var spans []text.Span
	from := 0
	for i, r := range query {
		letter := string(r)
		at := strings.Index(key[from:], letter)
		if at < 0 {
			return nil
		}
		// An initial reads better than a letter inside a word, if the rest still fits.
		for initial := from + at; at > 0 && initial < len(key); initial++ {
			if isSeparator(key[initial-1]) && strings.HasPrefix(key[initial:], letter) {
				if text.HasSubsequence(key[initial:], query[i:]) {
					at = initial - from
				}
				break
			}
		}
		spans = append(spans, text.Span{Start: from + at, End: from + at + len(letter)})
		from += at + len(letter)
	}
	return spans
}
