package main

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/handlers"
	"longform/index"
)

func (p *program) minedCommand() *cobra.Command {
	list := command("list", "List the senses that documents define, the commonest first", func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		return errorOf(showList(ctx, p, request{route: "GET /mined", query: queryOf(cmd)}, "ID DOCUMENTS ABBREVIATION DEFINITION",
			func(t *table, s index.MinedSense) { t.row(s.ID, s.Documents, s.Abbreviation, s.Definition) }))
	})
	windowFlags(list, 50)

	showOne := commandOnID("show ID", "Print the sentences that define a mined sense", func(ctx context.Context, _ *cobra.Command, id int64) error {
		return errorOf(show(ctx, p, request{route: routeWithID("GET /mined/%d", id)}, func(t *table, s handlers.MinedDetail) {
			t.row(s.Abbreviation + ": " + s.Definition)
			for _, e := range s.Evidence {
				t.row(e.Document)
				t.row("  " + e.Sentence)
			}
		}))
	})

	promote := commandOnID("promote ID", "Copy a mined sense into a dictionary", func(ctx context.Context, cmd *cobra.Command, id int64) error {
		return errorOf(show(ctx, p, request{route: routeWithID("POST /mined/%d/promote", id), query: queryOf(cmd)}, describeEntry))
	})
	parameters(promote, func(flags *pflag.FlagSet) { flags.StringP("dictionary", "d", "", "the dictionary's `name`") })
	complete(promote, "dictionary", p.completeDictionary)

	reject := commandOnID("reject ID", "Keep a mined sense out for good", func(ctx context.Context, _ *cobra.Command, id int64) error {
		return p.send(ctx, request{route: routeWithID("POST /mined/%d/reject", id)}, nil)
	})
	return family("mined", "List, promote and reject the pairs found in documents", list, showOne, promote, reject)
}
