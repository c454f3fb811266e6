package contraction

import (
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// commonZipf is ten times the Zipf value from which a word is common: once in a million words.
const commonZipf = "30"

var commonWords = sync.OnceValue(func() map[string]bool {
	words := make(map[string]bool, 1<<14)
	for line := range strings.Lines(wordList) {
		if tab := len(line) - len("\t30\n"); tab > 0 && line[tab] == '\t' && line[tab+1:] >= commonZipf {
			words[line[:tab]] = true
		}
	}
	return words
})

// IsCommonWord reports whether an ASCII word, in any case, is common in English.
func IsCommonWord(word string) bool {
	var lower [24]byte
	if len(word) > len(lower) {
		return false
	}
	for i := range len(word) {
		lower[i] = word[i] | 0x20
	}
	return commonWords()[string(lower[:len(word)])]
}

// IsWord reports whether a word, in any case, is on the built-in list.
func IsWord(word string) bool {
	word = strings.ToLower(word)
	lineAt := func(i int) string { // the word of the line that holds byte i
		listed, _, _ := strings.Cut(wordList[strings.LastIndexByte(wordList[:i], '\n')+1:], "\t")
		return listed
	}
	i := sort.Search(len(wordList), func(i int) bool { return lineAt(i) >= word })
	return i < len(wordList) && lineAt(i) == word
}

// HasOwnHyphen reports whether a hyphen that ended a line between two texts is
// the word's own, as in Epstein-Barr, T-cell or real-time, and did not only break it.
func HasOwnHyphen(start, rest string) bool {
	first := start[len(strings.TrimRightFunc(start, unicode.IsLetter)):]
	second := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
	initial, _ := utf8.DecodeRuneInString(second)
	return len(first) <= 1 || !unicode.IsLower(initial) || IsWord(first) && IsWord(second) && !IsWord(first+second)
}
