package handlers

import (
	"cmp"
	"context"
	"slices"

	"longform/dictionary"
	"longform/internal/access"
	"longform/internal/fault"
	"longform/internal/lookup"
	"longform/internal/paging"
	"longform/internal/text"
)

const maxListResults = 1_000_000

// Scope is the query parameters that choose entries.
type Scope struct {
	Dictionary []string `query:"dictionary,explode" doc:"Only this dictionary; repeat it for several. By default, all that are enabled."`
	Domain     string   `query:"domain" doc:"Only entries with this domain."`
	Language   string   `query:"language" doc:"Only entries in this language; en includes en-GB."`
	NoStarter  bool     `query:"no_starter" doc:"Leave the starter dictionaries out."`
}

func (s Scope) filter() dictionary.Filter {
	named := slices.DeleteFunc(s.Dictionary, func(name string) bool { return name == "" })
	return dictionary.Filter{Dictionaries: named, Domain: s.Domain, Language: s.Language, NoStarter: s.NoStarter}
}

// LookupOptions is the query parameters of a look-up, other than the query.
type LookupOptions struct {
	Match    string `query:"match" enum:"auto,exact,prefix,substring,subsequence" doc:"By default auto: the best of all, each labelled."`
	In       string `query:"in" enum:"abbreviation,definition" doc:"By default both for auto, and abbreviation for the rest."`
	Document string `query:"document" doc:"Rank senses by their TF-IDF weight in the document of this name."`
	Scope
	paging.Window
}

func (o *LookupOptions) query(text string) lookup.Query {
	return lookup.Query{Text: text, Match: o.Match, In: o.In, Document: o.Document, Filter: o.filter(), Window: o.Window}
}

// Queries is a list to look up.
type Queries struct {
	Queries []string `json:"queries" maxItems:"10000" example:"[\"RCU\",\"s/p\"]"`
}

// Answer is the reply to one query of a list.
type Answer struct {
	Query string `json:"query"`
	Error string `json:"error,omitempty" doc:"Why this query was not looked up."`
	lookup.Reply
}

func (s *server) addLookupAPI() {
	const tag = "Look-up"
	answer(s, tag, endpoint{route: "GET /lookup", role: access.Visitor, summary: "Look up an abbreviation, or a definition"},
		func(ctx context.Context, in *struct {
			Q string `query:"q" required:"true" example:"RCU"`
			LookupOptions
		}) (lookup.Reply, error) {
			return s.lookups(ctx).Lookup(ctx, in.query(in.Q))
		})

	answer(s, tag, endpoint{route: "POST /lookup", role: access.Visitor, summary: "Look up a list; limit and offset apply to each query"},
		func(ctx context.Context, in *struct {
			LookupOptions
			Body Queries
		}) (paging.List[Answer], error) {
			return s.lookUpAll(ctx, in.Body.Queries, &in.LookupOptions)
		})

	answer(s, tag, endpoint{route: "GET /candidates", role: access.Visitor, summary: "Find the words that a contraction could stand for"},
		func(ctx context.Context, in *struct {
			Q        string `query:"q" required:"true" example:"bkgd"`
			Document string `query:"document" doc:"Favour the words of the document of this name."`
			Rank     string `query:"rank" enum:"likelihood,tfidf" doc:"tfidf orders by weight in the document alone."`
			Group    bool   `query:"group" default:"true" doc:"List the forms of one root under the best of them."`
			paging.Window
		}) (paging.List[lookup.Candidate], error) {
			return s.lookups(ctx).Candidates(ctx, lookup.CandidateQuery{
				Text: in.Q, Document: in.Document, ByTFIDF: in.Rank == "tfidf", Ungroup: !in.Group, Window: in.Window,
			})
		})

	answer(s, tag, endpoint{route: "GET /browse", role: access.Visitor, summary: "List abbreviations alphabetically"},
		func(ctx context.Context, in *struct {
			Letter string `query:"letter" required:"true" example:"R" doc:"A to Z, or # for the rest."`
			Scope
			paging.Window
		}) (paging.List[lookup.Headword], error) {
			return s.lookups(ctx).Browse(in.Letter, in.filter(), in.Window)
		})
}

func (s *server) lookUpAll(ctx context.Context, queries []string, options *LookupOptions) (paging.List[Answer], error) {
	answers := paging.List[Answer]{Total: len(queries), Results: make([]Answer, len(queries))}
	if len(queries)*options.Limit > maxListResults {
		return answers, fault.New(fault.Invalid, "the number of queries times the limit may be at most %d", maxListResults)
	}
	for i, query := range queries {
		found, err := s.lookups(ctx).Lookup(ctx, options.query(query))
		answers.Results[i] = Answer{Query: query, Reply: found}
		if _, bad := text.CleanQuery(query); bad != nil {
			answers.Results[i].Error, answers.Results[i].Results = bad.Error(), []lookup.Result{}
		} else if err = cmp.Or(err, ctx.Err()); err != nil {
			return answers, err
		}
	}
	return answers, nil
}
