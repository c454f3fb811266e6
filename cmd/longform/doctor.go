package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"longform/internal/folder"
)

func (p *program) doctorCommand() *cobra.Command {
	return command("doctor", "Check the database and the index", func(ctx context.Context, _ *cobra.Command, _ []string) error {
		if err := p.needFolder(); err != nil {
			return err
		}
		parts, err := showList(ctx, p, request{route: "GET /doctor"}, "", func(t *table, c folder.Checkup) { t.row(c.Part, cmp.Or(c.Problem, "ok")) })
		if slices.ContainsFunc(parts.Results, func(c folder.Checkup) bool { return c.Problem != "" }) {
			return errUnmet
		}
		return err
	})
}
