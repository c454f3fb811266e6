package main

import (
	"math"
	"os"
	"slices"
	"strings"

	"longform/internal/contraction"
)

// slightest, by order, keeps the table under 15 MB. A rare bigram of two telling words is worth more than a trigram of small ones.
var slightest = [...]float64{2: 5e-9, 3: 6e-8}

// writeNgrams keeps every word, so that names are known, but only the longer n-grams of listed words that matter.
// An n-gram matters by how often it comes up, and how far it is from what backing off would give.
func writeNgrams(path string, sphinx *sphinxModel) error {
	listed := map[string]bool{"<s>": true, "</s>": true}
	for _, word := range sphinx.words {
		stem, _, _ := strings.Cut(word, "'")
		listed[word] = listed[word] || contraction.IsWord(stem) || strings.HasSuffix(word, "n't")
	}
	logs, byOrder := map[contraction.Gram]float64{}, [3][][3]contraction.Gram{}
	sphinx.each(func(log, backOff float64, words ...string) {
		if len(words) == 1 || !slices.ContainsFunc(words, func(word string) bool { return !listed[word] }) {
			var grams [3]contraction.Gram
			for i, word := range words {
				grams[i] = contraction.GramOf(word)
			}
			gram := join(grams[:len(words)])
			logs[gram], logs[gram.BackOff()], byOrder[len(words)-1] = log, backOff, append(byOrder[len(words)-1], grams)
		}
	})
	var rows []contraction.Row
	needed := map[contraction.Gram]bool{} // a trigram is sought only if both of its bigrams are there
	for order := 3; order > 0; order-- {
		for _, all := range byOrder[order-1] {
			grams := all[:order]
			gram, often := join(grams), 0.0
			for n := range order {
				often += logs[join(grams[:n+1])]
			}
			if order > 1 && !needed[gram] && math.Exp(often)*math.Abs(logs[gram]-logs[join(grams[:order-1]).BackOff()]-logs[join(grams[1:])]) < slightest[order] {
				continue
			} else if order == 3 {
				needed[join(grams[:2])], needed[join(grams[1:])] = true, true
			}
			if rows = append(rows, contraction.Row{Gram: gram, Log: logs[gram]}); math.Abs(logs[gram.BackOff()]) > 0.05 && (order == 1 || needed[gram]) {
				rows = append(rows, contraction.Row{Gram: gram.BackOff(), Log: logs[gram.BackOff()]})
			}
		}
	}
	return os.WriteFile(path, contraction.PackNgrams(rows), 0o644)
}

func join(words []contraction.Gram) contraction.Gram {
	gram := words[0]
	for _, word := range words[1:] {
		gram = gram.Then(word)
	}
	return gram
}
