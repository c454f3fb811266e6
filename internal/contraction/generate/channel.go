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
func writeChannel(path string, habits *contraction.Habits, starter string) error {
	var pairs []contraction.Pair
	seen := map[contraction.Pair]bool{}
	add := func(short, word string, weight float64) {
		p := contraction.Pair{Short: strings.ToLower(strings.NewReplacer(".", "", "'", "").Replace(short)), Word: strings.ToLower(word), Weight: weight}
		if !seen[p] && p.Short != "" && p.Short != p.Word && isPlainWord(p.Word) && text.HasSubsequence(p.Word, p.Short) {
			seen[p], pairs = true, append(pairs, p)
		}
	}
	for _, p := range habits.Pairs() {
		add(p.Short, p.Word, 1)
	}
	content, err := os.ReadFile(starter)
	if err != nil {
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
