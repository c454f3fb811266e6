// Package contraction knows English words and how people shorten them.
package contraction

// The channel model gives P(short | word). A writer goes through the word and
// keeps or drops each letter, at a rate that depends on the letter, its place,
// whether it doubles the one before, and what has been dropped since the last
// letter kept. The probability is the sum over the ways to reach the short form.

import (
	_ "embed"
	"encoding/json"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// Where a letter stands.
const (
	first = iota
	inner
	doubled // inner or last, and the same as the letter before
	last
	places
)

// What has been dropped since the last letter kept. A dropped consonant tends to
// start a long gap, as in "dept" and "approx"; a dropped vowel does not.
const (
	noGap = iota
	vowelGap
	consonantGap
	gaps
)

const (
	letters = 27 // a to z, and any other
	// maxShort is the longest short form, in bytes.
	maxShort = 40
)

// Channel holds the rate at which a letter is kept.
type Channel [letters][places][gaps]float32

//go:embed channel.json
var channelJSON []byte

var builtInChannel = sync.OnceValue(func() *Channel {
	c := new(Channel)
	if err := json.Unmarshal(channelJSON, c); err != nil {
		panic(err) // the file is embedded, and a test reads it
	}
	return c
})

// Probability returns P(short | word), for lower-case strings.
func (c *Channel) Probability(short, word string) float32 {
	var room [24][gaps]float32
	return probability(short, word, c.appendRates(room[:0], word))
}

func (c *Channel) appendRates(to [][gaps]float32, word string) [][gaps]float32 {
	for i := range len(word) {
		to = append(to, c[letterNumber(word[i])][placeOf(word, i)])
	}
	return to
}

// probability is P(short | word), given the rates at which each of word's letters is kept.
func probability(short, word string, rates [][gaps]float32) float32 {
	if len(short) > maxShort || len(short) > len(word) {
		return 0
	}
	// latest[j] is the last place at which short[j] can be written and the rest still fit.
	var latest [maxShort + 1]int32
	latest[len(short)] = int32(len(word))
	for i, j := len(word)-1, len(short)-1; j >= 0; i-- {
		if i < 0 {
			return 0
		} else if word[i] == short[j] {
			latest[j] = int32(i)
			j--
		}
	}
	// ways[j][gap] is the probability of having written short[:j] so far.
	var ways [maxShort + 1][gaps]float32
	ways[0][noGap] = 1
	lowest, reached := 0, 0
	for i := range len(word) {
		letter := word[i]
		keep := &rates[i]
		vowel := float32(vowelBit(letter)) // a factor, since a branch here is often mispredicted
		if int(latest[lowest]) < i {
			lowest++
		}
		for j := reached; j >= lowest; j-- {
			w := &ways[j]
			kept0, kept1, kept2 := w[noGap]*keep[noGap], w[vowelGap]*keep[vowelGap], w[consonantGap]*keep[consonantGap]
			if j < len(short) && short[j] == letter {
				ways[j+1][noGap] = kept0 + kept1 + kept2
				reached = max(reached, j+1)
			}
			narrow, wide := w[noGap]-kept0+w[vowelGap]-kept1, w[consonantGap]-kept2
			w[noGap], w[vowelGap], w[consonantGap] = 0, narrow*vowel, wide+narrow*(1-vowel)
		}
	}
	end := &ways[len(short)]
	return end[noGap] + end[vowelGap] + end[consonantGap]
}

func letterNumber(c byte) int { return int(min(c-'a', letters-1)) }

func placeOf(word string, i int) int {
	switch {
	case i == 0:
		return first
	case word[i] == word[i-1]:
		return doubled
	case i == len(word)-1:
		return last
	}
	return inner
}

func vowelBit(c byte) uint32 { return (1 | 1<<4 | 1<<8 | 1<<14 | 1<<20) >> (c - 'a') & 1 }

func isVowel(c byte) bool { return vowelBit(c) == 1 }

// VowelsDropped counts the vowels of word that short lacks.
func VowelsDropped(short, word string) int {
	count := func(s string) (n int) {
		for _, r := range norm.NFD.String(s) {
			if strings.ContainsRune("aeiou", r) {
				n++
			}
		}
		return n
	}
	return count(word) - count(short)
}
