package main

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/handlers"
	"longform/internal/lookup"
	"longform/internal/paging"
	"longform/internal/text"
)

// resultsInRequest bounds the reply to one part of a long list.
const resultsInRequest = 40_000

func (p *program) lookupCommand() *cobra.Command {
	cmd := command("lookup QUERY...", "Look up an abbreviation, or a definition", func(ctx context.Context, cmd *cobra.Command, args []string) error {
		if len(args) == 1 && args[0] == "-" {
			return p.lookUpList(ctx, p.scopeQuery(cmd))
		}
		return p.lookUp(ctx, strings.Join(args, " "), p.scopeQuery(cmd))
	})
	cmd.Long = `Look up an abbreviation, or a definition. With "-", look up each line of standard input.
The exit status is 1 if a query finds nothing.`
	cmd.Example = `  longform lookup RCU
  longform lookup MS --document notes/visit.txt
  longform lookup --match substring --in definition sclerosis
  longform lookup - --match exact --json < abbreviations.txt`
	parameters(cmd, func(flags *pflag.FlagSet) {
		flags.StringP("match", "m", "", "exact, prefix, substring or subsequence; by default the best of all")
		flags.String("in", "", "abbreviation or definition")
		flags.String("document", "", "rank senses by their weight in this indexed `file` or document")
	})
	cmd.PreRunE = p.resolveDocumentFlag
	p.scopeFlags(cmd)
	windowFlags(cmd, 20)
	complete(cmd, "match", choices("auto", "exact", "prefix", "substring", "subsequence"))
	complete(cmd, "in", choices("abbreviation", "definition"))
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	return cmd
}

func (p *program) lookUp(ctx context.Context, typed string, query url.Values) error {
	query.Set("q", typed)
	reply, err := show(ctx, p, request{route: "GET /lookup", query: query}, func(t *table, reply lookup.Reply) {
		for _, result := range reply.Results {
			describeSense(t, result)
		}
	})
	if err != nil || p.json || slices.ContainsFunc(reply.Results, isExact) || query.Get("offset") != "0" {
		return foundIn(reply.List, err)
	}
	p.note("No entry is exactly %q.", typed)
	if len(reply.DidYouMean) > 0 {
		p.note("Did you mean %s?", strings.Join(reply.DidYouMean, ", "))
	}
	words, err := call[paging.List[lookup.Candidate]](ctx, p, request{route: "GET /candidates", query: url.Values{"q": {typed}, "limit": {"3"}, "document": query["document"]}})
	var names []string
	for _, c := range words.Results {
		if c.LetterRatio < 1 {
			names = append(names, c.Word)
		}
	}
	if len(names) > 0 {
		p.note("It could be short for %s.", strings.Join(names, ", "))
	}
	return foundIn(reply.List, err)
}

func isExact(r lookup.Result) bool {
	return r.Match == "exact" || r.Match == "variant" || r.Match == "plural"
}

// describeSense prints a result after any leading cells.
func describeSense(t *table, r lookup.Result, lead ...any) {
	sources := []string{r.Dictionary}
	for _, twin := range r.Also {
		sources = append(sources, twin.Dictionary)
	}
	cells := slices.Concat(lead, []any{r.Abbreviation, r.Definition, r.Match, strings.Join(slices.Compact(sources), ", "), fmt.Sprint("#", r.ID)})
	if r.TFIDF != nil {
		cells = append(cells, fmt.Sprintf("%.4f", *r.TFIDF))
	}
	if r.Mined != nil {
		cells = append(cells, "defined in "+english.Plural(r.Mined.Documents, "document", ""))
	}
	if r.Warning != "" {
		cells = append(cells, "WARNING: "+r.Warning)
	}
	t.row(cells...)
}

func (p *program) lookUpList(ctx context.Context, query url.Values) error {
	content, err := p.readInput(ctx, "-")
	if err != nil {
		return err
	}
	list, err := text.Decode(content, "")
	if err != nil {
		return err
	}
	var queries []string
	for line := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" {
			queries = append(queries, line)
		}
	}
	limit, _ := strconv.Atoi(query.Get("limit")) // it is an int flag's value
	var outcome error
	for part := range slices.Chunk(queries, min(max(resultsInRequest/max(limit, 1), 1), paging.Max)) {
		answers, err := call[paging.List[handlers.Answer]](ctx, p, request{"POST /lookup", query, handlers.Queries{Queries: part}})
		if err != nil {
			return err
		}
		for _, answer := range answers.Results {
			if answer.Total == 0 {
				outcome = errUnmet
			}
			if err := p.print(answer, func(t *table) { describeAnswer(t, answer) }); err != nil {
				return err
			}
		}
	}
	return outcome
}

func describeAnswer(t *table, answer handlers.Answer) {
	if answer.Total == 0 {
		t.row(answer.Query+":", cmp.Or(answer.Error, "nothing found"))
	}
	for _, result := range answer.Results {
		describeSense(t, result, answer.Query+":")
	}
}
