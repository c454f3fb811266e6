package index

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"github.com/jmoiron/sqlx"

	"longform/dictionary/match"
	"longform/internal/database"
	"longform/internal/fault"
)

const (
	// MaxDocumentBytes is the longest text.
	MaxDocumentBytes = 100 << 20
	maxNameBytes     = 4096
	maxDomainBytes   = 200
)

// Added says what became of the documents given to Add.
type Added struct {
	Added     int `json:"added"`
	Replaced  int `json:"replaced"`
	Unchanged int `json:"unchanged"`
}

// Add stores documents, all or none. Of two with one name, the later stays.
func (c *Corpus) Add(ctx context.Context, documents []Document) (Added, error) {
	latest := make(map[string]*analysis, len(documents))
	batch := make([]*analysis, 0, len(documents))
	for _, d := range documents {
		d.Domain = cleanDomain(d.Domain)
		if err := d.Check(); err != nil {
			return Added{}, err
		}
		if earlier := latest[d.Name]; earlier != nil {
			earlier.Document = d
		} else {
			latest[d.Name] = &analysis{Document: d}
			batch = append(batch, latest[d.Name])
		}
	}
	var stored []struct {
		Name, Domain, Fingerprint string
		Digest                    int64
	}
	if err := c.db.Reader.SelectContext(ctx, &stored, "SELECT name, domain, fingerprint, digest FROM documents WHERE name IN (SELECT value FROM json_each(?))", namesOf(batch)); err != nil {
		return Added{}, err
	}
	for _, old := range stored {
		if a := latest[old.Name]; a.Domain == old.Domain && a.Fingerprint == old.Fingerprint && digest(a.Text) == old.Digest {
			delete(latest, old.Name)
		}
	}
	distinct := len(batch)
	if batch = slices.DeleteFunc(batch, func(a *analysis) bool { return latest[a.Name] == nil }); len(batch) == 0 {
		return Added{Unchanged: distinct}, nil
	}
	c.analyzeAll(ctx, batch, c.model()) // if it stops early, so does the write
	replaced, err := c.write(ctx, batch, "name IN (SELECT value FROM json_each(?))", namesOf(batch))
	return Added{len(batch) - replaced, replaced, distinct - len(batch)}, err
}

// Check says why a document cannot be stored.
func (d Document) Check() error {
	switch {
	case strings.TrimSpace(d.Name) == "" || len(d.Name) > maxNameBytes || !utf8.ValidString(d.Name) || strings.ContainsFunc(d.Name, unicode.IsControl):
		return fault.New(fault.Invalid, "a document needs a name of 1 to %d bytes of printable UTF-8", maxNameBytes)
	case max(len(d.Domain), len(d.Fingerprint)) > maxDomainBytes || strings.ContainsFunc(d.Domain, unicode.IsControl):
		return fault.New(fault.Invalid, "the domain or fingerprint of %q is not %d printable bytes or fewer", d.Name, maxDomainBytes)
	case len(d.Text) > MaxDocumentBytes:
		return fault.New(fault.TooLarge, "%q is larger than %d MiB", d.Name, MaxDocumentBytes>>20)
	}
	return nil
}

// Delete removes documents. It is a fault if none of them is there.
func (c *Corpus) Delete(ctx context.Context, ids ...int64) error {
	_, err := c.write(ctx, nil, "id IN (SELECT value FROM json_each(?))", database.IDList(ids))
	return database.OrNotFound(err, "there is no document with id %s", strings.Trim(database.IDList(ids), "[]"))
}

// write removes the documents that meet a condition and adds others, in one transaction, and then in the index.
func (c *Corpus) write(ctx context.Context, add []*analysis, condition string, arg any) (removed int, _ error) {
	if err := c.Warm(); err != nil {
		return 0, err
	}
	index, err := c.fulltext()
	if err != nil {
		return 0, err
	}
	defer c.version.Add(1)
	w, done := &writing{add: add}, make(chan struct{})
	defer close(done)
	c.writing.Lock()
	earlier := c.lastWrite
	if err = c.commit(ctx, w, condition, arg); err == nil {
		c.lastWrite = done
	}
	if c.writing.Unlock(); err != nil {
		return 0, err
	}
	// New documents go in at once, beside other writes'. A replacement waits its turn, to change in one step.
	if len(w.removed) == 0 && c.addTo(index, add) == nil {
		w.add = nil
	}
	<-earlier
	c.indexing.Lock()
	defer c.indexing.Unlock()
	return len(w.removed), c.catchUp(index, w.mark, len(add), w.add)
}

