package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/internal/lookup"
)

func (p *program) candidatesCommand() *cobra.Command {
	cmd := command("candidates CONTRACTION", "List the words that a contraction could stand for", func(ctx context.Context, cmd *cobra.Command, args []string) error {
		return foundIn(showList(ctx, p, request{route: "GET /candidates", query: queryOf(cmd, "q", args[0])}, "WORD TFIDF LETTERS VOWELS-DROPPED FORMS",
			func(t *table, c lookup.Candidate) {
				t.row(c.Word, fmt.Sprintf("%.4f", c.TFIDF), percent(c.LetterRatio), c.VowelsDropped, strings.Join(c.Forms, " "))
			}))
	})
	cmd.Example = "  longform candidates bkgd\n  longform candidates adj --document patent.txt --rank tfidf"
	parameters(cmd, func(flags *pflag.FlagSet) {
		flags.String("document", "", "favour the words of this indexed `file` or document")
		flags.String("rank", "", "tfidf orders by weight in the document alone")
		flags.Bool("group", true, "list the forms of one root together")
	})
	cmd.PreRunE = p.resolveDocumentFlag
	windowFlags(cmd, 10)
	complete(cmd, "rank", choices("likelihood", "tfidf"))
	return cmd
}
