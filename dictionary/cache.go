package dictionary

// Reading a million entries from SQLite and indexing them takes seconds, so
// each segment of some size is also kept in a file, which maps in milliseconds.
// A file is named FROM-TO-TIME: it holds the entries written by the changes
// after FROM up to TO, and TIME is when TO was made, which tells it from a file
// of another history, as after a restore. Whatever the files lack comes from
// SQLite, so losing or failing to write one costs only time.

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/jmoiron/sqlx"

	"longform/dictionary/match"
)

const (
	smallestCachedSegment = 128
	segmentName           = "%d-%d-%d"
)

type cache struct {
	dir string
	log *slog.Logger
}

type segmentFile struct {
	path         string
	from, to, at int64
}

func (c cache) folder(dictionaryID int64) string {
	return filepath.Join(c.dir, strconv.FormatInt(dictionaryID, 10))
}

func (c cache) files(dictionaryID int64) []segmentFile {
	names, err := os.ReadDir(c.folder(dictionaryID))
	if !errors.Is(err, fs.ErrNotExist) {
		c.report(err)
	}
	var files []segmentFile
	for _, name := range names {
		f := segmentFile{path: filepath.Join(c.folder(dictionaryID), name.Name())}
		if _, err := fmt.Sscanf(name.Name(), segmentName, &f.from, &f.to, &f.at); err == nil {
			files = append(files, f)
		}
	}
	slices.SortFunc(files, func(a, b segmentFile) int { return int(b.to - a.to) })
	return files
}

// load returns a dictionary's entries as SQLite has them.
func (c cache) load(ctx context.Context, db *sqlx.DB, dictionaryID int64) (match.Stack, error) {
	var last struct{ ID, At int64 }
	err := db.GetContext(ctx, &last, "SELECT id, at FROM changes WHERE dictionary_id = ? ORDER BY id DESC LIMIT 1", dictionaryID)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	stack, err := c.mapFiles(ctx, db, dictionaryID)
	if err != nil || topVersion(stack) == last.ID {
		return stack, err
	}
	missing, err := selectItems(ctx, db, "SELECT "+itemColumns+" FROM entries WHERE id IN ("+writtenBy("dictionary_id = ?1 AND changes.id > ?2")+")",
		dictionaryID, topVersion(stack))
	if err != nil {
		return nil, err
	}
	stack = c.save(dictionaryID, stack.Apply(last.ID, nil, missing), last.ID, last.At)
	c.prune(dictionaryID, stack)
	return stack, nil
}

// mapFiles stacks the longest chain of sound files, less the rows changed since each.
func (c cache) mapFiles(ctx context.Context, db *sqlx.DB, dictionaryID int64) (stack match.Stack, _ error) {
	for files := c.files(dictionaryID); ; {
		i := slices.IndexFunc(files, func(f segmentFile) bool { return f.from == topVersion(stack) })
		if i < 0 {
			return stack, nil
		}
		file := files[i]
		files = slices.Delete(files, i, i+1)
		var ours bool
		if err := db.GetContext(ctx, &ours, "SELECT count(*) FROM changes WHERE id = ? AND at = ?", file.to, file.at); err != nil {
			return nil, err
		}
		segment, err := match.Load(file.path)
		if err != nil || !ours {
			c.log.Warn("rebuilding a part of the look-up cache from the database", "file", file.path, "reason", cmp.Or(err, errors.New("it belongs to another database")))
			c.report(os.Remove(file.path))
			continue
		}
		var changed []int64
		if err := db.SelectContext(ctx, &changed, `SELECT revisions.id FROM changes JOIN revisions ON change_id = changes.id
			WHERE dictionary_id = ? AND changes.id > ?`, dictionaryID, file.to); err != nil {
			return nil, err
		}
		stack = append(stack, match.Layer{Segment: segment, Version: file.to}.Without(changed))
	}
}

// save writes the layer that a change made, if it made one, and returns the stack with that layer mapped.
func (c cache) save(dictionaryID int64, stack match.Stack, changeID, at int64) match.Stack {
	if top := len(stack) - 1; topVersion(stack) == changeID && stack[top].Len() >= smallestCachedSegment {
		path := filepath.Join(c.folder(dictionaryID), fmt.Sprintf(segmentName, topVersion(stack[:top]), changeID, at))
		mapped, err := writeAndMap(stack[top].Segment, path)
		if c.report(err); err == nil {
			stack[top].Segment = mapped
		}
	}
	return stack
}

// prune removes the files of layers that are not in stack.
func (c cache) prune(dictionaryID int64, stack match.Stack) {
	for _, file := range c.files(dictionaryID) {
		if !slices.ContainsFunc(stack, func(l match.Layer) bool { return l.Version == file.to }) {
			c.report(os.Remove(file.path))
		}
	}
}

func writeAndMap(segment *match.Segment, path string) (*match.Segment, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return segment.Save(path)
}

func (c cache) remove(dictionaryID int64) { c.report(os.RemoveAll(c.folder(dictionaryID))) }

func (c cache) report(err error) {
	if err != nil {
		c.log.Warn("the look-up cache is incomplete; the database makes up for it", "error", err)
	}
}

func topVersion(stack match.Stack) int64 {
	if len(stack) == 0 {
		return 0
	}
	return stack[len(stack)-1].Version
}

// writtenBy is a query for the ids of the entries, past or present, that the
// changes meeting a condition revised, and of those that they created and that remain.
func writtenBy(condition string) string {
	return `SELECT revisions.id FROM changes JOIN revisions ON change_id = changes.id WHERE ` + condition + `
		UNION ALL SELECT created.id FROM changes CROSS JOIN (SELECT id FROM entries) AS created
		ON created.id BETWEEN first_id AND last_id WHERE ` + condition
}
