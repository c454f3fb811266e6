package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"longform/internal/lookup"
)

func (p *program) statsCommand() *cobra.Command {
	cmd := command("stats", "Measure the dictionaries' contractions, and list the words worth abbreviating", func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		return errorOf(show(ctx, p, request{route: "GET /stats", query: p.scopeQuery(cmd)}, describeStats))
	})
	cmd.Example = "  longform stats --dictionary team --limit 50"
	p.scopeFlags(cmd)
	windowFlags(cmd, 10)
	return cmd
}

func describeStats(t *table, s lookup.Stats) {
	t.row(fmt.Sprintf("Of %s entries, %s shorten one word.", number(s.Entries), total(s.Contractions)))
	if s.Contractions.Total > 0 {
		t.row(fmt.Sprintf("They keep %s of its letters, drop %s of its vowels, and fit a median of %s words.", percent(s.LetterRatio), percent(s.VowelsDropped), number(s.MedianCandidates)))
		t.row("  CONTRACTION", "WORD", "CANDIDATES", "LETTERS", "VOWELS-DROPPED")
	}
	for _, m := range s.Contractions.Results {
		t.row("  "+m.Abbreviation, m.Definition, number(m.Candidates), percent(m.LetterRatio), fmt.Sprint(m.VowelsDropped, " of ", m.Vowels))
	}
	t.row()
	t.row("Senses too close to call by TF-IDF: " + total(s.TooClose) + wordIf(s.Incomplete, ", among the first 5,000"))
	for _, tie := range s.TooClose.Results {
		t.row("  "+tie.Abbreviation, fmt.Sprintf("%s %.4f", tie.Senses[0], tie.Weights[0]), fmt.Sprintf("%s %.4f", tie.Senses[1], tie.Weights[1]), tie.Document)
	}
	t.row()
	t.row("Words of the documents worth abbreviating: " + total(s.Worth))
	for _, w := range s.Worth.Results {
		t.row("  "+w.Word, number(w.Uses)+" uses")
	}
}
