package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"longform/dictionary/format"
)

func (p *program) exportCommand() *cobra.Command {
	var out destination
	cmd := command("export", "Write entries out, in a stable order", func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		output, err := out.output(p)
		if err != nil {
			return err
		}
		query := p.scopeQuery(cmd)
		query.Set("format", output.Name)
		return p.send(ctx, request{route: "GET /export", query: query}, func(r io.Reader) error {
			return out.write(p, func(w io.Writer) error { return copyTo(w)(r) })
		})
	})
	cmd.Example = "  longform export --dictionary team > team.csv\n  longform export --dictionary team --output team.xlsx"
	out.addFlags(cmd)
	p.scopeFlags(cmd)
	return cmd
}

// A destination is where entries go, and in which format.
type destination struct{ path, format string }

func (d *destination) addFlags(cmd *cobra.Command) {
	var names []string
	for _, output := range format.Outputs() {
		names = append(names, output.Name)
	}
	cmd.Flags().StringVarP(&d.format, "format", "f", "", strings.Join(names, ", ")+"; by default csv, or what --output's extension says")
	cmd.Flags().StringVarP(&d.path, "output", "o", "", "write to this `file`, not to standard output")
	complete(cmd, "format", choices(names...))
}

func (d *destination) output(p *program) (format.Output, error) {
	name := d.format
	for _, output := range format.Outputs() {
		if name == "" && (strings.EqualFold(filepath.Ext(d.path), output.Extension) || p.json && output.Name == "json") {
			name = output.Name
		}
	}
	switch {
	case name == "" && filepath.Ext(d.path) != "":
		return format.Output{}, fmt.Errorf("no format has the extension %s: name one with --format", filepath.Ext(d.path))
	case name == "xlsx" && d.path == "" && isTerminal(p.stdout):
		return format.Output{}, errors.New("a workbook is not text: name a file with --output")
	}
	return format.OutputNamed(cmp.Or(name, "csv"))
}

func (d *destination) write(p *program, write func(io.Writer) error) error {
	if d.path == "" {
		return write(p.stdout)
	}
	return replaceFile(d.path, write)
}
