// Package folder opens a data folder. One process has it open at a time, since
// Bleve allows no more and look-ups run in memory; others reach that process
// through a socket.
//
//	longform.db   everything
//	index/        the full-text index, derived
//	cache/        the look-up segments, derived
//	run/          the socket
package folder

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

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
	release, err := lockFolder(f.dir)
	if err != nil {
		return err
	}
	f.closers = append(f.closers, release)
	// In a copy of a folder that was in use, the address is the original's.
	if err := errors.Join(os.RemoveAll(addressFile(f.dir)), os.RemoveAll(scratchDir(f.dir)), checkNotLost(f.dir)); err != nil {
		return err
	}
	db, err := database.Open(ctx, DatabaseFile(f.dir))
	if err != nil {
		return fmt.Errorf("%s: %w", DatabaseFile(f.dir), err)
	}
	f.db, f.closers = db, append(f.closers, db.Close)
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

// checkNotLost keeps a lost database from being replaced by an empty one, which would then be backed up over good backups.
func checkNotLost(dir string) error {
	if info, err := os.Stat(DatabaseFile(dir)); err == nil && info.Size() > 0 {
		return nil
	}
	for _, derived := range []string{filepath.Join("index", "index_meta.json"), filepath.Join("cache", "1")} {
		if _, err := os.Stat(filepath.Join(dir, derived)); err == nil {
			return fmt.Errorf("%s is missing or empty, though the folder has been used: %s, or delete index/ and cache/ to start afresh", DatabaseFile(dir), database.RestoreAdvice)
		}
	}
	return nil
}

// Close releases the folder.
func (f *Folder) Close() (err error) {
	for i := len(f.closers) - 1; i >= 0; i-- {
		err = errors.Join(err, f.closers[i]())
	}
	f.closers = nil
	return err
}

// DatabaseFile is the path of a folder's database.
func DatabaseFile(dir string) string { return filepath.Join(dir, "longform.db") }

// scratchDir holds a backup on its way out or in. Whatever a crash leaves there goes at the next start.
func scratchDir(dir string) string { return filepath.Join(runDir(dir), "scratch") }

func runDir(dir string) string { return filepath.Join(dir, "run") }
