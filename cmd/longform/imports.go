package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/dictionary"
)

func (p *program) importsCommand() *cobra.Command {
	list := command("list", "List past imports, newest first", func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		return errorOf(showList(ctx, p, request{route: "GET /imports", query: queryOf(cmd)}, "ID WHEN BY FILE DICTIONARY ADDED UPDATED REMOVED REJECTED STATE",
			func(t *table, i dictionary.PastImport) {
				t.row(i.ID, when(i.At.Time), i.Author, i.Filename, i.Dictionary, i.Added, i.Updated, i.Removed, i.Rejected, wordIf(i.Undone, "undone"))
			}))
	})
	windowFlags(list, 20)

	undo := commandOnID("undo ID", "Take an import back", func(ctx context.Context, cmd *cobra.Command, id int64) error {
		return errorOf(show(ctx, p, request{route: routeWithID("POST /imports/%d/undo", id), query: queryOf(cmd)}, func(t *table, u dictionary.Undone) {
			for _, entry := range u.Kept {
				t.row("kept the later change to", entry.Abbreviation, entry.Definition, fmt.Sprint("#", entry.ID))
			}
			t.row(fmt.Sprintf("%s removed, %s restored", number(u.Removed), number(u.Restored)))
		}))
	})
	undo.Long = "Take an import back. If entries have changed since, nothing is undone until --edits says what to do with them."
	parameters(undo, func(flags *pflag.FlagSet) {
		flags.String("edits", "", "keep or discard the edits made since the import")
	})
	complete(undo, "edits", choices("keep", "discard"))

	rejected := commandOnID("rejected ID", "Print an import's rejected rows as CSV", func(ctx context.Context, _ *cobra.Command, id int64) error {
		return p.send(ctx, request{route: routeWithID("GET /imports/%d/rejected", id)}, copyTo(p.stdout))
	})
	return family("imports", "List and undo imports", list, undo, rejected)
}
