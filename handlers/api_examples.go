package handlers

import (
	"context"
	"net/http"

	"longform/dictionary"
	"longform/internal/access"
	"longform/internal/fault"
	"longform/internal/paging"
	"longform/internal/text"
)

// NewExample says what one use means.
type NewExample struct {
	Text       string `json:"text" example:"The MS source ran in positive mode."`
	Start      int    `json:"start" example:"4"`
	End        int    `json:"end" example:"6"`
	Definition string `json:"definition" example:"mass spectrometry"`
	Dictionary string `json:"dictionary,omitempty" doc:"It gets the sense if it lacks it. By default, any that has the sense, or else the one named default."`
}

// Confirmed says what became of some examples.
type Confirmed struct {
	Added     int `json:"added" doc:"Examples that count now."`
	NewSenses int `json:"new_senses" doc:"Entries that were added for them."`
	Pending   int `json:"pending" doc:"Examples that wait for an editor."`
}

type confirmedReply struct {
	Status int
	Body   Confirmed
}

func (s *server) addExampleAPI() {
	const tag = "Expansion"
	register(s, tag, endpoint{route: "POST /examples", role: access.Visitor, bodyLimit: maxText,
		summary: "Confirm what uses mean; an editor's count at once, and others' wait for review (202). Their sentences are kept"},
		func(ctx context.Context, in *struct {
			Body []NewExample `maxItems:"10000"`
		}) (*confirmedReply, error) {
			confirmed, err := s.confirm(ctx, in.Body)
			if confirmed.Pending > 0 {
				return &confirmedReply{http.StatusAccepted, confirmed}, err
			}
			return &confirmedReply{http.StatusOK, confirmed}, err
		})

	answer(s, tag, endpoint{route: "GET /examples", role: access.Reader, summary: "List the confirmed uses, newest first"},
		func(ctx context.Context, in *struct {
			Entry []int64 `query:"entry,explode" maxItems:"100" doc:"Only those of the entry with this id."`
			paging.Window
		}) (paging.List[dictionary.Example], error) {
			return s.Dictionaries.Examples(ctx, in.Window, in.Entry...)
		})

	perform(s, tag, endpoint{route: "DELETE /examples/{id}", role: access.Editor, summary: "Delete a confirmed use and its sentence"},
		func(ctx context.Context, in *byID) error { return s.Dictionaries.DeleteExample(ctx, in.ID) })
}

// confirm stores examples for an editor, and queues them for anyone else.
func (s *server) confirm(ctx context.Context, examples []NewExample) (done Confirmed, err error) {
	confirmations := make([]dictionary.Confirmation, len(examples))
	for i, e := range examples {
		spans, err := text.InBytes(e.Text, [][2]int{{e.Start, e.End}})
		if err != nil {
			return done, fault.New(fault.Invalid, "example %d: %v", i+1, err)
		}
		confirmations[i] = dictionary.Confirmation{Use: dictionary.UseAt(e.Text, spans[0]), Definition: e.Definition, Dictionary: e.Dictionary}
	}
	if callerOf(ctx).Role >= access.Editor {
		done.Added = len(examples)
		done.NewSenses, err = s.Dictionaries.AddExamples(ctx, authorOf(ctx), confirmations)
		return done, err
	}
	for range confirmations {
		if err := s.suggestions.take(ctx); err != nil {
			return done, err
		}
	}
	for i := 0; i < len(confirmations) && err == nil; i++ {
		_, err = s.Dictionaries.SuggestExample(ctx, callerOf(ctx).Name, confirmations[i])
	}
	return Confirmed{Pending: len(examples)}, err
}
