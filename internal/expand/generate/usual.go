package main

// Writers define the abbreviations that are rare or unusual, so hidden definitions
// alone would teach that a starter's sense is seldom right. Nobody defines CPU.

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"longform/dictionary"
	"longform/internal/text"
)

//go:embed usual.tsv
var usualMeanings string

// mostDocuments is how many documents are asked about one abbreviation.
const mostDocuments = 5

// neverDefined asks about the labelled abbreviations in the documents that do not define them.
// Every other question has only its sentence to go on.
func neverDefined(collection string, documents []document) (questions []question) {
	for line := range strings.Lines(usualMeanings) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		use, asked := regexp.MustCompile(`\s(`+cells[1]+`)[\s,.]`), 0
		for _, d := range documents {
			if cells[0] != collection || asked == mostDocuments || !strings.Contains(d.text, cells[1]) || slices.ContainsFunc(d.pairs, func(p [2]string) bool { return p[0] == cells[1] }) {
				continue
			}
			if at := use.FindStringSubmatchIndex(d.text); at != nil {
				q := question{dictionary.Use{Opening: d.text[:at[2]], Abbreviation: cells[1], Closing: d.text[at[3]:]}, cells[2]}
				if asked++; len(questions)%2 == 0 {
					q.Use = dictionary.UseAt(d.text, text.Span{Start: at[2], End: at[3]})
				}
				questions = append(questions, q)
			}
		}
	}
	return questions
}
