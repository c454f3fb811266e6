package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"longform/handlers"
	"longform/internal/paging"
)

// pruneGone spares a document whose file is there but was passed over or could not be read.
func (x *indexing) pruneGone(ctx context.Context) error {
	var gone []int64
	for name, d := range x.stored {
		if !x.seen[name] && isGone(name, x.read) {
			gone = append(gone, d.ID)
		}
	}
	for ids := range slices.Chunk(gone, paging.Max) {
		if err := x.send(ctx, request{route: "POST /documents/deletions", body: handlers.DocumentIDs{IDs: ids}}, nil); err != nil {
			return err
		}
	}
	x.report.Pruned = len(gone)
	return nil
}

// isGone tries the name as a file, and then each start of it as a collection.
func isGone(name string, read map[string]bool) bool {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '#') {
		if info, err := os.Stat(name[:end]); !errors.Is(err, fs.ErrNotExist) && (err != nil || !info.IsDir()) {
			return end < len(name) && read[name[:end]]
		}
	}
	return true
}
