package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An inputFile is a document's file, named by the user or found in a folder.
type inputFile struct {
	path string
	size int64
	err  error // why it cannot be read, if that is known already
}

// findFiles lists the files that paths name. In a folder it takes those that
// look like documents, and counts the rest; hidden files and folders are passed over.
func findFiles(paths []string) (files []inputFile, skipped int, _ error) {
	for _, root := range paths {
		if root == "-" {
			files = append(files, inputFile{path: root})
			continue
		}
		info, err := os.Stat(root)
		if err != nil {
			return nil, 0, err
		} else if !info.IsDir() {
			files = append(files, inputFile{path: root, size: info.Size()})
			continue
		}
		if err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			file := inputFile{path: filepath.Join(root, name), err: err}
			switch hidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case hidden || err == nil && entry.IsDir():
				return nil
			case err == nil && (!entry.Type().IsRegular() || !looksLikeDocument(name)):
				skipped++
				return nil
			case err == nil:
				if info, file.err = entry.Info(); file.err == nil {
					file.size = info.Size()
				}
			}
			files = append(files, file)
			return nil
		}); err != nil {
			return nil, 0, err
		}
	}
	return files, skipped, nil
}

func looksLikeDocument(name string) bool {
	return slices.Contains([]string{"", ".txt", ".text", ".md", ".markdown", ".rst", ".adoc", ".org", ".tex"}, strings.ToLower(filepath.Ext(name)))
}
