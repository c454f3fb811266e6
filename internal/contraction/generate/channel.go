package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"

	"longform/dictionary/format"
	"longform/internal/contraction"
	"longform/internal/text"
)

// The sentences were shortened lightly, to stay readable; contractions in labels
// and notes are terser. This weight gives the few starter entries a like share.
const starterWeight = 8

// writeChannel learns from each distinct pair once, so that "th" does not outweigh all long words.
func writeChannel(path, sentences, starter string) error {
	var pairs []contraction.Pair
	seen := map[contraction.Pair]bool{}
	add := func(short, word string, weight float64) {
		p := contraction.Pair{Short: strings.ToLower(strings.NewReplacer(".", "", "'", "").Replace(short)), Word: strings.ToLower(word), Weight: weight}
		if !seen[p] && p.Short != "" && p.Short != p.Word && isPlainWord(p.Word) && text.HasSubsequence(p.Word, p.Short) {
			seen[p], pairs = true, append(pairs, p)
		}
	}
	content, err := os.ReadFile(sentences)
	if err != nil {
		return err
	}
	for line := range bytes.Lines(content) {
		var sentence struct{ Text, Expanded string }
		if err := json.Unmarshal(line, &sentence); err != nil {
			return err
		}
		shorts, words := strings.Fields(sentence.Text), strings.Fields(sentence.Expanded)
		for i := range min(len(shorts), len(words)) {
			add(shorts[i], words[i], 1)
		}
	}
	if content, err = os.ReadFile(starter); err != nil {
		return err
	}
	if _, err := format.Read(starter, content, format.Options{}, func(row format.Row) error {
		add(row.Abbreviation, row.Definition, starterWeight)
		return nil
	}); err != nil {
		return err
	}
	encoded, err := json.Marshal(contraction.Learn(pairs))
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(bytes.ReplaceAll(encoded, []byte("]],"), []byte("]],\n")), '\n'), 0o644)
}
