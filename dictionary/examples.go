package dictionary

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/jmoiron/sqlx"

	"longform/dictionary/match"
	"longform/internal/contraction"
	"longform/internal/database"
	"longform/internal/fault"
	"longform/internal/paging"
	"longform/internal/text"
)

// SourceOfExamples is the source of an entry that was added for an example. Unlike a team's other entries, it outranks nothing.
const SourceOfExamples = "a confirmed use"

// Use is an abbreviation in its sentence.
type Use struct {
	Opening      string `json:"opening" doc:"The sentence up to the abbreviation."`
	Abbreviation string `json:"abbreviation"`
	Closing      string `json:"closing" doc:"The rest of the sentence."`
}

// UseAt cuts out the sentence around a span, on one line.
func UseAt(s string, span text.Span) Use {
	around := text.SentenceAround(s, span)
	// The marks keep the spaces next to the abbreviation.
	opening, closing := text.Squeeze(s[min(around.Start, span.Start):span.Start]+"|"), text.Squeeze("|"+s[span.End:max(around.End, span.End)])
	return Use{opening[:len(opening)-1], text.Squeeze(s[span.Start:span.End]), closing[1:]}
}

// Confirmation says what a use means.
type Confirmation struct {
	Use
	Definition string
	// Dictionary gets the sense if it lacks it. If none is named, any that has the sense will do.
	Dictionary string
}

// Example is a stored confirmation.
type Example struct {
	ID      int64  `json:"id"`
	EntryID int64  `json:"entry_id" db:"entry_id"`
	Author  string `json:"author"`
	Use
	Definition string `json:"definition" doc:"Empty if the entry has been deleted."`
}

// AddExamples stores confirmations, and returns how many senses were new. A later one for the same use replaces the earlier.
func (s *Store) AddExamples(ctx context.Context, by Author, confirmations []Confirmation) (newSenses int, _ error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	var batches []*exampleBatch
	byName := map[string]*exampleBatch{}
	for i, confirmation := range confirmations {
		sh, item, err := s.placeExample(confirmation)
		if err != nil {
			return 0, fault.New(fault.KindOf(err), "example %d: %v", i+1, err)
		}
		name := text.Fold(sh.Name)
		if byName[name] == nil {
			byName[name] = &exampleBatch{shelf: sh, change: change{author: by, action: actionAdd}, added: map[int64]int{}}
			batches = append(batches, byName[name])
		}
		byName[name].include(confirmation.Use, item)
	}
	for _, b := range batches {
		b.change.also = func(tx *sqlx.Tx, dictionaryID int64) error { return b.write(ctx, tx, dictionaryID) }
		if err := s.commit(ctx, b.shelf, &b.change); err != nil {
			return newSenses, err
		}
		newSenses += len(b.change.add)
	}
	return newSenses, nil
}

// placeExample finds a confirmation's entry, or returns an item with no ID to add.
func (s *Store) placeExample(c Confirmation) (shelf, match.Item, error) {
	f, err := clean(Fields{Abbreviation: c.Abbreviation, Definition: c.Definition})
	if err != nil {
		return shelf{}, match.Item{}, err
	}
	sh, err := s.shelfToWrite(c.Dictionary)
	if err != nil {
		return shelf{}, match.Item{}, err
	}
	view := &View{Scope: match.Scope{Sources: []match.Source{{Stack: sh.stack}}}, shelves: []*shelf{&sh}}
	if c.Dictionary == "" {
		view, err = s.View(Filter{})
	}
	singular, definition := contraction.Singular(f.Abbreviation, f.Definition)
	for _, sense := range [][2]string{{f.Abbreviation, f.Definition}, {singular, definition}} {
		for _, hit := range view.WithSense(match.HashSense(match.SenseKey(sense[0], sense[1]))) {
			if item := hit.Item(); item.Abbreviation == sense[0] {
				return *view.shelves[hit.Source], item, err
			}
		}
	}
	f.Source = SourceOfExamples
	return sh, toItem(0, f), err
}

// An exampleBatch is the confirmations for one dictionary.
type exampleBatch struct {
	shelf   shelf
	change  change
	added   map[int64]int // places in change.add, by identity
	uses    []Use
	entries []match.Item
}

func (b *exampleBatch) include(use Use, item match.Item) {
	if _, known := b.added[identity(&item)]; item.ID == 0 && !known {
		b.added[identity(&item)], b.change.add = len(b.change.add), append(b.change.add, item)
	}
	b.uses, b.entries = append(b.uses, use), append(b.entries, item)
}

func (b *exampleBatch) write(ctx context.Context, tx *sqlx.Tx, dictionaryID int64) error {
	return database.InsertRows(ctx, tx, "REPLACE INTO examples VALUES ?", "(NULL, ?, ?, ?, ?, ?, ?)", len(b.uses), func(to []any, i int) []any {
		use, entry := b.uses[i], b.entries[i]
		if entry.ID == 0 {
			entry = b.change.add[b.added[identity(&entry)]]
		}
		return append(to, dictionaryID, entry.ID, b.change.author.Name, use.Opening, use.Abbreviation, use.Closing)
	})
}

// SuggestExample queues a confirmation.
func (s *Store) SuggestExample(ctx context.Context, author string, c Confirmation) (Suggestion, error) {
	sh, item, err := s.placeExample(c)
	use, encodingErr := json.Marshal(c.Use)
	if err = cmp.Or(err, encodingErr); err != nil {
		return Suggestion{}, err
	}
	proposed := Fields{Abbreviation: item.Abbreviation, Definition: item.Definition}
	return s.enqueue(ctx, Suggestion{Kind: KindExample, Author: author, Dictionary: sh.Name, Proposed: &proposed, Use: &c.Use}, use)
}

const selectExamples = `SELECT examples.id, entry_id, author, opening, examples.abbreviation, closing, coalesce(definition, '') AS definition
	FROM examples LEFT JOIN entries ON entries.id = entry_id`

// Examples lists the examples, newest first: those of some entries if any is named, and otherwise all.
func (s *Store) Examples(ctx context.Context, window paging.Window, entries ...int64) (paging.List[Example], error) {
	condition := ""
	if len(entries) > 0 {
		condition = " WHERE entry_id IN (" + strings.Trim(database.IDList(entries), "[]") + ")"
	}
	return database.SelectPage[Example](ctx, s.db, window, selectExamples+condition+" ORDER BY examples.id DESC")
}

// DeleteExample removes an example and its sentence.
func (s *Store) DeleteExample(ctx context.Context, id int64) error {
	defer s.version.Add(1)
	return database.OrNotFound(s.db.Write(ctx, func(tx *sqlx.Tx) error {
		return tx.Get(&id, "DELETE FROM examples WHERE id = ? RETURNING id", id)
	}), "there is no example with id %d", id)
}
