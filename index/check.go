package index

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"longform/internal/database"
)

// CheckTexts compares each text with its digest, and the vocabulary with the documents' counts. Writes wait for it.
func (c *Corpus) CheckTexts(ctx context.Context) error {
	v, err := c.vocabulary()
	if err != nil {
		return err
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	rows, err := c.db.Reader.QueryContext(ctx, "SELECT id, digest, counts, coalesce(text, '') FROM documents LEFT JOIN document_texts USING (id)")
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // rows.Err has any failure
	left := slices.Clone(v.Terms)
	for rows.Next() {
		var id, stored int64
		var counts []byte
		var s string
		if err := rows.Scan(&id, &stored, &counts, &s); err != nil {
			return err
		} else if digest(s) != stored {
			return fmt.Errorf("the text of document %d is damaged: delete it and index it again", id)
		}
		for term, count := range eachCount(counts) {
			term = min(term, len(left)-1)
			left[term].Documents, left[term].Uses = left[term].Documents-1, left[term].Uses-count
		}
	}
	if rows.Err() == nil && slices.ContainsFunc(left, func(t Term) bool { return t.Documents != 0 || t.Uses != 0 }) {
		return errors.New("the counts of terms disagree with the documents: " + database.RestoreAdvice)
	}
	return rows.Err()
}

// CheckIndex fails unless the full-text index is sound and has just the database's documents. Writes wait for it.
func (c *Corpus) CheckIndex(ctx context.Context) error {
	index, err := c.fulltext()
	if err != nil {
		return err
	}
	return c.settled(func() error { return c.compare(ctx, index) })
}

func (c *Corpus) compare(ctx context.Context, index fulltext) error {
	var stored []int64
	if err := c.db.Reader.SelectContext(ctx, &stored, "SELECT id FROM documents ORDER BY id"); err != nil {
		return err
	}
	indexed, err := index.check()
	if slices.Sort(indexed); err == nil && !slices.Equal(indexed, stored) {
		err = errors.New("its documents are not the database's")
	}
	if err != nil {
		return fmt.Errorf("%w: stop Longform and delete index/, which it then rebuilds", err)
	}
	return nil
}
