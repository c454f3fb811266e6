package index

// Bleve writes a checksum into each segment and never reads it, and it retries a
// failed write with no pause. Both are made up for here.

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/mmap-go"
)

// failureHandler is the name by which Bleve finds the function below.
const failureHandler = "longform"

func init() {
	scorch.RegistryAsyncErrorCallbacks[failureHandler] = func(err error, _ string) {
		slog.Warn("the full-text index could not be saved; trying again", "error", err)
		time.Sleep(2 * time.Second)
	}
}

// A batch need not wait for the disk, because SQLite has the documents and a lost batch is applied again.
func bleveOptions() map[string]any {
	return map[string]any{
		"unsafe_batch": true, "bolt_timeout": "1s", "asyncErrorCallbackName": failureHandler,
		// By default Bleve budgets segments by their documents, and so merges a few long ones again and again.
		"scorchMergePlanOptions": map[string]any{"FloorSegmentFileSize": 1 << 20, "FloorSegmentSize": 100},
		"scorchPersisterOptions": map[string]any{"MaxSizeInMemoryMergePerWorker": 1 << 20},
	}
}

func createBleve(dir string) (fulltext, error) {
	index, err := bleve.NewUsing(dir, bleve.NewIndexMapping(), scorch.Name, scorch.Name, bleveOptions())
	return &bleveFulltext{index: index}, err
}

// openBleve first deletes the segments that are damaged, or that a crash left half written.
// If one was in use, the index opens as it was earlier or empty, and its mark says so.
func openBleve(dir string) (_ fulltext, err error) {
	segments, _ := os.ReadDir(filepath.Join(dir, "store")) // opening reports a missing folder
	for _, segment := range segments {
		if path := filepath.Join(dir, "store", segment.Name()); filepath.Ext(path) == ".zap" && checkSegment(path) != nil {
			err = errors.Join(err, os.Remove(path))
		}
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if failure := recover(); failure != nil { // Bolt's answer to a damaged page
			err = fmt.Errorf("it is damaged: %v", failure)
		}
	}()
	if err != nil {
		return nil, err
	}
	index, err := bleve.OpenUsing(dir, bleveOptions())
	return &bleveFulltext{index: index}, err
}

// checkSegment compares a file with the CRC-32 that it ends in.
func checkSegment(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	if end := len(data) - 4; end <= 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		err = fmt.Errorf("%s is damaged", filepath.Base(path))
	}
	return errors.Join(err, data.Unmap())
}

func (b *bleveFulltext) check() (ids []int64, err error) {
	reader, err := b.reader()
	if err != nil {
		return nil, err
	}
	for _, s := range reader.Segments() {
		if saved, is := s.Segment().(interface{ Path() string }); is {
			err = cmp.Or(err, checkSegment(saved.Path()))
		}
		for live := s.DocNumbersLive().Iterator(); err == nil && live.HasNext(); {
			var id int64
			id, err = idIn(s, uint64(live.Next()))
			ids = append(ids, id)
		}
	}
	return ids, errors.Join(err, reader.Close())
}
