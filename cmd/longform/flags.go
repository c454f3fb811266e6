package main

import (
	"net/url"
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
