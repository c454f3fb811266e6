package folder

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"longform/internal/database"
)

// Backup writes the database as it is now. All else in the folder is derived from it.
func (f *Folder) Backup(ctx context.Context, w io.Writer) (err error) {
	file, err := newScratchFile(f.dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close(), os.Remove(file.Name())) }()
	if err := f.db.CopyTo(ctx, file.Name()); err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return err
}

func newScratchFile(dir string) (*os.File, error) {
	scratch, err := filepath.Abs(scratchDir(dir)) // or SQLite could read the name as a URI
	if err == nil {
		err = os.MkdirAll(scratch, 0o700)
	}
	if err != nil {
		return nil, err
	}
	return os.CreateTemp(scratch, "")
}

// Restore makes a backup the database of a folder that no process has open, if it is whole.
// The database that was there is kept beside it, under the name returned.
func Restore(ctx context.Context, dir string, backup io.Reader) (kept string, err error) {
	release, err := lockFolder(dir)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratchDir(dir)), release()) }()
	file, err := newScratchFile(dir)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, backup)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = database.CheckBackup(ctx, file.Name())
	}
	if err != nil {
		return "", err
	}
	if kept, err = setAside(ctx, DatabaseFile(dir)); err != nil {
		return "", err
	}
	if err := os.Rename(file.Name(), DatabaseFile(dir)); err != nil {
		return kept, err
	}
	if folder, err := os.Open(dir); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every system can sync a folder
	}
	return kept, errors.Join(os.RemoveAll(filepath.Join(dir, "index")), os.RemoveAll(filepath.Join(dir, "cache")))
}

// setAside renames a database with its log, which holds its latest writes and would ruin another.
func setAside(ctx context.Context, path string) (kept string, _ error) {
	if absolute, err := filepath.Abs(path); err == nil {
		_ = database.Settle(ctx, absolute) // a damaged one keeps its log
	}
	aside := path + ".before-" + time.Now().UTC().Format("20060102-150405.000")
	for _, ending := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(path+ending, aside+ending); err == nil {
			kept = aside
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, nil
}
