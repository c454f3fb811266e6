package dictionary

import (
	"context"
	"slices"

	"longform/dictionary/match"
	"longform/internal/database"
	"longform/internal/fault"
	"longform/internal/paging"
)

// Revision is one step in an entry's history.
type Revision struct {
	At      database.Time `json:"at"`
	Author  string        `json:"author"`
	Action  string        `json:"action" enum:"add,edit,delete,import,undo,starter"`
	Entry   *Fields       `json:"entry,omitempty" db:"-" doc:"The entry after this step. Absent if the step removed it."`
	Changes []FieldChange `json:"changes,omitempty" db:"-" doc:"How it differs from the entry before this step."`
}

// History returns the steps that made an entry what it is, newest first.
// A deleted entry has a history too.
func (s *Store) History(ctx context.Context, id int64) ([]Revision, error) {
	tx, err := s.db.Reader.Beginx()
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }() // it only reads
	var steps []Revision
	if err := tx.SelectContext(ctx, &steps, `SELECT at, author, action FROM changes
		WHERE id = (SELECT id FROM changes WHERE last_id >= ?1 ORDER BY last_id, id LIMIT 1) AND first_id <= ?1
		OR id IN (SELECT change_id FROM revisions WHERE id = ?1) ORDER BY id`, id); err != nil {
		return nil, err
	}
	if len(steps) == 0 {
		return nil, fault.New(fault.NotFound, "there is no entry with id %d", id)
	}
	// What one step left is what the next one found.
	states, err := selectItems(ctx, tx, "SELECT * FROM (SELECT "+itemColumns+" FROM revisions WHERE id = ?1 ORDER BY change_id) "+
		"UNION ALL SELECT "+itemColumns+" FROM entries WHERE id = ?1", id)
	for i, state := range states {
		if exists(state) {
			steps[i].Entry = new(toFields(state))
			if i > 0 && steps[i-1].Entry != nil {
				steps[i].Changes = differences(*steps[i-1].Entry, *steps[i].Entry)
			}
		}
	}
	slices.Reverse(steps)
	return steps, err
}

// exists is false for the blank revision that stands for no entry.
func exists(state match.Item) bool { return state.Abbreviation != "" }

// PastImport is an import that landed.
type PastImport struct {
	ID         int64         `json:"id"`
	At         database.Time `json:"at"`
	Author     string        `json:"author"`
	Dictionary string        `json:"dictionary"`
	Filename   string        `json:"filename"`
	Counts
	Rejected int  `json:"rejected"`
	Undone   bool `json:"undone"`
}

const selectImports = `SELECT imports.id, at, author, name AS dictionary, filename, added, updated, unchanged, removed, rejected, undone_by IS NOT NULL AS undone
	FROM imports JOIN changes USING (id) JOIN dictionaries ON dictionaries.id = dictionary_id`

// Imports lists the past imports, newest first.
func (s *Store) Imports(ctx context.Context, window paging.Window) (paging.List[PastImport], error) {
	return database.SelectPage[PastImport](ctx, s.db, window, selectImports+" ORDER BY imports.id DESC")
}

// PastImport returns one import.
func (s *Store) PastImport(ctx context.Context, id int64) (past PastImport, err error) {
	err = s.db.Reader.GetContext(ctx, &past, selectImports+" WHERE imports.id = ?", id)
	return past, orNoImport(err, id)
}

// Rejections returns the rows that an import rejected.
func (s *Store) Rejections(ctx context.Context, id int64) ([]Rejection, error) {
	var rejected database.JSON[[]Rejection]
	err := s.db.Reader.GetContext(ctx, &rejected, "SELECT rejections FROM imports WHERE id = ?", id)
	return rejected.V, orNoImport(err, id)
}

func orNoImport(err error, id int64) error {
	return database.OrNotFound(err, "there is no import with id %d", id)
}
