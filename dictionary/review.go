package dictionary

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jmoiron/sqlx"

	"longform/dictionary/match"
	"longform/internal/database"
	"longform/internal/fault"
	"longform/internal/paging"
)

// maxRelated is how many of an abbreviation's present senses an editor is shown.
const maxRelated = 20

// Pending is a suggestion, with what an editor should know before deciding.
type Pending struct {
	Suggestion
	Changes    []FieldChange `json:"changes,omitempty" doc:"What approving would change, beside adding a sense."`
	Duplicates []Entry       `json:"duplicates,omitempty" doc:"Entries that already have this sense."`
	Conflicts  []Entry       `json:"conflicts,omitempty" doc:"Entries that give the abbreviation another sense."`
	Repeats    []int64       `json:"repeats,omitempty" doc:"Other suggestions in this list with the same sense, or for the same entry."`
	Stale      bool          `json:"stale,omitempty" doc:"The entry has changed or gone since the correction was suggested."`
}

// Decision is the outcome of approving or rejecting one suggestion.
type Decision struct {
	ID     int64   `json:"id"`
	Error  string  `json:"error,omitempty" doc:"Why the suggestion could not be decided."`
	Entry  *Entry  `json:"entry,omitempty"`
	Import *Report `json:"import,omitempty"`
}

type suggestionRow struct {
	Suggestion
	EntryID  int64                  `db:"entry_id"`
	Proposed database.JSON[*Fields] `db:"proposed"`
	Original database.JSON[*Fields] `db:"original"`
	Use      database.JSON[*Use]    `db:"use"`
}

const selectSuggestions = `SELECT id, kind, at, author, comment, dictionary, entry_id, proposed, original, filename,
	iif(kind = 'file', length(content), 0) AS bytes, iif(kind = 'example', CAST(content AS TEXT), 'null') AS use FROM suggestions`

func (r suggestionRow) suggestion() Suggestion {
	r.Suggestion.EntryID, r.Suggestion.Proposed, r.Suggestion.Original, r.Suggestion.Use = r.EntryID, r.Proposed.V, r.Original.V, r.Use.V
	return r.Suggestion
}

// Suggestion returns one suggestion that is waiting.
func (s *Store) Suggestion(ctx context.Context, id int64) (Suggestion, error) {
	var row suggestionRow
	err := s.db.Reader.GetContext(ctx, &row, selectSuggestions+" WHERE id = ?", id)
	return row.suggestion(), orNoSuggestion(err, id)
}

// Queue lists the suggestions that are waiting, oldest first.
func (s *Store) Queue(ctx context.Context, window paging.Window) (paging.List[Pending], error) {
	rows, err := database.SelectPage[suggestionRow](ctx, s.db, window, selectSuggestions+" ORDER BY id")
	queue := paging.List[Pending]{Total: rows.Total, Results: make([]Pending, len(rows.Results))}
	subjects := map[string][]int{}
	for i, row := range rows.Results {
		p := &queue.Results[i]
		if p.Suggestion = row.suggestion(); p.Kind == KindFile || p.Kind == KindExample {
			continue
		}
		err = cmp.Or(err, s.compare(p))
		subject := match.SenseKey(p.Proposed.Abbreviation, p.Proposed.Definition)
		if p.Kind == KindCorrection {
			subject = fmt.Sprint(p.EntryID)
		}
		for _, earlier := range subjects[subject] {
			p.Repeats = append(p.Repeats, queue.Results[earlier].ID)
			queue.Results[earlier].Repeats = append(queue.Results[earlier].Repeats, p.ID)
		}
		if len(subjects[subject]) < maxRelated {
			subjects[subject] = append(subjects[subject], i)
		}
	}
	return queue, err
}

