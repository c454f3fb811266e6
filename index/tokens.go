package index

// Search needs more of a text than TF-IDF does. Its tokens are text.Words with
// stop words kept, and with the symbols that make a name of a single letter:
// C++, C#, I/O and R&D. A token is indexed under one key, or under several in a
// row where people search for its parts: snake_case, and Chinese or Japanese.

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"longform/internal/text"
)

// maxKeyBytes cuts the keys of very long words, such as encoded images.
const maxKeyBytes = 100

func tokens(s string) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		done := 0
		for word := range text.Words(s) {
			if word.Start < done {
				continue
			}
			if word.End-word.Start == 1 && isASCIILetter(s[word.Start]) {
				word.End += symbolSuffix(s[word.End:])
			}
			if done = word.End; !yield(word) {
				return
			}
		}
	}
}

// symbolSuffix is how much of what follows a single letter belongs to it.
func symbolSuffix(rest string) int {
	endsAt := func(i int) bool {
		r, _ := utf8.DecodeRuneInString(rest[i:])
		return !text.IsWordRune(r)
	}
	switch {
	case rest == "":
		return 0
	case strings.HasPrefix(rest, "++"):
		return 2
	case rest[0] == '#' && endsAt(1):
		return 1
	case (rest[0] == '/' || rest[0] == '&') && len(rest) > 1 && isASCIILetter(rest[1]) && endsAt(2) &&
		!strings.HasPrefix(rest[2:], "++") && !strings.HasPrefix(rest[2:], "#"): // C/C++ is two names
		return 2
	}
	return 0
}

func isASCIILetter(c byte) bool { return c|0x20-'a' < 26 }

// A key is one searchable part of a text.
type key struct {
	text.Span
	folded string
	// capitals is set for IT or WHO, which would otherwise drown in "it" and "who".
	capitals string
}

// appendKeys appends the keys of a token, with spans counted from its start.
func appendKeys(to []key, token string) []key {
	add := func(start, end int) {
		if part := token[start:end]; part != "" {
			k := key{Span: text.Span{Start: start, End: end}, folded: text.Fold(part)}
			if len(part) > 1 && part != k.folded && text.IsStopWord(k.folded) && part == strings.ToUpper(part) {
				k.capitals = strings.ToUpper(k.folded)
			}
			k.folded = k.folded[:min(len(k.folded), maxKeyBytes)]
			to = append(to, k)
		}
	}
	start := 0
	for i, r := range token {
		if r == '_' || r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			add(start, i)
			if start = i + utf8.RuneLen(r); r != '_' {
				add(i, start)
			}
		}
	}
	add(start, len(token))
	return to
}

// keys yields the keys of a text, in order.
func keys(s string) iter.Seq[key] {
	return func(yield func(key) bool) {
		var parts []key
		for token := range tokens(s) {
			parts = appendKeys(parts[:0], s[token.Start:token.End])
			for _, k := range parts {
				k.Start, k.End = k.Start+token.Start, k.End+token.Start
				if !yield(k) {
					return
				}
			}
		}
	}
}
