package handlers

import (
	"cmp"
	"context"

	"longform/internal/access"
	"longform/internal/check"
	"longform/internal/document"
	"longform/internal/lookup"
	"longform/internal/paging"
)

// Manuscript is a text to check.
type Manuscript struct {
	Passage
	check.Options
	NoStarter bool `json:"no_starter,omitempty" doc:"Leave the starter dictionaries out of suggestions and warnings."`
}

// Findings is all that a check found, in the text's order.
type Findings struct {
	Findings []check.Finding `json:"findings" nullable:"false"`
}

func (s *server) addCheckAPI() {
	const tag = "Checking"
	answer(s, tag, endpoint{route: "POST /check", role: access.Visitor, summary: "Find undefined, unused, conflicting and error-prone abbreviations in a text", bodyLimit: maxText},
		func(ctx context.Context, in *struct{ Body Manuscript }) (Findings, error) {
			return s.check(ctx, "", []document.Text{{Text: in.Body.Text, Declared: in.Body.Declared}}, in.Body.Options, in.Body.NoStarter)
		})

	answer(s, tag, takingFile(endpoint{route: "POST /check/files", role: access.Reader, summary: "The same for the file in the body"}),
		func(ctx context.Context, in *struct {
			DocumentFile
			check.Options
			NoStarter bool `query:"no_starter" doc:"Leave the starter dictionaries out of suggestions and warnings."`
		}) (Findings, error) {
			texts, err := in.sources(ctx)
			if err != nil {
				return Findings{}, err
			}
			return s.check(ctx, in.Filename, texts, in.Options, in.NoStarter)
		})

	answer(s, tag, endpoint{route: "GET /undefined", role: access.Reader, summary: "List up to 100 abbreviations that the documents use and nothing defines"},
		func(ctx context.Context, in *paging.Window) (paging.List[check.Undefined], error) {
			return s.toDo.List(ctx, *in)
		})

	answer(s, tag, endpoint{route: "GET /usage", role: access.Visitor, summary: "List an abbreviation's senses, with the documents, domains and words that go with each"},
		func(ctx context.Context, in *struct {
			Q string `query:"q" required:"true" example:"MS"`
			Scope
			paging.Window
		}) (paging.List[lookup.Usage], error) {
			return s.lookups(ctx).Usage(ctx, in.Q, in.filter(), in.Window)
		})

	answer(s, tag, endpoint{route: "GET /overview", role: access.Reader, summary: "Count what the server holds"},
		func(ctx context.Context, _ *struct{}) (Overview, error) { return s.overview(ctx) })
}

func (s *server) check(ctx context.Context, file string, texts []document.Text, options check.Options, noStarter bool) (Findings, error) {
	all := Findings{[]check.Finding{}}
	for _, t := range texts {
		expanded, err := s.expand(ctx, t, nil, ExpandOptions{NoStarter: noStarter})
		if err != nil {
			return all, err
		}
		findings, err := check.Check(ctx, s.Dictionaries, t.Prose(), expanded.Expansions, options)
		if err != nil {
			return all, err
		}
		for _, f := range findings {
			f.File = t.NameIn(file)
			all.Findings = append(all.Findings, f)
		}
	}
	return all, nil
}

// Overview is how much of everything there is.
type Overview struct {
	Dictionaries int  `json:"dictionaries"`
	Entries      int  `json:"entries"`
	Documents    int  `json:"documents"`
	Mined        int  `json:"mined" doc:"Senses that the documents define."`
	Examples     int  `json:"examples" doc:"Counted up to 10,000."`
	Waiting      *int `json:"waiting,omitempty" doc:"Suggestions in the review queue, for an editor."`
}

func (s *server) overview(ctx context.Context) (Overview, error) {
	o := Overview{Dictionaries: len(s.Dictionaries.Dictionaries()), Entries: s.Dictionaries.Len(), Documents: s.Corpus.Len()}
	mined, minedErr := s.Corpus.Mined()
	examples, err := s.Dictionaries.Examples(ctx, paging.Window{})
	if o.Mined, o.Examples, err = mined.Len(), examples.Total, cmp.Or(minedErr, err); err != nil || callerOf(ctx).Role < access.Editor {
		return o, err
	}
	queue, err := s.Dictionaries.Queue(ctx, paging.Window{})
	o.Waiting = &queue.Total
	return o, err
}
