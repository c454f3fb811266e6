package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// command builds a command whose usage line says how many arguments it takes:
// "NAME" is one, "[NAME]" is optional, and "NAME..." is one or more.
func command(use, short string, run func(ctx context.Context, cmd *cobra.Command, args []string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short,
		Args: func(cmd *cobra.Command, args []string) error {
			most := len(strings.Fields(use)) - 1
			if len(args) < most-strings.Count(use, "[") || len(args) > most && !strings.Contains(use, "...") {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return run(cmd.Context(), cmd, args) },
	}
}

// commandOnID builds a command whose first argument is an id.
func commandOnID(use, short string, run func(ctx context.Context, cmd *cobra.Command, id int64) error) *cobra.Command {
	return command(use, short, func(ctx context.Context, cmd *cobra.Command, args []string) error {
		id, err := parseID(args[0])
		if err != nil {
			return err
		}
		return run(ctx, cmd, id)
	})
}

func parseID(arg string) (int64, error) {
	id, err := strconv.ParseInt(strings.TrimPrefix(arg, "#"), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not an id, which is a number", arg)
	}
	return id, nil
}

// family builds a command that only holds others.
func family(name, short string, members ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(members...)
	return cmd
}
