package dictionary

import (
	"cmp"
	"context"

	"github.com/jmoiron/sqlx"

	"longform/dictionary/match"
	"longform/internal/fault"
)

// Patch changes some fields of an entry. Nil leaves a field as it is.
type Patch struct {
	Abbreviation *string            `json:"abbreviation,omitempty"`
	Definition   *string            `json:"definition,omitempty"`
	Domains      *[]string          `json:"domains,omitempty"`
	Language     *string            `json:"language,omitempty"`
	Notes        *string            `json:"notes,omitempty" example:"Used in the Linux kernel."`
	Source       *string            `json:"source,omitempty"`
	Popularity   *float64           `json:"popularity,omitempty"`
	Warning      *string            `json:"warning,omitempty"`
	Extra        *map[string]string `json:"extra,omitempty"`
}

// ApplyTo returns f with the patch's fields in place of its own.
func (p Patch) ApplyTo(f Fields) Fields {
	return Fields{
		Abbreviation: *cmp.Or(p.Abbreviation, &f.Abbreviation),
		Definition:   *cmp.Or(p.Definition, &f.Definition),
		Domains:      *cmp.Or(p.Domains, &f.Domains),
		Language:     *cmp.Or(p.Language, &f.Language),
		Notes:        *cmp.Or(p.Notes, &f.Notes),
		Source:       *cmp.Or(p.Source, &f.Source),
		Popularity:   *cmp.Or(p.Popularity, &f.Popularity),
		Warning:      *cmp.Or(p.Warning, &f.Warning),
		Extra:        *cmp.Or(p.Extra, &f.Extra),
	}
}

// Entry returns the entry with this id.
func (s *Store) Entry(id int64) (Entry, error) {
	sh, item, err := s.find(id)
	return toEntry(item, sh.Name), err
}

// Add stores a sense. If the dictionary has it already, that entry is returned,
// with any fields that f gives in place of its own.
func (s *Store) Add(ctx context.Context, by Author, dictionary string, f Fields) (_ Entry, created bool, _ error) {
	f, err := clean(f)
	if err != nil {
		return Entry{}, false, err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	sh, err := s.shelfToWrite(dictionary)
	if err != nil {
		return Entry{}, false, err
	}
	item := toItem(0, f)
	if old, exists := findSame(sh.stack, &item); exists {
		entry, err := s.put(ctx, by, sh, old, addedAgain(old, item))
		return entry, false, err
	}
	c := change{author: by, action: actionAdd, add: []match.Item{item}}
	if err := s.commit(ctx, sh, &c); err != nil {
		return Entry{}, false, err
	}
	return toEntry(c.add[0], sh.Name), true, nil
}

// Update changes an entry, which keeps its id.
func (s *Store) Update(ctx context.Context, by Author, id int64, patch Patch) (Entry, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	sh, old, err := s.find(id)
	if err != nil {
		return Entry{}, err
	}
	f, err := clean(patch.ApplyTo(toFields(old)))
	if err != nil {
		return Entry{}, err
	}
	item := toItem(id, f)
	if other, exists := findSame(sh.stack, &item); exists && other.ID != id {
		return Entry{}, fault.New(fault.Conflict, "%s already has this sense, as entry %d", sh.Name, other.ID)
	}
	return s.put(ctx, by, sh, old, item)
}

func (s *Store) put(ctx context.Context, by Author, sh shelf, old, item match.Item) (Entry, error) {
	c := change{author: by, action: actionEdit}
	if item == old {
		c.confirm = []int64{old.ID}
	} else {
		c.put = []match.Item{item}
	}
	was, now := match.SenseKey(old.Abbreviation, old.Definition), match.SenseKey(item.Abbreviation, item.Definition)
	if was == now {
		return toEntry(item, sh.Name), s.commit(ctx, sh, &c)
	}
	// Mending a typo makes a new sense, and its votes go with it.
	_, err := s.recount(now, func(count func(*sqlx.Tx) error) error {
		c.also = func(tx *sqlx.Tx, _ int64) error {
			_, err := tx.Exec("INSERT OR IGNORE INTO votes SELECT ?, voter, value FROM votes WHERE sense = ?", now, was)
			return cmp.Or(err, count(tx))
		}
		return s.commit(ctx, sh, &c)
	})
	return toEntry(item, sh.Name), err
}

// Delete removes an entry. Its history stays.
func (s *Store) Delete(ctx context.Context, by Author, id int64) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	sh, _, err := s.find(id)
	if err != nil {
		return err
	}
	return s.commit(ctx, sh, &change{author: by, action: actionDelete, remove: []int64{id}})
}

func (s *Store) find(id int64) (shelf, match.Item, error) {
	for _, sh := range *s.shelves.Load() {
		if item, found := sh.stack.Get(id); found && !s.hides(&sh) {
			return sh, item, nil
		}
	}
	return shelf{}, match.Item{}, fault.New(fault.NotFound, "there is no entry with id %d", id)
}
