package contraction

import (
	"math"
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// commonZipf is ten times the Zipf value from which a word is common: once in a million words.
const commonZipf, commonFrequency = "30", 1e-6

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
func IsWord(word string) bool { return Frequency(strings.ToLower(word)) > 0 }

// Frequency returns a lower-case word's share of running English text, or 0 if it is not listed.
func Frequency(word string) float64 {
	if start := lineFrom(word); start < len(wordList) {
		if listed, frequency := readLine(wordList[start:]); listed == word {
			return frequency
		}
	}
	return 0
}

// lineFrom returns where the first line starts whose word does not sort before this one.
func lineFrom(word string) int {
	first := strings.IndexByte(wordList, '\n') + 1 // after the comment
	return first + sort.Search(len(wordList)-first, func(i int) bool {
		line := wordList[strings.LastIndexByte(wordList[:first+i], '\n')+1:]
		return line[:strings.IndexByte(line, '\t')] >= word
	})
}

var frequencies = func() (byTenths [100]float64) {
	for tenths := range byTenths {
		byTenths[tenths] = math.Pow(10, float64(tenths)/10-9)
	}
	return byTenths
}()

// readLine reads the first line of a part of the word list.
func readLine(lines string) (word string, frequency float64) {
	word, rest, _ := strings.Cut(lines, "\t")
	tenths := int(rest[0] - '0')
	if rest[1] != '\n' {
		tenths = 10*tenths + int(rest[1]-'0')
	}
	return word, frequencies[tenths]
}

// HasOwnHyphen reports whether a hyphen that ended a line between two texts is
// the word's own, as in Epstein-Barr, T-cell or real-time, and did not only break it.
func HasOwnHyphen(start, rest string) bool {
	first := start[len(strings.TrimRightFunc(start, unicode.IsLetter)):]
	second := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
	initial, _ := utf8.DecodeRuneInString(second)
	return len(first) <= 1 || !unicode.IsLower(initial) || IsWord(first) && IsWord(second) && !IsWord(first+second)
}
