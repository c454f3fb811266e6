package main

import (
	"context"

	"github.com/spf13/cobra"

	"longform/internal/check"
)

func (p *program) undefinedCommand() *cobra.Command {
	cmd := command("undefined", "List the abbreviations that the documents use and nothing defines", func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		return errorOf(showList(ctx, p, request{route: "GET /undefined", query: queryOf(cmd)}, "ABBREVIATION DOCUMENTS USES PERHAPS",
			func(t *table, u check.Undefined) { t.row(u.Abbreviation, number(u.Documents), number(u.Uses), u.Guess) }))
	})
	windowFlags(cmd, 100)
	return cmd
}
