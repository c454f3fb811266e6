package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/dictionary"
)

func (p *program) suggestCommand() *cobra.Command {
	const comment = "a word to the editor"
	suggest := func(ctx context.Context, r request) error {
		return errorOf(show(ctx, p, r, func(t *table, s dictionary.Suggestion) {
			t.row(fmt.Sprintf("Suggestion %d for %s is waiting for an editor.", s.ID, s.Dictionary))
		}))
	}

	entry := command("entry ABBREVIATION DEFINITION", "Suggest a sense", func(ctx context.Context, cmd *cobra.Command, args []string) error {
		return suggest(ctx, request{route: "POST /suggestions", body: newEntryBody(cmd, args)})
	})
	p.newEntryFlags(entry)
	entry.Flags().String("comment", "", comment)

	correction := commandOnID("correction ID", "Suggest a change to an entry", func(ctx context.Context, cmd *cobra.Command, id int64) error {
		return suggest(ctx, request{route: routeWithID("POST /entries/%d/corrections", id), body: entryBody(cmd)})
	})
	editFlags(correction)
	correction.Flags().String("comment", "", comment)

	file := command("file FILE", "Suggest a whole dictionary file", func(ctx context.Context, cmd *cobra.Command, args []string) error {
		content, err := p.readInput(ctx, args[0])
		if err != nil {
			return err
		}
		return suggest(ctx, request{"POST /suggestions/files", queryOf(cmd, "filename", filepath.Base(args[0])), content})
	})
	parameters(file, func(flags *pflag.FlagSet) {
		flags.StringP("dictionary", "d", "", "the dictionary's `name`; by default the file's")
		flags.String("comment", "", comment)
	})
	return family("suggest", "Offer an entry, a correction or a file for review", entry, correction, file)
}