// compare sets a suggestion beside the entries that there are now.
func (s *Store) compare(p *Pending) error {
	view, err := s.View(Filter{})
	if err != nil {
		return err
	}
	sense := match.HashSense(match.SenseKey(p.Proposed.Abbreviation, p.Proposed.Definition))
	for _, hit := range view.WithSense(sense) {
		if entry := view.Entry(hit); entry.ID != p.EntryID {
			p.Duplicates = append(p.Duplicates, entry)
		}
	}
	for hit := range view.Search(match.Pass{Field: match.Abbreviation, Test: match.Exact, Query: p.Proposed.Abbreviation}) {
		if entry := view.Entry(hit); hit.Sense() != sense && entry.ID != p.EntryID {
			if p.Conflicts = append(p.Conflicts, entry); len(p.Conflicts) == maxRelated {
				break
			}
		}
	}
	// An editor must see all that approving would publish or overwrite, as things stand now.
	before, after := Fields{Abbreviation: p.Proposed.Abbreviation, Definition: p.Proposed.Definition}, *p.Proposed
	if p.Kind == KindCorrection {
		_, current, err := s.find(p.EntryID)
		if before, p.Stale = *p.Original, err != nil || current != toItem(p.EntryID, *p.Original); err == nil {
			before = toFields(current)
		}
		after = PatchBetween(*p.Original, after).ApplyTo(before)
	} else {
		sh, _ := s.shelfNamed(p.Dictionary) // a dictionary that is not there yet has no entries
		if old, exists := findSame(sh.stack, new(toItem(0, after))); exists {
			before, after = toFields(old), toFields(addedAgain(old, toItem(0, after)))
		}
	}
	p.Changes = differences(before, after)
	return nil
}

// Decide approves or rejects suggestions, each on its own: one that cannot be
// approved stays in the queue and does not stop the rest.
func (s *Store) Decide(ctx context.Context, editor string, ids []int64, approve bool) ([]Decision, error) {
	decisions := make([]Decision, len(ids))
	for i, id := range ids {
		var err error
		if decisions[i].ID = id; approve {
			err = s.approve(ctx, editor, &decisions[i])
		} else {
			err = s.db.Write(ctx, func(tx *sqlx.Tx) error { return takeSuggestion(tx, id) })
		}
		if err != nil && fault.KindOf(err) == fault.Internal {
			return nil, err
		} else if err != nil {
			decisions[i] = Decision{ID: id, Error: err.Error()}
		}
	}
	return decisions, nil
}

func (s *Store) approve(ctx context.Context, editor string, d *Decision) error {
	suggestion, err := s.Suggestion(ctx, d.ID)
	if err != nil {
		return err
	}
	var entry Entry
	switch by := suggestion.approvedBy(editor); suggestion.Kind {
	case KindFile:
		report, err := s.ImportSuggested(ctx, editor, d.ID, File{})
		d.Import = &report
		return err
	case KindExample:
		_, err := s.AddExamples(ctx, by, []Confirmation{{*suggestion.Use, suggestion.Proposed.Definition, suggestion.Dictionary}})
		return err
	case KindCorrection:
		// Only the fields that its author changed: edits made since then stay.
		entry, err = s.Update(ctx, by, suggestion.EntryID, PatchBetween(*suggestion.Original, *suggestion.Proposed))
	default:
		entry, _, err = s.Add(ctx, by, suggestion.Dictionary, *suggestion.Proposed)
	}
	d.Entry = &entry
	return err
}

// ImportSuggested previews or approves a suggested file. The name and content of how are ignored.
func (s *Store) ImportSuggested(ctx context.Context, editor string, id int64, how File) (Report, error) {
	suggestion, err := s.Suggestion(ctx, id)
	if err != nil {
		return Report{}, err
	} else if suggestion.Kind != KindFile {
		return Report{}, fault.New(fault.Invalid, "suggestion %d is not a file", id)
	}
	if err := s.db.Reader.GetContext(ctx, &how.Content, "SELECT content FROM suggestions WHERE id = ?", id); err != nil {
		return Report{}, orNoSuggestion(err, id)
	}
	how.Name, how.Dictionary = suggestion.Filename, cmp.Or(how.Dictionary, suggestion.Dictionary)
	return s.Import(ctx, suggestion.approvedBy(editor), how)
}

func (s Suggestion) approvedBy(editor string) Author {
	if s.Author == editor {
		return Author{editor, s.ID}
	}
	return Author{s.Author + ", approved by " + editor, s.ID}
}
