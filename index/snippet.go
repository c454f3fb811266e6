package index

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"longform/internal/text"
)

const (
	snippetLead  = 70  // bytes before the first match
	snippetReach = 170 // bytes after its start
	// snippetMatches is how many matches are tried for a window that has every phrase.
	snippetMatches = 200
)

// Snippet is a passage around the words that matched.
type Snippet struct {
	Snippet    string   `json:"snippet" doc:"Plain text, not HTML."`
	Highlights [][2]int `json:"highlights" doc:"Where the matches start and end in the snippet, in code points."`
}

type phraseMatch struct {
	text.Span
	phrase int
}

// snippet quotes the first stretch of s that holds the most of the phrases.
func snippet(s string, phrases []phrase) Snippet {
	var matches []phraseMatch
	var recent []key
	longest := 0
	for _, p := range phrases {
		longest = max(longest, len(p))
	}
	first, best, bestCount := 0, 0, 0 // indexes of matches
	for k := range keys(s) {
		if bestCount == min(len(phrases), 64) || len(matches) >= snippetMatches {
			if len(matches) == 0 || k.Start > max(matches[best].Start+snippetReach, matches[best].End) {
				break
			}
		}
		if len(recent) == 2*longest {
			recent = append(recent[:0], recent[longest:]...)
		}
		recent = append(recent, k)
		for number, p := range phrases {
			if !p.ends(recent) {
				continue
			}
			matches = append(matches, phraseMatch{text.Span{Start: recent[len(recent)-len(p)].Start, End: k.End}, number})
			for first < len(matches)-1 && k.End > matches[first].Start+snippetReach {
				first++
			}
			if count := distinctPhrases(matches[first:]); count > bestCount {
				best, bestCount = first, count
			}
		}
	}
	return excerpt(s, matches[best:])
}

func (p phrase) ends(recent []key) bool {
	if len(recent) < len(p) {
		return false
	}
	for i, k := range recent[len(recent)-len(p):] {
		if !slices.Contains(p[i], k.folded) && (k.capitals == "" || k.capitals != p[i][0]) {
			return false
		}
	}
	return true
}

func distinctPhrases(matches []phraseMatch) int {
	var seen uint64
	for _, m := range matches {
		seen |= 1 << (m.phrase % 64)
	}
	return bits.OnesCount64(seen)
}

// excerpt cuts whole words around the first match, on one line.
func excerpt(s string, matches []phraseMatch) Snippet {
	var anchor text.Span
	if len(matches) > 0 {
		anchor = matches[0].Span
	}
	for _, m := range matches {
		if m.End <= anchor.Start+snippetReach {
			anchor.End = max(anchor.End, m.End)
		}
	}
	start, end := max(0, anchor.Start-snippetLead), min(len(s), max(anchor.Start+snippetReach, anchor.End))
	for start > 0 && !utf8.RuneStart(s[start]) {
		start--
	}
	for end < len(s) && !utf8.RuneStart(s[end]) {
		end++
	}
	var quoted []rune
	if start > 0 {
		start += strings.IndexAny(s[start:anchor.Start], " \n") + 1
		quoted = append(quoted, '…')
	}
	if i := strings.LastIndexAny(s[anchor.End:end], " \n"); end < len(s) && i >= 0 {
		end = anchor.End + i
	}
	highlights := [][2]int{}
	for i, r := range s[start:end] {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			if r = ' '; len(quoted) == 0 || quoted[len(quoted)-1] == ' ' {
				continue
			}
		}
		if slices.ContainsFunc(matches, func(m phraseMatch) bool { return m.Start <= start+i && start+i < m.End }) {
			if len(highlights) == 0 || highlights[len(highlights)-1][1] < len(quoted) {
				highlights = append(highlights, [2]int{len(quoted)})
			}
			highlights[len(highlights)-1][1] = len(quoted) + 1
		}
		quoted = append(quoted, r)
	}
	if end < len(s) {
		quoted = append(quoted, '…')
	}
	return Snippet{strings.TrimRight(string(quoted), " "), highlights}
}