// commit writes to SQLite, and then to what is in memory. The caller holds c.writing.
func (c *Corpus) commit(ctx context.Context, w *writing, condition string, arg any) error {
	vocabulary, err := c.vocabulary()
	if err != nil {
		return err
	}
	w.tally = vocabulary.newTally()
	holdReaders := sync.OnceFunc(c.committing.Lock)
	defer c.committing.Unlock()
	err = c.db.Write(ctx, func(tx *sqlx.Tx) error {
		defer holdReaders() // only for the commit itself
		return w.run(ctx, tx, condition, arg)
	})
	if holdReaders(); err != nil {
		return err
	}
	vocabulary.Lock()
	w.tally.apply()
	vocabulary.documents = int(c.size.Add(int64(len(w.add) - len(w.removed))))
	vocabulary.Unlock()
	c.weights.forget()
	c.publishMined(w.senses, w.mined)
	return nil
}

// settled runs work while no write is under way.
func (c *Corpus) settled(work func() error) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	<-c.lastWrite
	return work()
}

func (c *Corpus) addTo(index fulltext, batch []*analysis) error {
	defer c.takeCore()()
	return index.apply(batch, nil, nil)
}

type writing struct {
	tally   *tally
	add     []*analysis
	removed []int64
	mark    mark
	senses  []int64      // the mined senses that it touches
	mined   []match.Item // those of them that remain
}

func (w *writing) run(ctx context.Context, tx *sqlx.Tx, condition string, arg any) error {
	if err := tx.Select(&w.senses, "SELECT sense FROM mined WHERE document_id IN (SELECT id FROM documents WHERE "+condition+")", arg); err != nil {
		return err
	}
	var old []storedCounts
	if err := tx.Select(&old, "DELETE FROM documents WHERE "+condition+" RETURNING id, counts", arg); err != nil {
		return err
	} else if len(old)+len(w.add) == 0 {
		return sql.ErrNoRows
	}
	for _, d := range old {
		w.removed = append(w.removed, d.ID)
		w.tally.remove(d.Counts)
	}
	last, err := database.LastID(tx, "documents")
	if err != nil {
		return err
	}
	if err := database.InsertRows(ctx, tx, "INSERT OR FAIL INTO documents VALUES ?", "(?, ?, ?, ?, ?, ?, ?)", len(w.add), func(to []any, i int) []any {
		a := w.add[i]
		a.id = last + 1 + int64(i)
		return append(to, a.id, a.Name, a.Domain, len(a.Text), digest(a.Text), a.Fingerprint, w.tally.add(a.terms))
	}); err != nil {
		return err
	}
	if err := database.InsertRows(ctx, tx, "INSERT OR FAIL INTO document_texts VALUES ?", "(?, ?)", len(w.add), func(to []any, i int) []any {
		return append(to, w.add[i].id, w.add[i].Text)
	}); err != nil {
		return err
	}
	if err := cmp.Or(w.tally.write(ctx, tx), w.writeMined(ctx, tx)); err != nil {
		return err
	}
	return tx.Get(&w.mark, "INSERT INTO corpus_changes (at, last_id, removed) VALUES (?, ?, ?) RETURNING id, at, last_id",
		time.Now().UnixNano(), last+int64(len(w.add)), database.IDList(w.removed))
}

func namesOf(batch []*analysis) database.JSON[[]string] {
	names := make([]string, len(batch))
	for i, a := range batch {
		names[i] = a.Name
	}
	return database.JSON[[]string]{V: names}
}

func digest(text string) int64 { return int64(xxhash.Sum64String(text)) }
