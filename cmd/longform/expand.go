package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/handlers"
	"longform/internal/expand"
)

func (p *program) expandCommand() *cobra.Command {
	var rewrite, annotate bool
	cmd := command("expand PATH...", "Say what each abbreviation means where it stands", func(ctx context.Context, cmd *cobra.Command, paths []string) error {
		query := queryOf(cmd, "no_starter", strconv.FormatBool(p.noStarter))
		if rewrite || annotate {
			query.Set("write", map[bool]string{true: "rewritten", false: "annotated"}[rewrite])
		}
		return p.expand(ctx, paths, query)
	})
	cmd.Long = `Say what each abbreviation means in files or folders, or standard input for "-", whether or
not the text defines it. An answer that a reader cannot rely on is marked unsure. With --json
it prints a line for each document, with every use and its alternatives. Nothing is stored.`
	cmd.Example = "  longform expand notes.txt\n  echo 'th bkgd proc snds a msg' | longform expand - --rewrite"
	cmd.Flags().BoolVar(&rewrite, "rewrite", false, "print the text with the sure meanings in place of their abbreviations")
	cmd.Flags().BoolVar(&annotate, "annotate", false, "print the text with each sure meaning in brackets after its first use")
	cmd.MarkFlagsMutuallyExclusive("rewrite", "annotate")
	p.expandFlags(cmd)
	parameters(cmd, func(flags *pflag.FlagSet) { flags.String("encoding", "", encodingUsage) })
	return cmd
}

func (p *program) expandFlags(cmd *cobra.Command) {
	parameters(cmd, func(flags *pflag.FlagSet) {
		flags.StringP("dictionary", "d", "", "use only the dictionary of this `name`, and the text's own definitions")
		flags.String("domain", "", "favour the senses of this domain")
		flags.Bool("thorough", false, "try looser fits, and search the documents too, however long the text is")
		flags.Bool("consult", false, "send the words around unsure uses to the chat model or web search that is set up")
	})
	complete(cmd, "dictionary", p.completeDictionary)
}

func (p *program) expand(ctx context.Context, paths []string, query url.Values) error {
	out := bufio.NewWriterSize(p.stdout, 1<<16)
	err := p.postFiles(ctx, "POST /expand/files", query, paths, func(lines []byte) error {
		if p.json {
			return errorOf(out.Write(lines))
		}
		return eachLine(lines, func(file handlers.FileExpansion) error {
			defer p.noteWarnings(file, query.Has("write"))
			if query.Has("write") {
				_, err := out.WriteString(forTerminal(p.stdout, file.Text))
				return errors.Join(err, out.Flush())
			}
			return errors.Join(p.printTo(out, nil, func(t *table) { describeMeanings(t, file, len(paths) > 1 || file.File != paths[0]) }), out.Flush())
		})
	})
	return cmp.Or(out.Flush(), err)
}

// noteWarnings says what a written text may not: that some shorthand in it is easy to misread.
func (p *program) noteWarnings(file handlers.FileExpansion, written bool) {
	for _, note := range file.Notes {
		p.note("%s: %s", file.File, note)
	}
	for _, m := range expand.Glossary(file.Expansions) {
		if written && m.Warning != "" {
			p.note("%sWARNING for %s: %s", wordIf(file.File != "-", file.File+": "), m.Text, m.Warning)
		}
	}
}

func describeMeanings(t *table, file handlers.FileExpansion, named bool) {
	glossary := expand.Glossary(file.Expansions)
	if named && len(glossary) > 0 {
		t.row(file.File)
	}
	for _, m := range glossary {
		if m.Definition == nil {
			t.row(wordIf(named, "  ")+m.Text, "?", "unknown")
			continue
		}
		reason := m.Evidence
		if !m.Sure && len(m.Alternatives) > 0 {
			reason += " Or: " + m.Alternatives[0].Definition + "."
		}
		t.row(wordIf(named, "  ")+m.Text, *m.Definition, fmt.Sprintf("%s %.2f", cmp.Or(wordIf(m.Sure, "sure"), "unsure"), m.Confidence), reason+wordIf(m.Warning != "", " WARNING: "+m.Warning))
	}
}
