package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"

	"longform/internal/contraction"
)

const habitsComment = "# Counted in sentences that people shortened; see NOTICE.\n"

func readHabits(sentences string) (*contraction.Habits, error) {
	content, err := os.ReadFile(sentences)
	if err != nil {
		return nil, err
	}
	habits := new(contraction.Habits)
	for line := range bytes.Lines(content) {
		var sentence struct{ Text, Expanded string }
		if err := json.Unmarshal(line, &sentence); err != nil {
			return nil, err
		}
		spellings, words := strings.Fields(sentence.Text), strings.Fields(sentence.Expanded)
		for i := range min(len(spellings), len(words)) {
			if isPlainWord(words[i]) {
				habits.Add(words[i], spellings[i], 1)
			}
		}
	}
	return habits, nil
}
