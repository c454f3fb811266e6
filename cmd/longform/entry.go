package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/dictionary"
)

func (p *program) entryCommand() *cobra.Command {
	add := command("add ABBREVIATION DEFINITION", "Add a sense", func(ctx context.Context, cmd *cobra.Command, args []string) error {
		return errorOf(show(ctx, p, request{route: "POST /entries", body: newEntryBody(cmd, args)}, describeEntry))
	})
	add.Example = `  longform entry add LGTM "looks good to me" --dictionary team --domain chat`
	p.newEntryFlags(add)

	edit := commandOnID("edit ID", "Change the fields that the flags give", func(ctx context.Context, cmd *cobra.Command, id int64) error {
		return errorOf(show(ctx, p, request{route: routeWithID("PATCH /entries/%d", id), body: entryBody(cmd)}, describeEntry))
	})
	editFlags(edit)

	remove := commandOnID("delete ID", "Delete an entry", func(ctx context.Context, _ *cobra.Command, id int64) error {
		return p.send(ctx, request{route: routeWithID("DELETE /entries/%d", id)}, nil)
	})

	showOne := commandOnID("show ID", "Print an entry", func(ctx context.Context, _ *cobra.Command, id int64) error {
		return errorOf(show(ctx, p, request{route: routeWithID("GET /entries/%d", id)}, describeEntry))
	})

	history := commandOnID("history ID", "List who changed an entry, newest first", func(ctx context.Context, cmd *cobra.Command, id int64) error {
		return errorOf(showList(ctx, p, request{route: routeWithID("GET /entries/%d/history", id), query: queryOf(cmd)}, "WHEN BY ACTION ENTRY",
			func(t *table, r dictionary.Revision) {
				state := "(removed)"
				if r.Entry != nil {
					state = r.Entry.Abbreviation + ": " + r.Entry.Definition
				}
				t.row(when(r.At.Time), r.Author, r.Action, state)
				t.changes(3, r.Changes)
			}))
	})
	windowFlags(history, 100)

	documents := commandOnID("documents ID", "List the documents where a sense weighs most", func(ctx context.Context, cmd *cobra.Command, id int64) error {
		return foundIn(showList(ctx, p, request{route: routeWithID("GET /entries/%d/documents", id), query: queryOf(cmd)}, "", describeHit))
	})
	windowFlags(documents, 5)
	return family("entry", "Add, edit and delete entries; lookup prints their ids", add, edit, remove, showOne, history, documents)
}

func detailFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArray("domain", nil, "a subject area; repeat it for several")
	flags.String("language", "", "a language tag, such as en")
	flags.String("notes", "", "anything more that a reader should know")
	flags.String("source", "", "where the entry comes from")
	flags.String("warning", "", "why this shorthand is easy to misread")
	flags.Float64("popularity", 0, "higher ranks first")
}

func (p *program) newEntryFlags(cmd *cobra.Command) {
	detailFlags(cmd)
	cmd.Flags().StringP("dictionary", "d", dictionary.DefaultName, "the dictionary's `name`")
	complete(cmd, "dictionary", p.completeDictionary)
}

func editFlags(cmd *cobra.Command) {
	detailFlags(cmd)
	cmd.Flags().String("abbreviation", "", "the new abbreviation")
	cmd.Flags().String("definition", "", "the new definition")
}

// entryBody has a field for each of the command's own flags that was given.
func entryBody(cmd *cobra.Command) map[string]any {
	body := map[string]any{}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		switch list, repeated := flag.Value.(pflag.SliceValue); {
		case !flag.Changed:
		case repeated:
			body[flag.Name+"s"] = list.GetSlice()
		case flag.Value.Type() == "string":
			body[flag.Name] = flag.Value.String()
		default:
			body[flag.Name] = json.Number(flag.Value.String())
		}
	})
	return body
}

func newEntryBody(cmd *cobra.Command, args []string) map[string]any {
	body := entryBody(cmd)
	body["abbreviation"], body["definition"] = args[0], args[1]
	return body
}

func describeEntry(t *table, e dictionary.Entry) {
	t.row(fmt.Sprint("#", e.ID), e.Abbreviation+": "+e.Definition)
	details := [][2]string{
		{"dictionary", e.Dictionary}, {"domains", strings.Join(e.Domains, ", ")}, {"language", e.Language}, {"notes", e.Notes},
		{"source", e.Source}, {"warning", e.Warning}, {"popularity", wordIf(e.Popularity != 0, fmt.Sprint(e.Popularity))},
	}
	for _, name := range slices.Sorted(maps.Keys(e.Extra)) {
		details = append(details, [2]string{name, e.Extra[name]})
	}
	for _, detail := range details {
		if detail[1] != "" {
			t.row(detail[0], detail[1])
		}
	}
}
