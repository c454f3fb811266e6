package dictionary

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/jmoiron/sqlx"
)

const (
	starterPriority = -10
	starterSource   = "model-written"
)

// seedStarters adds each starter file that is new, and brings in the changes to the others.
func (s *Store) seedStarters(ctx context.Context, files fs.FS) error {
	names, err := fs.Glob(files, "*.tsv")
	if err != nil {
		return err
	}
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		if err == nil {
			err = s.seed(ctx, name, content)
		}
		if err != nil {
			return fmt.Errorf("starter %s: %w", name, err)
		}
	}
	return nil
}

func (s *Store) seed(ctx context.Context, filename string, content []byte) error {
	domain, version := strings.TrimSuffix(filename, ".tsv"), int64(xxhash.Sum64(content))
	var seeded struct{ Version, Dictionary int64 }
	err := s.db.Reader.GetContext(ctx, &seeded, "SELECT version, coalesce(dictionary_id, 0) AS dictionary FROM starters WHERE name = ?", domain)
	sh, present := s.shelfWhere(func(sh *shelf) bool { return sh.ID == seeded.Dictionary })
	switch {
	case errors.Is(err, sql.ErrNoRows):
		sh.Dictionary = Dictionary{Name: "starter-" + domain, Priority: starterPriority, Enabled: true, Starter: true}
		if _, taken := s.shelfNamed(sh.Name); taken {
			return nil
		}
	case err != nil || !present || seeded.Version == version:
		return err
	}
	rows, report, err := readRows(ctx, File{Name: filename, Content: content}, new(runningImport))
	if err != nil {
		return err
	} else if len(report.Rejected) > 0 {
		return errors.New(summarize(report.Rejected))
	}
	for i, item := range rows.items {
		fields := toFields(item)
		fields.Domains, fields.Language, fields.Source = []string{domain}, "en", starterSource
		rows.items[i] = toItem(0, fields)
	}
	spared, err := s.touchedByPeople(ctx, sh.ID)
	if err != nil {
		return err
	}
	c := plan(sh.stack, rows, true, spared, &report)
	c.author, c.action = Author{Name: "Longform"}, actionStarter
	c.also = func(tx *sqlx.Tx, dictionaryID int64) error {
		_, err := tx.Exec("INSERT OR REPLACE INTO starters VALUES (?, ?, ?)", domain, version, dictionaryID)
		return err
	}
	return s.commit(ctx, sh, c)
}

// touchedByPeople returns the identities, past and present, of the entries that
// people have added to a starter, edited in it or removed from it.
func (s *Store) touchedByPeople(ctx context.Context, dictionaryID int64) (map[int64]bool, error) {
	ids := " WHERE id IN (" + writtenBy("dictionary_id = ?1 AND action != ?2") + ")"
	items, err := selectItems(ctx, s.db.Reader,
		"SELECT "+itemColumns+" FROM entries"+ids+" UNION ALL SELECT "+itemColumns+" FROM revisions"+ids, dictionaryID, actionStarter)
	identities := map[int64]bool{}
	for _, item := range items {
		identities[identity(&item)] = true
	}
	return identities, err
}
