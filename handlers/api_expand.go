package handlers

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"longform/internal/access"
	"longform/internal/buffer"
	"longform/internal/document"
	"longform/internal/expand"
	"longform/internal/fault"
	"longform/internal/lookup"
	"longform/internal/paging"
)

// ExpandOptions is how to expand a text. In a request that sends a file, they are query parameters.
type ExpandOptions struct {
	Dictionary string `json:"dictionary,omitempty" query:"dictionary" doc:"Only this dictionary's senses, and the text's own definitions."`
	Domain     string `json:"domain,omitempty" query:"domain" doc:"Favour the senses of this domain."`
	NoStarter  bool   `json:"no_starter,omitempty" query:"no_starter" doc:"Leave the starter dictionaries out."`
	Thorough   bool   `json:"thorough,omitempty" query:"thorough" doc:"Try looser fits and search the documents, even if the text is longer than 500 bytes."`
	Write      string `json:"write,omitempty" query:"write" enum:"rewritten,annotated" doc:"Also return the text, with the sure meanings in place or in brackets."`
	Consult    bool   `json:"consult,omitempty" query:"consult" doc:"Send the words around unsure uses to the chat model or web search that the operator has set up."`
}

// Question is a text to expand.
type Question struct {
	Passage
	Spans [][2]int `json:"spans,omitempty" maxItems:"10000" doc:"Answer for exactly these, each as [start, end]. By default the abbreviations are found."`
	ExpandOptions
}

const jsonLines = "application/x-ndjson"

// FileExpansion is what one document of a file means.
type FileExpansion struct {
	File string `json:"file"`
	expand.Expanded
}

func (f FileExpansion) writeLine(to *bytes.Buffer) error {
	head, err := json.Marshal(struct {
		FileExpansion
		Expansions int `json:"expansions"` // a last digit, to be written over
	}{FileExpansion: f})
	if err != nil {
		return err
	}
	to.Write(head[:len(head)-len("0}")])
	err = expand.WriteJSON(to, f.Expansions)
	to.WriteString("}\n")
	return err
}

func (s *server) addExpandAPI() {
	const tag = "Expansion"
	answer(s, tag, endpoint{route: "POST /expand", role: access.Visitor, summary: "Say what each abbreviation in a text means there", bodyLimit: maxText},
		func(ctx context.Context, in *struct{ Body Question }) (expand.Expanded, error) {
			return s.expand(ctx, document.Text{Text: in.Body.Text, Declared: in.Body.Declared}, in.Body.Spans, in.Body.ExpandOptions)
		})

	offer(s, tag, takingFile(endpoint{route: "POST /expand/files", role: access.Reader, gives: jsonLines, summary: "The same for the file in the body: a line of JSON for each document, with its name as file"}),
		func(ctx context.Context, in *struct {
			DocumentFile
			ExpandOptions
		}) (download, error) {
			texts, err := in.sources(ctx)
			lines := buffer.Get()
			for i := 0; i < len(texts) && err == nil; i++ {
				file := FileExpansion{File: texts[i].NameIn(in.Filename)}
				if file.Expanded, err = s.expand(ctx, texts[i], nil, in.ExpandOptions); err == nil {
					err = file.writeLine(lines)
				}
			}
			return download{"expansions.jsonl", jsonLines, func(w io.Writer) error {
				defer buffer.Put(lines)
				_, err := lines.WriteTo(w)
				return err
			}}, err
		})

	answer(s, tag, endpoint{route: "GET /documents/{id}/expansions", role: access.Reader, summary: "The same for an indexed document"},
		func(ctx context.Context, in *struct {
			ID int64 `path:"id"`
			ExpandOptions
		}) (expand.Expanded, error) {
			if in.Consult { // a link on any page could make a browser ask
				return expand.Expanded{}, fault.New(fault.Invalid, "only a POST may consult")
			}
			d, err := s.Corpus.Get(ctx, in.ID)
			if err != nil {
				return expand.Expanded{}, err
			}
			return s.expand(ctx, document.Text{Text: d.Text}, nil, in.ExpandOptions)
		})
	answer(s, tag, endpoint{route: "GET /abbreviate", role: access.Visitor, summary: "Propose contractions for a word, the least ambiguous first"},
		func(ctx context.Context, in *struct {
			Q string `query:"q" required:"true" example:"background"`
			Scope
			paging.Window
		}) (paging.List[lookup.Contraction], error) {
			return s.lookups(ctx).Abbreviate(ctx, in.Q, in.filter(), in.Window)
		})

	answer(s, tag, endpoint{route: "GET /stats", role: access.Reader, summary: "Measure the contractions of some dictionaries, and the corpus"},
		func(ctx context.Context, in *struct {
			Scope
			paging.Window
		}) (lookup.Stats, error) {
			return s.lookups(ctx).Stats(ctx, in.filter(), in.Window)
		})
}

func (s *server) expand(ctx context.Context, t document.Text, spans [][2]int, q ExpandOptions) (expand.Expanded, error) {
	request := expand.Request{
		Text: t.Prose(), Spans: spans, Declared: t.Declared, Code: t.Code, Subject: q.Domain, Thorough: q.Thorough,
		Filter: Scope{Dictionary: []string{q.Dictionary}, NoStarter: q.NoStarter}.filter(),
	}
	if request.MaxUses = maxUses; callerOf(ctx).Role >= access.Editor {
		request.MaxUses = maxEditorsUses
	}
	if q.Consult {
		if err := s.mayConsult(ctx); err != nil {
			return expand.Expanded{}, err
		}
		request.Outside = s.Outside
	}
	expanded, err := s.servicesOf(ctx).expand.Expand(ctx, request)
	switch q.Write {
	case "rewritten":
		expanded.Text = expand.Rewrite(t.Text, expanded.Expansions)
	case "annotated":
		expanded.Text = expand.Annotate(t.Text, expanded.Expansions)
	}
	return expanded, err
}

// mayConsult keeps the public from spending the operator's quota.
func (s *server) mayConsult(ctx context.Context) error {
	if s.Outside == nil {
		return fault.New(fault.Invalid, "there is nothing to consult: whatever has the data folder open needs LONGFORM_CHAT_URL or LONGFORM_SEARCH_URL")
	} else if err := callerOf(ctx).Require(access.Reader); err != nil {
		return err
	}
	return s.consultations.take(ctx)
}
