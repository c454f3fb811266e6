package dictionary

import (
	"cmp"
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jmoiron/sqlx"

	"longform/internal/fault"
	"longform/internal/text"
)

const (
	// DefaultName is the dictionary that a write goes to when it names none.
	DefaultName = "default"

	// MinedName stands for the senses that documents define. They rank below a team's dictionaries and above the starters.
	MinedName     = "mined"
	minedPriority = -5

	maxNameLength   = 100
	maxDictionaries = 1000
)

// Dictionary is a named set of entries.
type Dictionary struct {
	ID       int64  `json:"id"`
	Name     string `json:"name"`
	Priority int    `json:"priority" doc:"Senses from a dictionary of higher priority rank first."`
	Enabled  bool   `json:"enabled" doc:"When false, look-ups leave it out unless they name it."`
	Starter  bool   `json:"starter" doc:"Whether it came with Longform."`
	Entries  int    `json:"entries" db:"-"`
}

// Settings are the parts of a dictionary that can change. Nil leaves one as it is.
type Settings struct {
	Name     *string `json:"name,omitempty" example:"team"`
	Priority *int    `json:"priority,omitempty" doc:"0 for a new dictionary; the starters have -10."`
	Enabled  *bool   `json:"enabled,omitempty"`
}

// Dictionaries lists the dictionaries, the highest priority first.
func (s *Store) Dictionaries() []Dictionary {
	list := []Dictionary{}
	for _, sh := range *s.shelves.Load() {
		if !s.hides(&sh) {
			list = append(list, sh.Dictionary)
		}
	}
	return list
}

// Len is the number of entries in those dictionaries.
func (s *Store) Len() (entries int) {
	for _, d := range s.Dictionaries() {
		entries += d.Entries
	}
	return entries
}

// CreateDictionary adds an empty dictionary.
func (s *Store) CreateDictionary(ctx context.Context, settings Settings) (Dictionary, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.configure(ctx, shelf{Dictionary: Dictionary{Enabled: true}}, settings)
}

// UpdateDictionary renames, reprioritises or switches a dictionary.
func (s *Store) UpdateDictionary(ctx context.Context, id int64, settings Settings) (Dictionary, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	sh, err := s.shelfByID(id)
	if err != nil {
		return Dictionary{}, err
	}
	return s.configure(ctx, sh, settings)
}

func (s *Store) configure(ctx context.Context, sh shelf, settings Settings) (_ Dictionary, err error) {
	sh.Priority, sh.Enabled = *cmp.Or(settings.Priority, &sh.Priority), *cmp.Or(settings.Enabled, &sh.Enabled)
	if sh.Name, err = cleanName(*cmp.Or(settings.Name, &sh.Name)); err != nil {
		return Dictionary{}, err
	}
	if other, taken := s.shelfNamed(sh.Name); taken && other.ID != sh.ID {
		return Dictionary{}, fault.New(fault.Conflict, "there is already a dictionary named %q", other.Name)
	}
	if err := s.db.Write(ctx, func(tx *sqlx.Tx) error { return s.saveDictionary(tx, &sh.Dictionary) }); err != nil {
		return Dictionary{}, err
	}
	s.replace(sh.ID, sh)
	return sh.Dictionary, nil
}

// saveDictionary inserts d if it has no ID yet, and otherwise updates it.
func (s *Store) saveDictionary(tx *sqlx.Tx, d *Dictionary) error {
	if d.ID == 0 {
		if len(*s.shelves.Load()) >= maxDictionaries {
			return fault.New(fault.Invalid, "a data folder holds at most %d dictionaries", maxDictionaries)
		}
		return tx.Get(&d.ID, "INSERT INTO dictionaries (name, priority, enabled, starter) VALUES (?, ?, ?, ?) RETURNING id",
			d.Name, d.Priority, d.Enabled, d.Starter)
	}
	// Suggestions name their dictionary, because it may not exist yet.
	_, err := tx.Exec(`UPDATE suggestions SET dictionary = ? WHERE dictionary = (SELECT name FROM dictionaries WHERE id = ?);
		UPDATE dictionaries SET name = ?, priority = ?, enabled = ? WHERE id = ?`, d.Name, d.ID, d.Name, d.Priority, d.Enabled, d.ID)
	return err
}

// DeleteDictionary removes a dictionary with its entries and their history.
func (s *Store) DeleteDictionary(ctx context.Context, id int64) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if _, err := s.shelfByID(id); err != nil {
		return err
	}
	if err := s.db.Write(ctx, func(tx *sqlx.Tx) error {
		_, err := tx.Exec("DELETE FROM dictionaries WHERE id = ?", id)
		return err
	}); err != nil {
		return err
	}
	s.replace(id)
	s.cache.remove(id)
	return nil
}

func (s *Store) shelfByID(id int64) (shelf, error) {
	sh, found := s.shelfWhere(func(sh *shelf) bool { return sh.ID == id && !s.hides(sh) })
	if !found {
		return sh, fault.New(fault.NotFound, "there is no dictionary with id %d", id)
	}
	return sh, nil
}

// shelfNamed ignores case, and finds hidden starters too.
func (s *Store) shelfNamed(name string) (shelf, bool) {
	name = text.Normalize(text.Squeeze(name))
	return s.shelfWhere(func(sh *shelf) bool { return strings.EqualFold(text.Normalize(sh.Name), name) })
}

// shelfToWrite returns the dictionary of this name, or one without an ID that the write will create.
func (s *Store) shelfToWrite(name string) (shelf, error) {
	name, err := cleanName(cmp.Or(name, DefaultName))
	if err != nil {
		return shelf{}, err
	}
	sh, found := s.shelfNamed(name)
	if !found {
		sh.Dictionary = Dictionary{Name: name, Enabled: true}
	} else if s.hides(&sh) {
		return sh, fault.New(fault.Conflict, "%q is a starter dictionary, and this run leaves those out", sh.Name)
	}
	return sh, nil
}

func cleanName(name string) (string, error) {
	name = text.Squeeze(name)
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return "", fault.New(fault.Invalid, "a dictionary needs a name of 1 to %d printable characters", maxNameLength)
	}
	if strings.EqualFold(name, MinedName) {
		return "", fault.New(fault.Invalid, "the name %q is kept for the pairs found in documents: choose another", MinedName)
	}
	return name, nil
}
