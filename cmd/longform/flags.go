package main

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// isParameter marks a flag that is sent as the query parameter of the same name.
const isParameter = "parameter"

// parameters declares flags that the server checks and acts on.
func parameters(cmd *cobra.Command, declare func(*pflag.FlagSet)) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	declare(flags)
	flags.VisitAll(func(flag *pflag.Flag) { flag.Annotations = map[string][]string{isParameter: nil} })
	cmd.Flags().AddFlagSet(flags)
}

// queryOf returns the parameter flags that are set, and more that alternate names and values.
func queryOf(cmd *cobra.Command, more ...string) url.Values {
	query := url.Values{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		name, value := strings.ReplaceAll(flag.Name, "-", "_"), flag.Value.String()
		if _, marked := flag.Annotations[isParameter]; !marked || value == "" || value == "false" && !flag.Changed {
			return
		}
		if list, repeated := flag.Value.(pflag.SliceValue); repeated {
			query[name] = list.GetSlice()
		} else {
			query.Set(name, value)
		}
	})
	for i := 0; i < len(more); i += 2 {
		query.Set(more[i], more[i+1])
	}
	return query
}

func windowFlags(cmd *cobra.Command, limit int) {
	parameters(cmd, func(flags *pflag.FlagSet) {
		flags.IntP("limit", "n", limit, "how many results to print, at most 10000")
		flags.Int("offset", 0, "how many results to skip")
	})
}

func (p *program) scopeFlags(cmd *cobra.Command) {
	parameters(cmd, func(flags *pflag.FlagSet) {
		flags.StringArrayP("dictionary", "d", nil, "only the dictionary of this `name`; repeat it for several")
		flags.String("domain", "", "only entries with this domain")
		flags.String("language", "", "only entries in this language")
	})
	complete(cmd, "dictionary", p.completeDictionary)
}

// scopeQuery is queryOf for a command with scopeFlags.
func (p *program) scopeQuery(cmd *cobra.Command) url.Values {
	return queryOf(cmd, "no_starter", strconv.FormatBool(p.noStarter))
}

func complete(cmd *cobra.Command, flag string, with cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, with); err != nil {
		panic(err) // the flag's name is misspelled in this package
	}
}

func choices(values ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}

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

// readInput reads a file, or standard input for "-".
func (p *program) readInput(ctx context.Context, path string) (content []byte, err error) {
	if path != "-" {
		return os.ReadFile(path)
	}
	// A read of a terminal does not end at Ctrl-C.
	type input struct {
		content []byte
		err     error
	}
	read := make(chan input, 1)
	go func() {
		content, err := io.ReadAll(p.stdin)
		read <- input{content, err}
	}()
	select {
	case in := <-read:
		return in.content, in.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
