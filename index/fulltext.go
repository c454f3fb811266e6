package index

import (
	"cmp"
	"context"
	"errors"
	"os"

	"longform/internal/paging"
)

// catchUpBytes bounds the text in memory while the index is rebuilt.
const catchUpBytes = 4 << 20

// fulltext is all that the corpus asks of a search engine.
type fulltext interface {
	// apply is searchable when it returns. A mark, if given, is stored with the change. Calls without one may overlap.
	apply(added []*analysis, removed []int64, done *mark) error
	applied() (mark, error)
	search(ctx context.Context, q query, window paging.Window) (hits []scoredID, total int, err error)
	matching(ctx context.Context, p phrase, atMost int) (ids []int64, _ error)
	count() (uint64, error)
	// check reads all that is stored, and returns the documents' ids.
	check() ([]int64, error)
	close() error
}

type scoredID struct {
	id    int64
	score float64
}

// A mark is a row of corpus_changes: a point in the corpus's history.
type mark struct {
	ID     int64
	At     int64
	LastID int64 `db:"last_id"`
}

// fulltext returns the index, having opened it and brought it up to date if this is its first use.
func (c *Corpus) fulltext() (fulltext, error) {
	if index := c.opened.Load(); index != nil {
		return *index, nil
	}
	c.indexing.Lock()
	defer c.indexing.Unlock()
	if index := c.opened.Load(); index != nil {
		return *index, nil
	}
	index, err := openBleve(c.dir)
	if err == nil {
		err = c.adopt(index, false)
	}
	if err == nil {
		return index, nil
	} else if c.Len() > 0 {
		c.log.Warn("rebuilding the full-text index from the database", "reason", err, "documents", c.Len())
	}
	if err := os.RemoveAll(c.dir); err != nil {
		return nil, err
	}
	if index, err = createBleve(c.dir); err != nil {
		return nil, err
	}
	return index, c.adopt(index, true)
}

// adopt brings an index up to date and starts to use it, or closes it if it cannot be trusted.
func (c *Corpus) adopt(index fulltext, isNew bool) (err error) {
	defer func() {
		if err != nil {
			err = errors.Join(err, index.close())
		}
	}()
	at, err := index.applied()
	if err != nil {
		return err
	}
	var state struct {
		mark
		Ours bool
	}
	if err := c.db.Reader.Get(&state, `SELECT coalesce(max(id), 0) AS id, coalesce(at, 0) AS at, coalesce(last_id, 0) AS last_id,
		EXISTS (SELECT 1 FROM corpus_changes WHERE id = ? AND at = ?) AS ours FROM corpus_changes`, at.ID, at.At); err != nil {
		return err
	}
	if !isNew && at != state.mark {
		if !state.Ours {
			return errors.New("it is damaged or unfinished, or belongs to another state of the database")
		}
		c.log.Warn("the full-text index is behind the database; catching up", "changes", state.ID-at.ID)
	}
	if err := c.catchUp(index, state.mark, 0, nil); err != nil {
		return err
	}
	if count, err := index.count(); err != nil || int(count) != c.Len() {
		return cmp.Or(err, errors.New("its documents are not the database's"))
	}
	c.opened.Store(&index)
	return nil
}

// catchUp applies the changes up to a mark. Their last few documents may be
// at hand: in the index already, or pending. Any before those come from SQLite. The caller holds c.indexing.
func (c *Corpus) catchUp(index fulltext, to mark, atHand int, pending []*analysis) error {
	from, err := index.applied()
	if err != nil || from == to {
		return err
	}
	defer c.uses.forget()
	defer c.texts.forget()
	for after, end := from.LastID, to.LastID-int64(atHand); after < end; {
		batch, err := c.readBatch(after, end)
		if err != nil {
			return err
		} else if len(batch) == 0 {
			break
		}
		c.analyzeAll(context.Background(), batch, nil)
		if err := index.apply(batch, nil, nil); err != nil {
			return err
		}
		after = batch[len(batch)-1].id
	}
	var removed []int64
	if err := c.db.Reader.Select(&removed, "SELECT value FROM corpus_changes, json_each(removed) WHERE corpus_changes.id > ? AND corpus_changes.id <= ?", from.ID, to.ID); err != nil {
		return err
	}
	return index.apply(pending, removed, &to)
}

func (c *Corpus) readBatch(after, end int64) (batch []*analysis, _ error) {
	rows, err := c.db.Reader.Query("SELECT id, domain, text FROM documents JOIN document_texts USING (id) WHERE id > ? AND id <= ? ORDER BY id LIMIT 10000", after, end)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // rows.Err has any failure
	for size := 0; size < catchUpBytes && rows.Next(); {
		a := new(analysis)
		if err := rows.Scan(&a.id, &a.Domain, &a.Text); err != nil {
			return nil, err
		}
		batch, size = append(batch, a), size+len(a.Text)
	}
	return batch, rows.Err()
}
