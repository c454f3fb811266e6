package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/index"
)

func (p *program) searchCommand() *cobra.Command {
	cmd := command("search WORDS...", "Search the text of the documents", func(ctx context.Context, cmd *cobra.Command, args []string) error {
		return foundIn(showList(ctx, p, request{route: "GET /search", query: queryOf(cmd, "q", strings.Join(args, " "))}, "", describeHit))
	})
	cmd.Example = `  longform search RCU grace` + "\n" + `  longform search '"grace period"' C++`
	parameters(cmd, func(flags *pflag.FlagSet) { flags.String("domain", "", "only documents with this domain") })
	windowFlags(cmd, 10)
	return cmd
}

// describeHit puts asterisks around the matches.
func describeHit(t *table, hit index.Hit) {
	snippet := []rune(hit.Snippet.Snippet)
	for _, span := range slices.Backward(hit.Highlights) {
		snippet = slices.Insert(slices.Insert(snippet, span[1], '*'), span[0], '*')
	}
	t.row(hit.Document)
	t.row("  " + string(snippet))
}
