package contraction

import (
	"strings"
	"sync"
)

// A word that no list has is judged by its letters: "kerfuffle" could be a word, and "bkgd" could not.

const wordEdge = letters // stands before and after every word

// letterTrigrams is P(letter | the two before it) among the listed words, smoothed with P(letter | the one before).
var letterTrigrams = sync.OnceValue(func() *[letters + 1][letters + 1][letters + 1]float32 {
	counts := new([letters + 1][letters + 1][letters + 1]float32)
	var pairs [letters + 1][letters + 1]float32
	for line := range strings.Lines(wordList) {
		word, _, _ := strings.Cut(line, "\t")
		eachLetter(word, func(a, b, c int) { counts[a][b][c]++; pairs[b][c]++ })
	}
	smooth := func(row *[letters + 1]float32, prior func(int) float32) {
		const sightings = 10
		var total float32
		for _, count := range row {
			total += count
		}
		for c := range row {
			row[c] = (row[c] + sightings*prior(c)) / (total + sightings)
		}
	}
	for b := range pairs {
		smooth(&pairs[b], func(int) float32 { return 1.0 / (letters + 1) })
		for a := range counts {
			smooth(&counts[a][b], func(c int) float32 { return pairs[b][c] })
		}
	}
	return counts
})

func eachLetter(word string, visit func(a, b, c int)) {
	a, b := wordEdge, wordEdge
	for _, r := range word {
		c := letterNumber(byte(min(r, 0xff)))
		visit(a, b, c)
		a, b = b, c
	}
	visit(a, b, wordEdge)
}

// asNewWord is the probability that a word which no list has is spelled so.
func asNewWord(spelling string) float64 {
	table, p := letterTrigrams(), 1.0
	eachLetter(spelling, func(a, b, c int) { p *= float64(table[a][b][c]) })
	return p
}

// asLetters is the same for a string that need not be pronounced, such as btrfs.
func asLetters(spelling string) float64 {
	p := 0.15 // about so many have any one length
	for range spelling {
		p /= 22
	}
	return p
}

// HasVowel reports whether a lower-case word has a vowel, a y, or a letter from outside ASCII.
func HasVowel(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return r > 'z' || r == 'y' || isVowel(byte(r)) })
}

// lacksFirstVowel is true for "xampl" and "nclud", which start as no word does, but as many would after a vowel.
func lacksFirstVowel(spelling string) bool {
	table, a, b := letterTrigrams(), letterNumber(spelling[0]), letterNumber(spelling[1])
	var after float32
	for _, vowel := range []byte("aeio") {
		v := letterNumber(vowel)
		after += table[wordEdge][wordEdge][v] * table[wordEdge][v][a] * table[v][a][b]
	}
	return after > table[wordEdge][wordEdge][a]*table[wordEdge][a][b]+1e-4
}
