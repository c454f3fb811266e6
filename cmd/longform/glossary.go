package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/dictionary/format"
	"longform/handlers"
	"longform/internal/contraction"
	"longform/internal/expand"
	"longform/internal/text"
)

func (p *program) glossaryCommand() *cobra.Command {
	var out destination
	var onlyDefined bool
	cmd := command("glossary PATH...", "Write the list of abbreviations of some files", func(ctx context.Context, cmd *cobra.Command, paths []string) error {
		output, err := out.output(p)
		if err != nil {
			return err
		}
		var all []expand.Expansion
		failed := p.postFiles(ctx, "POST /expand/files", queryOf(cmd, "no_starter", strconv.FormatBool(p.noStarter)), paths, func(lines []byte) error {
			return eachLine(lines, func(file handlers.FileExpansion) error {
				for _, item := range expand.Glossary(file.Expansions) {
					all = append(all, item.Expansion)
				}
				return nil
			})
		})
		if failed != nil && (!errors.Is(failed, errUnmet) || all == nil) {
			return failed
		}
		return cmp.Or(out.write(p, func(w io.Writer) error { return output.Write(w, p.glossaryOf(all, onlyDefined)) }), failed)
	})
	cmd.Long = `Write the abbreviations of files or folders with their meanings: those that the text defines,
and those whose meaning is sure. The others are named on standard error.`
	cmd.Example = "  longform glossary thesis.tex --defined --output acronyms.tex\n  longform glossary docs/ --format markdown"
	out.addFlags(cmd)
	cmd.Flags().BoolVar(&onlyDefined, "defined", false, "only those that the text defines")
	p.expandFlags(cmd)
	parameters(cmd, func(flags *pflag.FlagSet) { flags.String("encoding", "", encodingUsage) })
	return cmd
}

func (p *program) glossaryOf(expansions []expand.Expansion, onlyDefined bool) format.Table {
	const named = 20
	var entries []format.Entry
	bySpelling := map[string][]string{}
	for _, e := range expansions {
		short, long := contraction.Singular(text.Squeeze(e.Text), e.Long())
		wanted := e.Source == expand.FromDefinition || e.Sure && !onlyDefined && e.Source != expand.FromContraction
		known := bySpelling[short]
		if wanted && !slices.ContainsFunc(known, func(other string) bool { return expand.SameSense(long, other) }) {
			known, entries = append(known, long), append(entries, format.Entry{Fields: format.Fields{Abbreviation: short, Definition: long, Warning: e.Warning}})
		}
		if wanted || e.Text != strings.ToLower(e.Text) {
			bySpelling[short] = known
		}
	}
	left := slices.DeleteFunc(slices.Sorted(maps.Keys(bySpelling)), func(short string) bool { return bySpelling[short] != nil })
	if len(left) > 0 {
		p.note("Left out: %s%s", strings.Join(left[:min(len(left), named)], ", "), wordIf(len(left) > named, " and "+number(len(left)-named)+" more"))
	}
	slices.SortFunc(entries, func(a, b format.Entry) int {
		return cmp.Or(strings.Compare(text.Fold(a.Abbreviation), text.Fold(b.Abbreviation)), strings.Compare(a.Abbreviation, b.Abbreviation), strings.Compare(a.Definition, b.Definition))
	})
	return format.Table{Entries: func(yield func(format.Entry, error) bool) {
		for i := 0; i < len(entries) && yield(entries[i], nil); i++ {
		}
	}}
}
