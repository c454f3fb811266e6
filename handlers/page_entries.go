package handlers

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/labstack/echo/v4"

	"longform/dictionary"
	"longform/index"
	"longform/internal/access"
	"longform/internal/fault"
	"longform/internal/paging"
)

const documentsOfEntry = 5

func (s *server) entryPage(c echo.Context) error {
	if index.IsMined(idOf(c)) {
		return done(c, "", fmt.Sprint("/mined/", idOf(c)))
	}
	ctx := c.Request().Context()
	var view struct {
		dictionary.Entry
		Votes     dictionary.Ballot
		Documents paging.List[index.Hit]
		History   []dictionary.Revision
	}
	var err error
	if view.Entry, err = s.Dictionaries.Entry(idOf(c)); err != nil {
		return err
	}
	if view.Votes, err = s.Dictionaries.BallotOf(ctx, callerOf(ctx).Key, view.Fields); err != nil {
		return err
	}
	if callerOf(ctx).Role >= access.Reader {
		if view.Documents, err = s.Corpus.Heaviest(ctx, view.Definition, "", paging.Window{Limit: documentsOfEntry}); err != nil {
			return err
		}
		if view.History, err = s.Dictionaries.History(ctx, view.ID); err != nil {
			return err
		}
	}
	return s.render(c, "entry", view)
}

type entryForm struct {
	dictionary.Entry
	Was              dictionary.Fields // as the form first showed it
	Dictionaries     []dictionary.Dictionary
	Comment, Problem string
}

// formFor returns the form for the entry in the path, or for a new one.
func (s *server) formFor(c echo.Context) (form entryForm, err error) {
	form.Dictionaries = s.Dictionaries.Dictionaries()
	if c.Param("id") != "" {
		form.Entry, err = s.Dictionaries.Entry(idOf(c))
		form.Was = form.Fields
		return form, err
	}
	form.Abbreviation, form.Definition, form.Dictionary = c.FormValue("abbreviation"), c.FormValue("definition"), c.FormValue("dictionary")
	form.Dictionary = cmp.Or(form.Dictionary, usualDictionary(form.Dictionaries))
	return form, nil
}

// usualDictionary is the one that a form offers: the team's own of the highest priority.
func usualDictionary(all []dictionary.Dictionary) string {
	for _, d := range all {
		if !d.Starter {
			return d.Name
		}
	}
	return dictionary.DefaultName
}

func (s *server) entryForm(c echo.Context) error {
	form, err := s.formFor(c)
	if err != nil {
		return err
	}
	return s.render(c, "entry-form", form)
}

// saveEntry writes for an editor, and suggests for anyone else.
func (s *server) saveEntry(c echo.Context) error {
	ctx := c.Request().Context()
	form, err := s.formFor(c)
	if err != nil {
		return err
	}
	// Only what was changed in the form is written, so that others' edits meanwhile stay.
	typed, err := fieldsInForm(c, "")
	form.Was, _ = fieldsInForm(c, "was-") // the page wrote these
	patch := dictionary.PatchBetween(form.Was, typed)
	form.Fields, form.Comment = typed, c.FormValue("comment")
	saved, editor := form.Entry, callerOf(ctx).Role >= access.Editor
	switch {
	case err != nil:
		err = fault.New(fault.Invalid, "the popularity must be a number")
	case editor && form.ID == 0:
		saved, _, err = s.Dictionaries.Add(ctx, authorOf(ctx), form.Dictionary, form.Fields)
	case editor:
		saved, err = s.Dictionaries.Update(ctx, authorOf(ctx), form.ID, patch)
	case form.ID == 0:
		_, err = s.suggestEntry(ctx, SuggestedEntry{NewEntry{form.Fields, form.Dictionary}, form.Comment})
	default:
		_, err = s.suggestCorrection(ctx, form.ID, Correction{patch, form.Comment})
	}
	switch {
	case err != nil: // show the form again, with what was typed
		problem := s.problemOf(err)
		form.Problem = problem.Detail
		return s.renderPart(c, problem.Status, "entry-form", "layout", form)
	case editor:
		return done(c, "saved", fmt.Sprint("/entries/", saved.ID))
	}
	return done(c, "suggested", "/", "q", form.Abbreviation)
}

func fieldsInForm(c echo.Context, prefix string) (dictionary.Fields, error) {
	field := func(name string) string { return c.FormValue(prefix + name) }
	popularity, err := strconv.ParseFloat(cmp.Or(field("popularity"), "0"), 64)
	return dictionary.Fields{
		Abbreviation: field("abbreviation"), Definition: field("definition"), Domains: []string{field("domains")}, Language: field("language"),
		Notes: field("notes"), Source: field("source"), Warning: field("warning"), Popularity: popularity,
	}, err
}

func (s *server) deleteEntry(c echo.Context) error {
	ctx := c.Request().Context()
	entry, err := s.Dictionaries.Entry(idOf(c))
	if err == nil {
		err = s.Dictionaries.Delete(ctx, authorOf(ctx), entry.ID)
	}
	if err != nil {
		return err
	}
	return done(c, "deleted", "/", "q", entry.Abbreviation)
}

func (s *server) castVote(c echo.Context) error {
	value, err := strconv.Atoi(c.FormValue("value"))
	if err != nil {
		return fault.New(fault.Invalid, "a vote is 1, -1 or 0")
	}
	if _, err := s.vote(c.Request().Context(), idOf(c), value); err != nil {
		return err
	}
	return done(c, "", fmt.Sprint("/entries/", idOf(c)))
}
