package dictionary

import (
	"context"
	"fmt"
	"slices"

	"github.com/jmoiron/sqlx"

	"longform/dictionary/match"
	"longform/internal/fault"
)

// LaterEdits says what an undo does with entries that changed after the import.
type LaterEdits string

// By default an undo refuses to run if there are any.
const (
	KeepEdits    LaterEdits = "keep"
	DiscardEdits LaterEdits = "discard"
)

// Undone says what an undo did.
type Undone struct {
	Removed  int     `json:"removed" doc:"Entries that the import had added."`
	Restored int     `json:"restored" doc:"Entries that it had updated or removed."`
	Kept     []Entry `json:"kept" doc:"Entries left as they are, because they changed after the import."`
}

// Undo takes back an import. If it refuses because of later edits, Kept lists them.
func (s *Store) Undo(ctx context.Context, by Author, importID int64, later LaterEdits) (Undone, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	past, err := s.PastImport(ctx, importID)
	if err != nil {
		return Undone{}, err
	} else if past.Undone {
		return Undone{}, fault.New(fault.Conflict, "import %d is already undone", importID)
	}
	sh, err := s.shelfToWrite(past.Dictionary)
	if err != nil {
		return Undone{}, err
	}
	u := undoing{stack: sh.stack, discard: later == DiscardEdits, change: change{author: by, action: actionUndo}}
	if err := u.plan(ctx, s.db.Reader, importID); err != nil {
		return Undone{}, err
	}
	result := Undone{Removed: len(u.remove), Restored: len(u.put), Kept: []Entry{}}
	for _, item := range u.edited {
		result.Kept = append(result.Kept, toEntry(item, sh.Name))
	}
	if len(u.edited) > 0 && later != KeepEdits && later != DiscardEdits {
		return Undone{Kept: result.Kept}, u.conflict()
	}
	u.also = func(tx *sqlx.Tx, _ int64) error {
		_, err := tx.Exec("UPDATE imports SET undone_by = ? WHERE id = ?", u.id, importID)
		return err
	}
	if err := s.commit(ctx, sh, &u.change); err != nil {
		return Undone{}, err
	}
	return result, nil
}

type undoing struct {
	change
	stack   match.Stack
	discard bool
	// left is what the import left of each entry that has been revised since.
	left map[int64]match.Item
	// confirmed is the ids, in order, of the entries that it added and that later writes gave again.
	confirmed []int64
	// edited is the entries that stay as later changes left them.
	edited []match.Item
}

func (u *undoing) plan(ctx context.Context, db *sqlx.DB, importID int64) error {
	var added struct{ First, Last int64 }
	if err := db.GetContext(ctx, &added, "SELECT first_id AS first, last_id AS last FROM changes WHERE id = ?", importID); err != nil {
		return err
	}
	// What it removed does not come back if the import that added it has been undone since.
	before, err := selectItems(ctx, db, "SELECT "+itemColumns+` FROM revisions AS r WHERE change_id = ?1
		AND (id IN (SELECT id FROM entries) OR NOT EXISTS (SELECT 1 FROM imports JOIN changes USING (id) WHERE undone_by > ?1 AND r.id BETWEEN first_id AND last_id))`, importID)
	if err != nil {
		return err
	}
	if err := db.SelectContext(ctx, &u.confirmed, `SELECT DISTINCT value FROM changes LEFT JOIN imports USING (id), json_each(confirmed)
		WHERE changes.id > ? AND undone_by IS NULL AND value BETWEEN ? AND ? ORDER BY value`, importID, added.First, added.Last); err != nil {
		return err
	}
	u.left = map[int64]match.Item{}
	for state, err := range queryItems(ctx, db, nil, "SELECT "+itemColumns+` FROM revisions WHERE change_id > ?1
		AND (id BETWEEN ?2 AND ?3 OR id IN (SELECT id FROM revisions WHERE change_id = ?1)) ORDER BY change_id DESC`, importID, added.First, added.Last) {
		if err != nil {
			return err
		}
		u.left[state.ID] = state
	}
	removing := map[int64]bool{}
	for id := added.First; id <= added.Last; id++ {
		if current, present := u.stack.Get(id); present && u.mayRevert(current) {
			u.remove = append(u.remove, id)
			if len(before) > 0 {
				removing[id] = true
			}
		}
	}
	for _, old := range before {
		current, _ := u.stack.Get(old.ID)
		if current.ID = old.ID; current == old || !u.mayRevert(current) {
			continue
		}
		// The sense may have been entered again since, under another id.
		if other, taken := findSame(u.stack, &old); taken && other.ID != old.ID && !removing[other.ID] {
			u.edited = append(u.edited, other)
		} else {
			u.put = append(u.put, old)
		}
	}
	return nil
}

// mayRevert compares contents, so a later edit that was itself taken back is no obstacle.
func (u *undoing) mayRevert(current match.Item) bool {
	left, revised := u.left[current.ID]
	_, confirmed := slices.BinarySearch(u.confirmed, current.ID)
	if !confirmed && (!revised || left == current) || u.discard {
		return true
	}
	if !exists(current) {
		current = left
	}
	u.edited = append(u.edited, current)
	return false
}

func (u *undoing) conflict() error {
	names := firstFew(u.edited, func(item match.Item) string { return fmt.Sprintf("%s (entry %d)", item.Abbreviation, item.ID) })
	return fault.New(fault.Conflict, "nothing was undone, because entries have been written again since the import: %s. Say whether to keep or discard those edits", names)
}
