package contraction

import (
	"strings"
	"sync"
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
