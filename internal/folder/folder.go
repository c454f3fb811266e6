// Package folder opens a data folder. One process has it open at a time, since
// Bleve allows no more and look-ups run in memory; others reach that process
// through a socket.
//
//	longform.db   everything
//	index/        the full-text index, derived
//	cache/        the look-up segments, derived
//	run/          the lock and the socket
package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"longform/dictionary"
	"longform/index"
	"longform/internal/access"
	"longform/internal/database"
	"longform/internal/detect"
)

// ErrInUse means that another process has the folder open.
var ErrInUse = errors.New("another longform process has the data folder open")

// Folder is an open data folder.
type Folder struct {
	Dictionaries *dictionary.Store
	Corpus       *index.Corpus
	Tokens       *access.Tokens
	// Detector returns the model that finds abbreviations.
	Detector func() *detect.Model

	db      *database.DB
	dir     string
	closers []func() error
}

// Options configure a Folder.
type Options struct {
	Starters    dictionary.Starters
	Model       *detect.Model // nil for the built-in one
	AdminSecret string        // one more admin token, if not empty
	Log         *slog.Logger
}

// Open opens dir, creating it if need be. It does not wait for another process.
func Open(ctx context.Context, dir string, options Options) (*Folder, error) {
	f := &Folder{dir: dir, Detector: detect.BuiltIn}
	if options.Model != nil {
		f.Detector = func() *detect.Model { return options.Model }
	}
	if err := f.open(ctx, options); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *Folder) open(ctx context.Context, options Options) error {
	release, err := lock(f.dir, "lock", ErrInUse)
	if err != nil {
		return err
	}
	f.closers = append(f.closers, release)
	db, err := database.Open(ctx, databaseFile(f.dir))
	if err != nil {
		return fmt.Errorf("%s: %w", databaseFile(f.dir), err)
	}
	f.db, f.closers = db, append(f.closers, db.Close)
	if err := os.RemoveAll(scratchDir(f.dir)); err != nil {
		return err
	}
	if f.Dictionaries, err = dictionary.Open(ctx, db, dictionary.Options{
		CacheDir: filepath.Join(f.dir, "cache"), Starters: options.Starters, Log: options.Log,
	}); err != nil {
		return err
	}
	if f.Corpus, err = index.Open(ctx, db, filepath.Join(f.dir, "index"), f.Detector, options.Log); err != nil {
		return err
	}
	f.closers = append(f.closers, f.Corpus.Close)
	f.Tokens, err = access.Open(ctx, db, options.AdminSecret)
	return err
}

// ClaimServing fails if a server is running on dir or waiting for it. Otherwise
// the claim is this process's until it calls release.
func ClaimServing(dir string) (release func() error, _ error) {
	return lock(dir, "server", errors.New("a server is already running on this data folder"))
}

func lock(dir, name string, ifTaken error) (release func() error, _ error) {
	if err := os.MkdirAll(runDir(dir), 0o700); err != nil {
		return nil, err
	}
	file := flock.New(filepath.Join(runDir(dir), name))
	if locked, err := file.TryLock(); err != nil || !locked {
		return nil, cmp.Or(err, ifTaken)
	}
	return file.Close, nil
}

// Close releases the folder.
func (f *Folder) Close() (err error) {
	for i := len(f.closers) - 1; i >= 0; i-- {
		err = errors.Join(err, f.closers[i]())
	}
	f.closers = nil
	return err
}

func databaseFile(dir string) string { return filepath.Join(dir, "longform.db") }

// scratchDir holds a backup on its way out or in. Whatever a crash leaves there goes at the next start.
func scratchDir(dir string) string { return filepath.Join(runDir(dir), "scratch") }

func runDir(dir string) string { return filepath.Join(dir, "run") }
