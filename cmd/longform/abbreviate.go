package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"longform/internal/lookup"
)

func (p *program) abbreviateCommand() *cobra.Command {
	cmd := command("abbreviate WORD", "Propose contractions for a word, the least ambiguous first", func(ctx context.Context, cmd *cobra.Command, args []string) error {
		query := p.scopeQuery(cmd)
		query.Set("q", args[0])
		return foundIn(showList(ctx, p, request{route: "GET /abbreviate", query: query}, "SHORT LETTERS OTHER-WORDS SUCH-AS", func(t *table, c lookup.Contraction) {
			t.row(c.Short, percent(c.LetterRatio), number(c.AlsoCount), strings.Join(c.Also, ", "),
				wordIf(c.Dictionary != "", "listed in "+c.Dictionary)+wordIf(c.Taken != "", fmt.Sprintf("taken for %q", c.Taken)))
		}))
	})
	cmd.Example = "  longform abbreviate background"
	p.scopeFlags(cmd)
	windowFlags(cmd, 20)
	return cmd
}
