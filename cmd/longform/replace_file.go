package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// replaceFile leaves the old file as it was unless the new one is written whole.
// It keeps the old one's permissions, and writes through a link.
func replaceFile(path string, write func(io.Writer) error) error {
	return replaceFileWithin(path, 0o666, write)
}

// replaceFileWithin gives the file no permission beyond some.
func replaceFileWithin(path string, most fs.FileMode, write func(io.Writer) error) error {
	path = filepath.FromSlash(documentName(path))
	partial, mode := path+".partial", most
	if old, err := os.Stat(path); err == nil && old.Mode().IsRegular() {
		mode &= old.Mode().Perm()
	} else if err == nil { // a device or a pipe
		partial = path
	}
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	} else if partial == path {
		return errors.Join(write(file), file.Close())
	} else if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return os.Rename(partial, path)
}
