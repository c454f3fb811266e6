package handlers

import (
	"context"
	"net/http"

	"longform/dictionary"
	"longform/index"
	"longform/internal/access"
	"longform/internal/paging"
)

// NewEntry is a sense and where it goes.
type NewEntry struct {
	dictionary.Fields
	Dictionary string `json:"dictionary,omitempty" example:"team" doc:"Created if need be. By default, the one named default."`
}

// Vote is one caller's vote.
type Vote struct {
	Value int `json:"value" minimum:"-1" maximum:"1" example:"1" doc:"1 for, -1 against, 0 to take a vote back."`
}

// Tally is the votes on a sense.
type Tally struct {
	Votes int `json:"votes" doc:"Up-votes less down-votes."`
}

type storedEntry struct {
	Status int
	Body   dictionary.Entry
}

func (s *server) addEntryAPI() {
	const tag = "Entries"
	register(s, tag, endpoint{route: "POST /entries", role: access.Editor, status: http.StatusCreated,
		summary: "Add a sense; if the dictionary has it already, answer 200 with that entry"},
		func(ctx context.Context, in *struct{ Body NewEntry }) (*storedEntry, error) {
			entry, created, err := s.Dictionaries.Add(ctx, authorOf(ctx), in.Body.Dictionary, in.Body.Fields)
			if created {
				return &storedEntry{http.StatusCreated, entry}, err
			}
			return &storedEntry{http.StatusOK, entry}, err
		})

	answer(s, tag, endpoint{route: "GET /entries/{id}", role: access.Visitor, summary: "Get an entry"},
		func(_ context.Context, in *byID) (dictionary.Entry, error) { return s.Dictionaries.Entry(in.ID) })

	answer(s, tag, endpoint{route: "PATCH /entries/{id}", role: access.Editor, summary: "Change the fields given"},
		func(ctx context.Context, in *struct {
			ID   int64 `path:"id"`
			Body dictionary.Patch
		}) (dictionary.Entry, error) {
			return s.Dictionaries.Update(ctx, authorOf(ctx), in.ID, in.Body)
		})

	perform(s, tag, endpoint{route: "DELETE /entries/{id}", role: access.Editor, summary: "Delete an entry"},
		func(ctx context.Context, in *byID) error { return s.Dictionaries.Delete(ctx, authorOf(ctx), in.ID) })

	answer(s, tag, endpoint{route: "GET /entries/{id}/history", role: access.Reader, summary: "List who changed an entry, newest first"},
		func(ctx context.Context, in *struct {
			ID int64 `path:"id"`
			paging.Window
		}) (paging.List[dictionary.Revision], error) {
			steps, err := s.Dictionaries.History(ctx, in.ID)
			return paging.Of(steps, in.Window), err
		})

	answer(s, tag, endpoint{route: "GET /entries/{id}/documents", role: access.Reader, summary: "List the documents where a sense weighs most"},
		func(ctx context.Context, in *struct {
			ID int64 `path:"id"`
			paging.Window
		}) (paging.List[index.Hit], error) {
			entry, err := s.Dictionaries.Entry(in.ID)
			if err != nil {
				return paging.List[index.Hit]{}, err
			}
			return s.Corpus.Heaviest(ctx, entry.Definition, "", in.Window)
		})

	answer(s, tag, endpoint{route: "PUT /entries/{id}/vote", role: access.Visitor, summary: "Vote a sense up or down; each caller has one vote"},
		func(ctx context.Context, in *struct {
			ID   int64 `path:"id"`
			Body Vote
		}) (Tally, error) {
			return s.vote(ctx, in.ID, in.Body.Value)
		})
}

func (s *server) vote(ctx context.Context, id int64, value int) (tally Tally, err error) {
	if err = s.votes.take(ctx); err == nil {
		tally.Votes, err = s.Dictionaries.Vote(ctx, callerOf(ctx).Key, id, value)
	}
	return tally, err
}
