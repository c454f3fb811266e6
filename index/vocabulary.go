package index

import (
	"context"
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/jmoiron/sqlx"

	"longform/internal/database"
)

// Vocabulary is the corpus's terms with their counts. Hold its read lock to use it.
type Vocabulary struct {
	sync.RWMutex
	// Terms is indexed by id, and only grows. A term that no document has any more has zero counts.
	Terms []Term
	// Uses is the sum of every term's uses.
	Uses int

	ids       map[string]int
	documents int
}

// Term is a word of the corpus.
type Term struct {
	Text      string
	Documents int
	Uses      int
}

// Vocabulary returns the corpus's terms, which follow every write.
func (c *Corpus) Vocabulary() (*Vocabulary, error) { return c.vocabulary() }

// Number returns a term's place in Terms, or 0.
func (v *Vocabulary) Number(term string) int { return v.ids[term] }

func (c *Corpus) loadVocabulary() (*Vocabulary, error) {
	var last int
	if err := c.db.Reader.Get(&last, "SELECT coalesce(max(id), 0) FROM terms"); err != nil {
		return nil, err
	}
	v := &Vocabulary{Terms: make([]Term, last+1), ids: make(map[string]int, last), documents: c.Len()}
	// A row at a time through the driver takes three times as long.
	const atOnce = 50_000
	for after := 0; after < last; after += atOnce {
		var rows string
		if err := c.db.Reader.Get(&rows, "SELECT coalesce(group_concat(concat_ws(' ', id, documents, uses, term), ' '), '') FROM terms WHERE id > ? AND id <= ?", after, after+atOnce); err != nil {
			return nil, err
		}
		next := func() (field string) { field, rows, _ = strings.Cut(rows, " "); return field }
		number := func() int { n, _ := strconv.Atoi(next()); return n } // the columns are integers
		for rows != "" {
			id, t := number(), Term{Documents: number(), Uses: number(), Text: next()}
			v.Terms[id], v.ids[t.Text], v.Uses = t, id, v.Uses+t.Uses
		}
	}
	return v, nil
}

// A tally is the new state of the terms that one write touches. It reads the
// vocabulary without its lock, since only the one writer changes it.
type tally struct {
	of      *Vocabulary
	changed map[int]*Term
	newIDs  map[string]int
}

func (v *Vocabulary) newTally() *tally {
	return &tally{of: v, changed: map[int]*Term{}, newIDs: map[string]int{}}
}

func (t *tally) term(id int) *Term {
	term := t.changed[id]
	if term == nil {
		term = new(t.of.Terms[id])
		t.changed[id] = term
	}
	return term
}

// add counts a document in, and returns its counts as they are stored.
func (t *tally) add(terms []termCount) []byte {
	counts := make([]byte, 0, 4*len(terms))
	for _, used := range terms {
		id, known := t.of.ids[used.term]
		if !known {
			if id, known = t.newIDs[used.term]; !known {
				id = len(t.of.Terms) + len(t.newIDs)
				t.changed[id] = &Term{Text: strings.Clone(used.term)} // not a slice of the whole document
				t.newIDs[t.changed[id].Text] = id
			}
		}
		term := t.term(id)
		term.Documents++
		term.Uses += used.count
		counts = binary.AppendUvarint(binary.AppendUvarint(counts, uint64(id)), uint64(used.count))
	}
	return counts
}

func (t *tally) remove(counts []byte) {
	for id, count := range eachCount(counts) {
		term := t.term(id)
		term.Documents--
		term.Uses -= count
	}
}

func eachCount(counts []byte) iter.Seq2[int, int] {
	return func(yield func(id, count int) bool) {
		for rest := counts; len(rest) > 0; {
			id, n := binary.Uvarint(rest)
			count, m := binary.Uvarint(rest[max(n, 0):])
			if n <= 0 || m <= 0 || !yield(int(id), int(count)) {
				return
			}
			rest = rest[n+m:]
		}
	}
}

func (t *tally) write(ctx context.Context, tx *sqlx.Tx) error {
	var kept []int
	var gone []int64
	for _, id := range slices.Sorted(maps.Keys(t.changed)) {
		if t.changed[id].Documents > 0 {
			kept = append(kept, id)
		} else {
			gone = append(gone, int64(id))
		}
	}
	if _, err := tx.Exec("DELETE FROM terms WHERE id IN (SELECT value FROM json_each(?))", database.IDList(gone)); err != nil {
		return err
	}
	return database.InsertRows(ctx, tx, "REPLACE INTO terms VALUES ?", "(?, ?, ?, ?)", len(kept), func(to []any, i int) []any {
		term := t.changed[kept[i]]
		return append(to, kept[i], term.Text, term.Documents, term.Uses)
	})
}

// apply changes the vocabulary, whose lock the caller holds.
func (t *tally) apply() {
	v := t.of
	v.Terms = append(v.Terms, make([]Term, len(t.newIDs))...)
	maps.Copy(v.ids, t.newIDs)
	for id, term := range t.changed {
		v.Uses += term.Uses - v.Terms[id].Uses
		v.Terms[id] = *term
	}
}
