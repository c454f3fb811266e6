// Package index is the corpus: the user's documents, their TF-IDF weights and
// full-text search.
//
// SQLite holds the texts and their term counts. The vocabulary in memory and
// the Bleve index are derived from it, and are opened only when first needed.
package index

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"longform/dictionary/match"
	"longform/internal/database"
	"longform/internal/detect"
)

// Corpus is the documents of one data folder. Its locks are taken in the order writing, committing, the vocabulary's;
// indexing is taken last, and never with the middle two.
type Corpus struct {
	db    *database.DB
	dir   string
	log   *slog.Logger
	model func() *detect.Model
	cores chan struct{}

	size    atomic.Int64 // documents
	version atomic.Int64
	warm    atomic.Bool

	writing    sync.Mutex    // orders writes to SQLite
	committing sync.RWMutex  // keeps new documents from being weighed by the old counts
	lastWrite  chan struct{} // closed when the full-text index has it
	vocabulary func() (*Vocabulary, error)
	weights    memo[*Weights]

	loadMined func() error
	mined     atomic.Pointer[match.Stack]

	indexing sync.Mutex // orders writes to the full-text index
	opened   atomic.Pointer[fulltext]
	uses     memo[int]
	texts    memo[Document] // that passages were cut from, by id
}

// Open returns the corpus in db, whose full-text index is in dir. The model mines new documents.
func Open(ctx context.Context, db *database.DB, dir string, model func() *detect.Model, log *slog.Logger) (*Corpus, error) {
	c := &Corpus{db: db, dir: dir, model: model, log: log, cores: make(chan struct{}, runtime.GOMAXPROCS(0)), lastWrite: make(chan struct{})}
	close(c.lastWrite)
	c.loadMined = sync.OnceValue(c.readAllMined)
	c.weights.capacity, c.uses.capacity = 16, 50_000
	c.texts.capacity, c.texts.size = 32<<20, func(d Document) int { return 100 + len(d.Text) }
	c.vocabulary = sync.OnceValues(c.loadVocabulary)
	var size int64
	err := db.Reader.GetContext(ctx, &size, "SELECT count(*) FROM documents")
	c.size.Store(size)
	return c, err
}

// Warm loads what would otherwise be loaded by the first query to need it.
func (c *Corpus) Warm() error {
	if c.warm.Load() {
		return nil
	}
	var parts errgroup.Group
	parts.Go(func() error { _, err := c.vocabulary(); return err })
	parts.Go(func() error { _, err := c.fulltext(); return err })
	err := errors.Join(c.loadMined(), parts.Wait())
	c.warm.Store(err == nil)
	return err
}

// Len is the number of documents.
func (c *Corpus) Len() int { return int(c.size.Load()) }

// Version grows with every change to the documents or the mined senses, once it can be read.
func (c *Corpus) Version() int64 { return c.version.Load() }

// Close waits for the full-text index to reach the disk.
func (c *Corpus) Close() error {
	return c.settled(func() error {
		c.indexing.Lock()
		defer c.indexing.Unlock()
		if index := c.opened.Swap(nil); index != nil {
			return (*index).close()
		}
		return nil
	})
}
