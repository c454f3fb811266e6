package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"longform/internal/text"
)

// writeWords lists SCOWL's American and British words up to size 70, and its
// common names. Abbreviations are left out: they are the question, not the answer.
func writeWords(path, scowl string, sphinx *sphinxModel) error {
	// A word that the language model lacks, or finds rarer, gets the Zipf value of its SCOWL size.
	zipfOfSize := map[int]float64{10: 3.6, 20: 3.0, 35: 2.2, 40: 2.0, 50: 1.7, 55: 1.5, 60: 1.3, 70: 0.8}
	zipf := map[string]float64{}
	for size, value := range zipfOfSize {
		lists := []string{"english-words", "american-words", "british-words"}
		if size <= 50 {
			lists = append(lists, "english-upper", "american-upper", "english-proper-names")
		}
		for _, list := range lists {
			content, err := os.ReadFile(filepath.Join(scowl, fmt.Sprintf("%s.%d", list, size)))
			if err != nil && (list == "english-words" || !errors.Is(err, fs.ErrNotExist)) {
				return err
			}
			for word := range strings.FieldsSeq(string(content)) {
				if lower := text.Lower(word); isPlainWord(word) {
					zipf[lower] = max(zipf[lower], value)
				}
			}
		}
	}
	for i, word := range sphinx.words {
		if listed, known := zipf[word]; known {
			zipf[word] = max(listed, sphinx.log10(i)+9)
		}
	}
	out := []byte("# Generated from SCOWL and the PocketSphinx English model; see NOTICE.\n")
	for _, word := range slices.Sorted(maps.Keys(zipf)) {
		out = fmt.Appendf(out, "%s\t%d\n", word, int(math.Round(10*zipf[word])))
	}
	return os.WriteFile(path, out, 0o644)
}

// isPlainWord is false for possessives, acronyms and single letters other than "a" and "I".
func isPlainWord(word string) bool {
	for i, r := range word {
		if !unicode.IsLetter(r) || i > 0 && unicode.IsUpper(r) {
			return false
		}
	}
	return len(word) > 1 || word == "a" || word == "I"
}
