// Package database opens the SQLite file and brings its schema up to date.
package database

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	"github.com/jmoiron/sqlx"
	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/pressly/goose/v3"

	"longform/internal/fault"
	"longform/migrations"
)

// DB is one writing connection and a pool of readers, which never wait for it.
type DB struct {
	Reader *sqlx.DB
	writer *sqlx.DB
	source string
}

// Open opens the database at path, creating it if need be.
func Open(ctx context.Context, path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := create(ctx, path); err != nil {
		return nil, Explain(err)
	}
	source := sourceOf(path)
	db := &DB{source: source}
	// With synchronous=FULL a commit survives a power cut, not only a crash.
	if db.writer, err = sqlx.Open("sqlite3", source+"&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_txlock=immediate&_cache_size=-32000"); err != nil {
		return nil, err
	}
	db.writer.SetMaxOpenConns(1)
	if db.Reader, err = sqlx.Open("sqlite3", source+"&_query_only=on"); err != nil {
		return nil, errors.Join(err, db.writer.Close())
	}
	db.Reader.SetMaxIdleConns(8)
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(Explain(err), db.Close())
	}
	return db, nil
}

// create makes an empty database if there is none. SQLite would make it readable by all, as it would its log.
func create(ctx context.Context, path string) error {
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err = errors.Join(err, file.Close()); err != nil || info.Size() > 0 {
		return err
	}
	db, err := sqlx.Open("sqlite3", sourceOf(path))
	if err != nil {
		return err
	}
	// Large pages spare a large write most of its system calls. The log fixes their size for good.
	_, err = db.ExecContext(ctx, "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL")
	return errors.Join(err, db.Close())
}

func sourceOf(absolutePath string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(absolutePath)}).EscapedPath() + "?_busy_timeout=10000"
}

func (db *DB) migrate(ctx context.Context) error {
	// Without a limit, the log of a large import would keep its disk space.
	if _, err := db.writer.ExecContext(ctx, "PRAGMA journal_size_limit = 16777216"); err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.writer.DB, migrations.Files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, target, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > target:
		return fault.New(fault.Conflict, "the database is from a newer Longform (format %d; this one reads up to %d)", current, target)
	case current < target:
		_, err = provider.Up(ctx)
	}
	return err
}

// Write runs work in a transaction, which is durable when Write returns nil.
func (db *DB) Write(ctx context.Context, work func(*sqlx.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// A transaction tied to ctx could report an error for a commit that landed,
	// and memory would then disagree with the file.
	tx, err := db.writer.Beginx()
	if err != nil {
		return Explain(err)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := work(tx); err != nil {
		return Explain(err)
	}
	return Explain(tx.Commit())
}

// Close closes every connection.
func (db *DB) Close() error { return errors.Join(db.Reader.Close(), db.writer.Close()) }
