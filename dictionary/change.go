package dictionary

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"

	"longform/dictionary/match"
	"longform/internal/database"
)

// What a change can be, as an entry's history names it.
const (
	actionAdd     = "add"
	actionEdit    = "edit"
	actionDelete  = "delete"
	actionImport  = "import"
	actionUndo    = "undo"
	actionStarter = "starter"
)

// Author says who is writing.
type Author struct {
	Name string
	// suggestion is the one that this write approves. It leaves the queue in the same transaction.
	suggestion int64
}

// A change is one transaction on one dictionary. Every write of entries is one.
type change struct {
	id     int64 // set by commit
	author Author
	action string

	add     []match.Item // commit gives these their IDs
	put     []match.Item // new contents for entries that exist, or once did
	remove  []int64
	confirm []int64 // entries given again as they are, which undoing an earlier import must not take silently

	also     func(tx *sqlx.Tx, dictionaryID int64) error // more to write, if not nil
	progress func(rows int)
}

// commit writes a change to SQLite and then publishes it. The caller holds s.writing.
func (s *Store) commit(ctx context.Context, sh shelf, c *change) error {
	touched := slices.Clone(c.remove)
	for _, item := range c.put {
		touched = append(touched, item.ID)
	}
	at := time.Now().UnixNano()
	built := make(chan match.Stack, 1)
	err := s.db.Write(ctx, func(tx *sqlx.Tx) error {
		if sh.ID == 0 {
			if err := s.saveDictionary(tx, &sh.Dictionary); err != nil {
				return err
			}
		}
		if err := c.begin(tx, sh.ID, at); err != nil {
			return err
		}
		// The index is built on another core while SQLite takes the rows.
		current := c.add
		if len(c.put) > 0 {
			current = slices.Concat(c.put, c.add)
		}
		go func() { built <- s.cache.save(sh.ID, sh.stack.Apply(c.id, touched, current), c.id, at) }()
		return c.write(ctx, tx, sh.ID, touched)
	})
	if c.id != 0 { // the index was begun, and may have left a file
		if stack := <-built; err == nil {
			sh.stack = stack
			s.replace(sh.ID, sh)
		}
		s.cache.prune(sh.ID, sh.stack)
	}
	return err
}

// begin gives the change and its new entries their ids.
func (c *change) begin(tx *sqlx.Tx, dictionaryID, at int64) error {
	last, err := database.LastID(tx, "entries")
	if err != nil {
		return err
	}
	for i := range c.add {
		c.add[i].ID = last + 1 + int64(i)
	}
	return tx.Get(&c.id, "INSERT INTO changes (dictionary_id, at, author, action, first_id, last_id, confirmed) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
		dictionaryID, at, c.author.Name, c.action, last+1, last+int64(len(c.add)), database.IDList(c.confirm))
}

func (c *change) write(ctx context.Context, tx *sqlx.Tx, dictionaryID int64, touched []int64) error {
	if len(touched) > 0 {
		ids := database.IDList(touched)
		if _, err := tx.ExecContext(ctx, `
			INSERT INTO revisions SELECT ?, `+itemColumns+` FROM entries WHERE id IN (SELECT value FROM json_each(?));
			INSERT OR IGNORE INTO revisions SELECT ?, value, '', '', 0, '', '', '', '', '', '' FROM json_each(?);
			DELETE FROM entries WHERE id IN (SELECT value FROM json_each(?))`, c.id, ids, c.id, ids, ids); err != nil {
			return err
		}
	}
	for _, items := range [][]match.Item{c.put, c.add} {
		if err := c.insert(ctx, tx, dictionaryID, items); err != nil {
			return err
		}
	}
	if c.author.suggestion != 0 {
		if err := takeSuggestion(tx, c.author.suggestion); err != nil {
			return err
		}
	}
	if c.also != nil {
		return c.also(tx, dictionaryID)
	}
	return nil
}

// insert binds only the columns that some item uses: binding is most of the cost.
func (c *change) insert(ctx context.Context, tx *sqlx.Tx, dictionaryID int64, items []match.Item) error {
	var popularity, facets, details bool
	for i := range items {
		popularity = popularity || items[i].Popularity != 0
		facets = facets || items[i].Facet != ""
		details = details || items[i].Details != ""
	}
	columns := "dictionary_id, id, abbreviation, definition, identity"
	if popularity {
		columns += ", popularity"
	}
	if facets {
		columns += ", domains, language"
	}
	if details {
		columns += ", notes, source, warning, extra"
	}
	row := fmt.Sprintf("(%d%s)", dictionaryID, strings.Repeat(",?", strings.Count(columns, ",")))
	// OR FAIL spares SQLite a journal for each statement; a failure undoes the whole transaction anyway.
	return database.InsertRows(ctx, tx, "INSERT OR FAIL INTO entries ("+columns+") VALUES ?", row, len(items), func(to []any, i int) []any {
		item := &items[i]
		to = append(to, item.ID, item.Abbreviation, item.Definition, identity(item))
		o := unpack(item)
		if popularity {
			to = append(to, item.Popularity)
		}
		if facets {
			to = append(to, o.domains, o.language)
		}
		if details {
			to = append(to, o.notes, o.source, o.warning, o.extra)
		}
		if c.progress != nil {
			c.progress(1)
		}
		return to
	})
}
