package main

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"longform/internal/document"

	"github.com/dustin/go-humanize/english"
)

// An inputFile is a document's file, named by the user or found in a folder.
type inputFile struct {
	path string // as the user would write it
	name string // as the corpus knows it
	err  error  // why it cannot be read, if that is known already
}

// findFiles lists the files that paths name. In a folder it takes those that
// look like documents, and says how many it left; hidden files and folders are passed over.
func (p *program) findFiles(paths []string) (files []inputFile, _ error) {
	skipped := 0
	for _, root := range paths {
		if root == "-" {
			files = append(files, inputFile{path: root})
			continue
		}
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		} else if !info.IsDir() {
			files = append(files, inputFile{path: root, name: documentName(root)})
			continue
		}
		folder := documentName(root)
		if err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			file := inputFile{path: filepath.Join(root, name), name: path.Join(folder, name), err: err}
			base := filepath.Base(name)
			switch hidden := name != "." && (strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$")); { // the second is Word's lock
			case hidden && entry.IsDir():
				return fs.SkipDir
			case hidden || err == nil && entry.IsDir():
				return nil
			case err == nil && (!entry.Type().IsRegular() || !document.Known(name)):
				skipped++
				return nil
			}
			files = append(files, file)
			return nil
		}); err != nil {
			return nil, err
		}
	}
	if skipped > 0 {
		p.note("Passed over %s; name one to read it anyway.", english.Plural(skipped, "link or file of another kind", "links or files of other kinds"))
	}
	return files, nil
}

const encodingUsage = "the files' encoding, if it is not UTF-8"

func (p *program) readFile(ctx context.Context, file inputFile) ([]byte, error) {
	if info, err := os.Stat(file.path); err == nil && info.Size() > document.MaxFileBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", document.MaxFileBytes>>20)
	}
	return p.readInput(ctx, file.path)
}

func (p *program) readDocuments(ctx context.Context, file inputFile, encoding string) ([]document.Text, error) {
	content, err := p.readFile(ctx, file)
	if err != nil {
		return nil, err
	}
	return document.Read(ctx, file.path, content, encoding)
}

type failedInput struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// eachFile does work on every core, and hands the results to use one at a time, in
// the files' order. A file whose work fails is listed, and does not stop the rest.
func eachFile[T any](ctx context.Context, files []inputFile, work func(inputFile) (T, error), use func(inputFile, T) error) ([]failedInput, error) {
	failures := []failedInput{}
	var stopped atomic.Pointer[error]
	var next atomic.Int64
	// A worker waits for its file's turn, so no more results are held than there are workers.
	turns := make([]chan struct{}, len(files)+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	var workers sync.WaitGroup
	for range min(8*runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			for ctx.Err() == nil && stopped.Load() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(files) {
					return
				}
				var result T
				err := files[i].err
				if err == nil {
					result, err = work(files[i])
				}
				if <-turns[i]; err != nil {
					failures = append(failures, failedInput{files[i].path, err.Error()})
				} else if err := use(files[i], result); err != nil {
					stopped.CompareAndSwap(nil, &err)
				}
				close(turns[i+1])
			}
		})
	}
	workers.Wait()
	return failures, *cmp.Or(stopped.Load(), new(ctx.Err()))
}

// reportFailures names the files that were left, and returns status 1 if there are any.
func (p *program) reportFailures(failures []failedInput) error {
	for _, failed := range failures {
		p.note("%s: %s", failed.File, failed.Reason)
	}
	if len(failures) > 0 {
		return errUnmet
	}
	return nil
}
