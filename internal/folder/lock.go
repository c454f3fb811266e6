package folder

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// lockFolder locks the folder itself where it can, since a lock file that someone deletes would let a second writer in.
func lockFolder(dir string) (release func() error, _ error) {
	if runtime.GOOS == "windows" {
		return lock(dir, flock.New(filepath.Join(runDir(dir), "lock")), ErrInUse)
	}
	return lock(dir, flock.New(dir, flock.SetFlag(os.O_RDONLY)), ErrInUse)
}

// ClaimServing fails if a server is running on dir or waiting for it. Otherwise
// the claim is this process's until it calls release.
func ClaimServing(dir string) (release func() error, _ error) {
	return lock(dir, flock.New(filepath.Join(runDir(dir), "server")), errors.New("a server is already running on this data folder"))
}

func lock(dir string, file *flock.Flock, ifTaken error) (release func() error, _ error) {
	if err := os.MkdirAll(runDir(dir), 0o700); err != nil {
		return nil, err
	}
	if locked, err := file.TryLock(); err != nil || !locked {
		return nil, cmp.Or(err, ifTaken)
	}
	return file.Close, nil
}
