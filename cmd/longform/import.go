package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/dictionary"
	"longform/dictionary/format"
	"longform/internal/paging"
)

// shownRows is how many rows of each kind a report prints; --json has more.
const shownRows = 20

func (p *program) importCommand() *cobra.Command {
	var rejectedPath string
	cmd := command("import FILE...", "Import dictionaries, in any usual format", func(ctx context.Context, cmd *cobra.Command, paths []string) error {
		query := queryOf(cmd)
		if len(paths) > 1 && rejectedPath != "" {
			return errors.New("--rejected takes one file at a time")
		}
		replaced := map[string]bool{}
		for _, path := range paths {
			name := strings.ToLower(cmp.Or(query.Get("dictionary"), dictionary.NameAfter(path)))
			if replaced[name] {
				return fmt.Errorf("two files would each replace the dictionary %q: import them one at a time", name)
			}
			replaced[name] = query.Get("replace") == "true"
		}
		var failures error
		for _, path := range paths {
			if err := p.importFile(ctx, cmd, path, rejectedPath); err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", path, err))
			}
		}
		return failures
	})
	cmd.Long = `Import dictionaries: CSV, TSV, xlsx, JSON, JSON Lines, YAML, Markdown, plain lines,
LaTeX, bib2gls or dictd, or standard input for "-". The format and the columns are
found for you. A file's valid rows land together, and "longform imports undo" takes them back.`
	cmd.Example = `  longform import glossary.xlsx --dictionary team --dry-run
  longform import terms.csv --column abbreviation=Code --column definition=3
  longform import nightly.json --dictionary wiki --replace --strict`
	p.importFlags(cmd)
	cmd.Flags().StringVar(&rejectedPath, "rejected", "", "write the rejected rows to this CSV `file`")
	return cmd
}

func (p *program) importFlags(cmd *cobra.Command) {
	parameters(cmd, func(flags *pflag.FlagSet) {
		flags.StringP("dictionary", "d", "", "the dictionary's `name`; by default the file's")
		flags.Bool("dry-run", false, "show what would change, and write nothing")
		flags.Bool("strict", false, "refuse the file if any row is rejected")
		flags.Bool("replace", false, "make the dictionary match the file, removing what the file lacks")
		flags.String("format", "", strings.Join(format.InputFormats(), ", "))
		flags.String("encoding", "", "the file's encoding, if it is not UTF-8")
		flags.String("header", "", "yes or no: whether a table starts with headings")
		flags.StringArray("column", nil, "choose a column, as `field=heading` or field=number")
	})
	complete(cmd, "dictionary", p.completeDictionary)
	complete(cmd, "format", choices(format.InputFormats()...))
	complete(cmd, "header", choices("yes", "no"))
}

func (p *program) importFile(ctx context.Context, cmd *cobra.Command, path, rejectedPath string) error {
	content, err := p.readInput(ctx, path)
	if err != nil {
		return err
	}
	filename := filepath.Base(path)
	stop := p.watchImport(ctx, filename)
	report, err := call[dictionary.Report](ctx, p, request{"POST /imports", queryOf(cmd, "filename", filename), content})
	if stop(); err != nil {
		return err
	}
	err = p.print(report, func(t *table) { describeReport(t, filename, report) })
	if err == nil && rejectedPath != "" {
		err = replaceFile(rejectedPath, func(w io.Writer) error { return dictionary.WriteRejections(w, report.Rejected) })
	}
	if err == nil && report.Refusal != "" {
		return errors.New(report.Refusal)
	}
	return err
}

// watchImport shows an import's progress on a terminal until it is stopped.
func (p *program) watchImport(ctx context.Context, filename string) (stop func()) {
	if !isTerminal(p.stderr) {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		bar, stage := p.progressBar(-1, "sending"), ""
		defer func() { _ = bar.Finish() }() // progress is a courtesy: its failures stop nothing
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-time.After(150 * time.Millisecond):
			}
			running, _ := call[paging.List[dictionary.Progress]](ctx, p, request{route: "GET /imports/running"})
			if i := slices.IndexFunc(running.Results, func(r dictionary.Progress) bool { return r.Filename == filename }); i >= 0 {
				now := running.Results[i]
				if now.Stage != stage {
					_ = bar.Finish()
					bar, stage = p.progressBar(int64(cmp.Or(now.Total, -1)), now.Stage), now.Stage
				}
				_ = bar.Set(now.Done)
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

func describeReport(t *table, filename string, r dictionary.Report) {
	how := "read as " + r.Format
	for _, field := range slices.Sorted(maps.Keys(r.Columns)) {
		how += fmt.Sprintf(", %s from column %q", field, r.Columns[field])
	}
	t.row(fmt.Sprintf("%s: %s", filename, how))
	rows := func(verb string, rows []dictionary.RowChange, total int) {
		for _, row := range rows[:min(len(rows), shownRows)] {
			t.row("  "+verb, strings.TrimSuffix(fmt.Sprint("row ", row.Row), "row 0"), row.Abbreviation, row.Definition)
			t.changes(3, row.Changes)
		}
		if total > shownRows {
			t.row(fmt.Sprintf("  and %s more to %s", number(total-shownRows), verb))
		}
	}
	if r.DryRun {
		rows("add", r.Preview.Added, r.Added)
		rows("update", r.Preview.Updated, r.Updated)
	}
	rows("remove", r.Preview.Removed, r.Removed)
	for _, rejected := range r.Rejected[:min(len(r.Rejected), shownRows)] {
		t.row(strings.TrimSuffix(fmt.Sprintf("  rejected %s (%.60s)", rejected, strings.TrimSpace(rejected.Abbreviation+" "+rejected.Definition)), " ()"))
	}
	if len(r.Rejected) > shownRows {
		t.row(fmt.Sprintf("  and %s more rejected; --rejected FILE saves them all", number(len(r.Rejected)-shownRows)))
	}
	if r.Disabled {
		t.row("The dictionary is switched off, so look-ups leave it out.")
	}
	outcome := fmt.Sprintf("import %d", r.ID)
	if r.DryRun {
		outcome = "a dry run: nothing was written"
	}
	t.row(fmt.Sprintf("%s: %s added, %s updated, %s unchanged, %s removed, %s rejected (%s)",
		r.Dictionary, number(r.Added), number(r.Updated), number(r.Unchanged), number(r.Removed), number(len(r.Rejected)), outcome))
}
