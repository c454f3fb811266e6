package database

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/jmoiron/sqlx"
	"github.com/mattn/go-sqlite3"

	"longform/internal/fault"
)

// RestoreAdvice is the remedy for a damaged database.
const RestoreAdvice = "bring a backup back with longform restore"

// Explain says what to do about the failures that an operator can mend.
func Explain(err error) error {
	switch e, _ := errors.AsType[sqlite3.Error](err); {
	case e.Code == sqlite3.ErrFull || e.ExtendedCode == ioErrSharedMemorySize || e.SystemErrno == syscall.ENOSPC || e.SystemErrno == syscall.EDQUOT ||
		errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		return fault.New(fault.DiskFull, "the data folder's disk is full, so nothing was written: make room and try again")
	case e.Code == sqlite3.ErrCorrupt || e.Code == sqlite3.ErrNotADB:
		return fault.New(fault.Damaged, "%v: %s", err, RestoreAdvice)
	}
	return err
}

// ioErrSharedMemorySize is SQLITE_IOERR_SHMSIZE, which the driver does not name.
var ioErrSharedMemorySize = sqlite3.ErrIoErr.Extend(19)

// CopyTo writes the database, as it is at one moment, into a file that is empty or absent. Writes go on meanwhile.
func (db *DB) CopyTo(ctx context.Context, path string) error {
	own, err := sqlx.Open("sqlite3", db.source) // the readers may not write, even elsewhere
	if err != nil {
		return err
	}
	_, err = own.ExecContext(ctx, "VACUUM INTO ?", path)
	return errors.Join(Explain(err), own.Close())
}

// Check reads every page, index and reference, and returns what is wrong.
func (db *DB) Check(ctx context.Context) error {
	if err := check(ctx, db.Reader); err != nil && ctx.Err() == nil {
		return fmt.Errorf("%w: %s", err, RestoreAdvice)
	}
	return ctx.Err()
}

// CheckBackup fails unless a file is a whole database that this Longform can open.
func CheckBackup(ctx context.Context, path string) error {
	db, err := sqlx.Open("sqlite3", sourceOf(path))
	if err != nil {
		return err
	}
	if _, err = db.ExecContext(ctx, "SELECT version_id, abbreviation FROM goose_db_version, entries LIMIT 0"); err == nil {
		err = check(ctx, db)
	}
	if err = errors.Join(err, db.Close()); err != nil {
		return fmt.Errorf("it is not a whole Longform backup: %w", err)
	}
	opened, err := Open(ctx, path) // this refuses a newer format, and migrates an older one
	if err != nil {
		return err
	}
	return opened.Close()
}

// Settle moves what a crash left in a database's log into its file, which is then whole by itself.
func Settle(ctx context.Context, absolutePath string) error {
	db, err := sqlx.Open("sqlite3", sourceOf(absolutePath)+"&mode=rw")
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return errors.Join(err, db.Close())
}

func check(ctx context.Context, db *sqlx.DB) error {
	var problems []string
	if err := db.SelectContext(ctx, &problems, `SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'
		UNION ALL SELECT DISTINCT 'rows of ' || "table" || ' refer to missing ' || parent FROM pragma_foreign_key_check LIMIT 5`); err != nil || len(problems) == 0 {
		return err
	}
	return errors.New(strings.Join(problems, "; "))
}
