// Package dictionary keeps the dictionaries: their entries, imports, history,
// suggestions and votes.
//
// SQLite is the truth. Each dictionary also has a match.Stack, which a write
// replaces before it returns and which every look-up reads without a lock.
package dictionary

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"longform/dictionary/match"
	"longform/dictionary/starter"
	"longform/internal/database"
)

// Store is all the dictionaries of one data folder.
type Store struct {
	db           *database.DB
	cache        cache
	hideStarters bool

	writing sync.Mutex
	shelves atomic.Pointer[[]shelf] // by priority, then name

	version atomic.Int64
	votes   voteTotals
	running runningImports
}

// A shelf is a dictionary with its entries.
type shelf struct {
	Dictionary
	stack match.Stack
}

// Starters says what opening a store does about the starter dictionaries.
type Starters int

// Neither of the last two changes them.
const (
	SeedStarters  Starters = iota // add or upgrade them
	LeaveStarters                 // use any that are there
	HideStarters                  // act as if there were none
)

// Options configure a Store.
type Options struct {
	// CacheDir holds derived files that make opening fast. It may be deleted.
	CacheDir string
	Starters Starters
	Log      *slog.Logger
}

// Open loads the dictionaries, and adds or upgrades the starters.
func Open(ctx context.Context, db *database.DB, options Options) (*Store, error) {
	s := &Store{db: db, cache: cache{options.CacheDir, options.Log}, hideStarters: options.Starters == HideStarters}
	var dictionaries []Dictionary
	if err := db.Reader.SelectContext(ctx, &dictionaries, "SELECT * FROM dictionaries"); err != nil {
		return nil, err
	}
	shelves := make([]shelf, len(dictionaries))
	for i, d := range dictionaries {
		stack, err := s.cache.load(ctx, db.Reader, d.ID)
		if err != nil {
			return nil, err
		}
		shelves[i] = shelf{d, stack}
	}
	s.publish(shelves)
	if err := s.loadVotes(ctx); err != nil {
		return nil, err
	}
	if options.Starters == SeedStarters {
		if err := s.seedStarters(ctx, starter.Files); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Store) publish(shelves []shelf) {
	for i := range shelves {
		shelves[i].Entries = shelves[i].stack.Len()
	}
	slices.SortFunc(shelves, func(a, b shelf) int {
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.Name, b.Name))
	})
	s.shelves.Store(&shelves)
	s.version.Add(1)
}

// Version grows with every change to the entries, votes or examples, once it can be read.
func (s *Store) Version() int64 { return s.version.Load() }

// replace publishes the shelves with one of them changed, new or (if not given) gone.
func (s *Store) replace(id int64, with ...shelf) {
	others := slices.DeleteFunc(slices.Clone(*s.shelves.Load()), func(old shelf) bool { return old.ID == id })
	s.publish(append(others, with...))
}

func (s *Store) hides(sh *shelf) bool { return sh.Starter && s.hideStarters }

func (s *Store) shelfWhere(test func(*shelf) bool) (shelf, bool) {
	shelves := *s.shelves.Load()
	for i := range shelves {
		if test(&shelves[i]) {
			return shelves[i], true
		}
	}
	return shelf{}, false
}
