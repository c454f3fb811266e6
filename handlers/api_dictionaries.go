package handlers

import (
	"context"
	"io"
	"net/http"
	"slices"

	"longform/dictionary"
	"longform/dictionary/format"
	"longform/internal/access"
	"longform/internal/paging"
)

func (s *server) addDictionaryAPI() {
	const tag = "Dictionaries"
	answer(s, tag, endpoint{route: "GET /dictionaries", role: access.Visitor, summary: "List the dictionaries, the highest priority first"},
		func(_ context.Context, in *struct {
			NoStarter bool `query:"no_starter" doc:"Leave the starter dictionaries out."`
			paging.Window
		}) (paging.List[dictionary.Dictionary], error) {
			shown := slices.DeleteFunc(s.Dictionaries.Dictionaries(), func(d dictionary.Dictionary) bool { return d.Starter && in.NoStarter })
			return paging.Of(shown, in.Window), nil
		})

	answer(s, tag, endpoint{route: "POST /dictionaries", role: access.Admin, status: http.StatusCreated, summary: "Create an empty dictionary"},
		func(ctx context.Context, in *struct{ Body dictionary.Settings }) (dictionary.Dictionary, error) {
			return s.Dictionaries.CreateDictionary(ctx, in.Body)
		})

	answer(s, tag, endpoint{route: "PATCH /dictionaries/{id}", role: access.Admin, summary: "Rename, reprioritise or switch off a dictionary"},
		func(ctx context.Context, in *struct {
			ID   int64 `path:"id"`
			Body dictionary.Settings
		}) (dictionary.Dictionary, error) {
			return s.Dictionaries.UpdateDictionary(ctx, in.ID, in.Body)
		})

	perform(s, tag, endpoint{route: "DELETE /dictionaries/{id}", role: access.Admin, summary: "Delete a dictionary, its entries and their history"},
		func(ctx context.Context, in *byID) error { return s.Dictionaries.DeleteDictionary(ctx, in.ID) })

	offer(s, tag, endpoint{route: "GET /export", role: access.Visitor, gives: "*/*", summary: "Download entries, in a stable order"},
		func(ctx context.Context, in *struct {
			Format string `query:"format" default:"csv" doc:"csv, tsv, xlsx, json, jsonl, markdown, latex, synonyms or microsoft."`
			Scope
		}) (download, error) {
			output, err := format.OutputNamed(in.Format)
			if err != nil {
				return download{}, err
			}
			filter, name := in.filter(), "longform"
			if len(filter.Dictionaries) == 1 {
				name = filter.Dictionaries[0]
			}
			view, err := s.Dictionaries.View(filter)
			return download{name + output.Extension, output.MediaType, func(w io.Writer) error { return s.Dictionaries.Export(ctx, w, view, output) }}, err
		})
}
