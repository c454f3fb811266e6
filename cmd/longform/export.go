package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/dictionary/format"
)

func (p *program) exportCommand() *cobra.Command {
	var path string
	var names []string
	for _, output := range format.Outputs() {
		names = append(names, output.Name)
	}
	cmd := command("export", "Write entries out, in a stable order", func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		query := p.scopeQuery(cmd)
		for _, output := range format.Outputs() {
			if !query.Has("format") && (strings.EqualFold(filepath.Ext(path), output.Extension) || p.json && output.Name == "json") {
				query.Set("format", output.Name)
			}
		}
		write := copyTo(p.stdout)
		switch {
		case !query.Has("format") && filepath.Ext(path) != "":
			return fmt.Errorf("no format has the extension %s: name one with --format", filepath.Ext(path))
		case path != "":
			write = func(r io.Reader) error { return replaceFile(path, func(w io.Writer) error { return copyTo(w)(r) }) }
		case query.Get("format") == "xlsx" && isTerminal(p.stdout):
			return errors.New("a workbook is not text: name a file with --output")
		}
		return p.send(ctx, request{route: "GET /export", query: query}, write)
	})
	cmd.Example = "  longform export --dictionary team > team.csv\n  longform export --dictionary team --output team.xlsx"
	parameters(cmd, func(flags *pflag.FlagSet) {
		flags.StringP("format", "f", "", strings.Join(names, ", ")+"; by default csv, or what --output's extension says")
	})
	cmd.Flags().StringVarP(&path, "output", "o", "", "write to this `file`, not to standard output")
	p.scopeFlags(cmd)
	complete(cmd, "format", choices(names...))
	return cmd
}
