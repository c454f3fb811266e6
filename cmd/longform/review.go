package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"longform/dictionary"
	"longform/handlers"
)

func (p *program) reviewCommand() *cobra.Command {
	list := command("list", "List the suggestions that are waiting", func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		return errorOf(showList(ctx, p, request{route: "GET /suggestions", query: queryOf(cmd)}, "ID KIND BY DICTIONARY SUGGESTION", describePending))
	})
	windowFlags(list, 100)

	file := commandOnID("import ID", "Preview a suggested file, or approve it with options", func(ctx context.Context, cmd *cobra.Command, id int64) error {
		return errorOf(show(ctx, p, request{route: routeWithID("POST /suggestions/%d/import", id), query: queryOf(cmd)},
			func(t *table, r dictionary.Report) { describeReport(t, fmt.Sprint("suggestion ", id), r) }))
	})
	file.Example = "  longform review import 7 --dry-run"
	p.importFlags(file)
	return family("review", "Approve or reject suggestions", list, p.decideCommand("approve", "Approve"), p.decideCommand("reject", "Reject"), file)
}

func (p *program) decideCommand(decision, verb string) *cobra.Command {
	return command(decision+" ID...", verb+" suggestions", func(ctx context.Context, _ *cobra.Command, args []string) error {
		verdict := handlers.Verdict{Decision: decision}
		for _, arg := range args {
			id, err := parseID(arg)
			if err != nil {
				return err
			}
			verdict.IDs = append(verdict.IDs, id)
		}
		decided, err := showList(ctx, p, request{route: "POST /suggestions/decisions", body: verdict}, "", func(t *table, d dictionary.Decision) {
			switch {
			case d.Error != "":
				t.row(d.ID, "failed: "+d.Error)
			case d.Import != nil:
				describeReport(t, fmt.Sprint("suggestion ", d.ID), *d.Import)
			case d.Entry != nil:
				t.row(d.ID, fmt.Sprintf("approved as entry #%d", d.Entry.ID))
			default:
				t.row(d.ID, map[string]string{"approve": "approved", "reject": "rejected"}[decision])
			}
		})
		if slices.ContainsFunc(decided.Results, func(d dictionary.Decision) bool { return d.Error != "" }) {
			return errUnmet
		}
		return err
	})
}

func describePending(t *table, s dictionary.Pending) {
	what := s.Filename
	if s.Proposed != nil {
		what = s.Proposed.Abbreviation + ": " + s.Proposed.Definition
	}
	t.row(s.ID, s.Kind, s.Author, s.Dictionary, what)
	t.changes(4, s.Changes)
	remarks := []string{wordIf(s.Comment != "", "comment: "+s.Comment), wordIf(s.Stale, "the entry has changed or gone since")}
	if s.Use != nil {
		remarks = append(remarks, "in: "+s.Use.Opening+s.Use.Abbreviation+s.Use.Closing)
	}
	for _, e := range s.Duplicates {
		remarks = append(remarks, fmt.Sprintf("duplicate of #%d in %s", e.ID, e.Dictionary))
	}
	for _, id := range s.Repeats {
		remarks = append(remarks, fmt.Sprint("repeated by suggestion ", id))
	}
	for _, e := range s.Conflicts {
		remarks = append(remarks, fmt.Sprintf("other sense in %s: %s", e.Dictionary, e.Definition))
	}
	for _, remark := range remarks {
		if remark != "" {
			t.row(append(blanks(4), remark)...)
		}
	}
}
