package handlers

import (
	"context"
	"net/http"

	"longform/dictionary"
	"longform/internal/access"
	"longform/internal/paging"
)

// SuggestedEntry is a new sense that a reader offers.
type SuggestedEntry struct {
	NewEntry
	Comment string `json:"comment,omitempty" doc:"A word to the editor."`
}

// Correction is a change to an entry that a reader offers.
type Correction struct {
	dictionary.Patch
	Comment string `json:"comment,omitempty" doc:"A word to the editor."`
}

// Verdict decides suggestions.
type Verdict struct {
	IDs      []int64 `json:"ids" minItems:"1" maxItems:"10000" example:"[1]"`
	Decision string  `json:"decision" enum:"approve,reject" example:"approve"`
}

func (s *server) addReviewAPI() {
	const tag = "Suggestions"
	answer(s, tag, endpoint{route: "POST /suggestions", role: access.Visitor, status: http.StatusAccepted, summary: "Suggest an entry"},
		func(ctx context.Context, in *struct{ Body SuggestedEntry }) (dictionary.Suggestion, error) {
			return s.suggestEntry(ctx, in.Body)
		})

	answer(s, tag, endpoint{route: "POST /entries/{id}/corrections", role: access.Visitor, status: http.StatusAccepted, summary: "Suggest a correction"},
		func(ctx context.Context, in *struct {
			ID   int64 `path:"id"`
			Body Correction
		}) (dictionary.Suggestion, error) {
			return s.suggestCorrection(ctx, in.ID, in.Body)
		})

	answer(s, tag, takingFile(endpoint{route: "POST /suggestions/files", role: access.Visitor, status: http.StatusAccepted, summary: "Suggest the file in the body"}),
		func(ctx context.Context, in *struct {
			Filename   string `query:"filename" example:"glossary.csv"`
			Dictionary string `query:"dictionary" doc:"By default it is named after the file."`
			Comment    string `query:"comment" doc:"A word to the editor."`
			Upload
		}) (dictionary.Suggestion, error) {
			return s.suggestFile(ctx, in.Comment, func() (dictionary.File, error) {
				content, err := in.read(uploadLimit(ctx))
				return dictionary.File{Name: in.Filename, Content: content, Dictionary: in.Dictionary}, err
			})
		})

	answer(s, tag, endpoint{route: "GET /suggestions", role: access.Editor, summary: "List the review queue, with duplicates and conflicts"},
		func(ctx context.Context, in *paging.Window) (paging.List[dictionary.Pending], error) {
			return s.Dictionaries.Queue(ctx, *in)
		})

	answer(s, tag, endpoint{route: "POST /suggestions/decisions", role: access.Editor, summary: "Approve or reject suggestions; one that fails does not stop the rest"},
		func(ctx context.Context, in *struct{ Body Verdict }) (paging.List[dictionary.Decision], error) {
			decisions, err := s.Dictionaries.Decide(ctx, callerOf(ctx).Name, in.Body.IDs, in.Body.Decision == "approve")
			return paging.List[dictionary.Decision]{Total: len(decisions), Results: decisions}, err
		})

	answer(s, tag, endpoint{route: "POST /suggestions/{id}/import", role: access.Editor, summary: "Preview a suggested file, or approve it with options"},
		func(ctx context.Context, in *struct {
			ID int64 `path:"id"`
			ImportOptions
		}) (dictionary.Report, error) {
			return s.importSuggested(ctx, in.ID, in.ImportOptions)
		})
}

func (s *server) suggestEntry(ctx context.Context, entry SuggestedEntry) (dictionary.Suggestion, error) {
	if err := s.suggestions.take(ctx); err != nil {
		return dictionary.Suggestion{}, err
	}
	return s.Dictionaries.SuggestEntry(ctx, callerOf(ctx).Name, entry.Comment, entry.Dictionary, entry.Fields)
}

func (s *server) suggestCorrection(ctx context.Context, id int64, correction Correction) (dictionary.Suggestion, error) {
	if err := s.suggestions.take(ctx); err != nil {
		return dictionary.Suggestion{}, err
	}
	return s.Dictionaries.SuggestCorrection(ctx, callerOf(ctx).Name, correction.Comment, id, correction.Patch)
}

// suggestFile reads the file only if the caller is within the rate limit.
func (s *server) suggestFile(ctx context.Context, comment string, read func() (dictionary.File, error)) (dictionary.Suggestion, error) {
	if err := s.suggestions.take(ctx); err != nil {
		return dictionary.Suggestion{}, err
	}
	file, err := read()
	if err != nil {
		return dictionary.Suggestion{}, err
	}
	return s.Dictionaries.SuggestFile(ctx, callerOf(ctx).Name, comment, file)
}

func (s *server) importSuggested(ctx context.Context, id int64, options ImportOptions) (dictionary.Report, error) {
	how, err := options.file()
	if err != nil {
		return dictionary.Report{}, err
	}
	return s.Dictionaries.ImportSuggested(ctx, callerOf(ctx).Name, id, how)
}
