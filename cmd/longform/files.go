package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"longform/internal/document"
	"longform/internal/text"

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

// readInput reads a file, or standard input for "-".
func (p *program) readInput(ctx context.Context, path string) (content []byte, err error) {
	if path != "-" {
		return os.ReadFile(path)
	}
	// A read of a terminal does not end at Ctrl-C.
	type input struct {
		content []byte
		err     error
	}
	read := make(chan input, 1)
	go func() {
		content, err := io.ReadAll(p.stdin)
		read <- input{content, err}
	}()
	select {
	case in := <-read:
		return in.content, in.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *program) readText(ctx context.Context, path, encoding string) (string, error) {
	content, err := p.readInput(ctx, path)
	if err != nil {
		return "", err
	}
	return text.Decode(content, encoding)
}
