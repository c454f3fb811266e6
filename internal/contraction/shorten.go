package contraction

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// shortenBeam is how many starts of a short form are carried from one letter to the next.
const shortenBeam = 400

// Shorten returns the likeliest ways to cut a lower-case word, keeping its first letter: a few for each length from a third to three quarters.
func Shorten(word string, ofEachLength int) []string {
	type start struct {
		short string
		gap   int
	}
	starts, rates := map[start]float64{{}: 1}, builtInChannel().appendRates(nil, word)
	for i, r := range word {
		next := map[start]float64{}
		for s, p := range starts {
			keep := float64(rates[i][s.gap])
			if next[start{s.short + string(r), noGap}] += p * keep; i > 0 {
				next[start{s.short, widen(s.gap, word[i])}] += p * (1 - keep)
			}
		}
		if starts = next; len(next) > shortenBeam {
			lowest := slices.Sorted(maps.Values(next))[len(next)-shortenBeam]
			maps.DeleteFunc(starts, func(_ start, p float64) bool { return p < lowest })
		}
	}
	likelihood, letters := map[string]float64{}, len([]rune(word))
	for s := range starts {
		if n := len([]rune(s.short)); n > 1 && 3*n >= letters && 4*n <= 3*letters && !IsCommonWord(s.short) {
			likelihood[s.short] = Likelihood(s.short, word)
		}
	}
	shorts := slices.SortedFunc(maps.Keys(likelihood), func(a, b string) int { return cmp.Or(cmp.Compare(likelihood[b], likelihood[a]), strings.Compare(a, b)) })
	taken := map[int]int{}
	return slices.DeleteFunc(shorts, func(short string) bool {
		taken[len([]rune(short))]++
		return taken[len([]rune(short))] > ofEachLength
	})
}

// widen returns the gap after one more letter is dropped.
func widen(gap int, letter byte) int {
	if isVowel(letter) && gap != consonantGap {
		return vowelGap
	}
	return consonantGap
}
