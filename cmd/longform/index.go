package main

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"longform/index"
	"longform/internal/text"
)

// Batches bound the memory of a run. Three are under way at once, so that
// reading, SQLite and Bleve overlap.
const (
	batchBytes     = 3 << 20
	batchDocuments = 5000
	batchesAtOnce  = 3
)

type indexing struct {
	*program
	domain, encoding, name string

	mu     sync.Mutex
	report indexReport
}

type indexReport struct {
	index.Added
	Skipped int           `json:"skipped"`
	Failed  []failedInput `json:"failed"`
}

type failedInput struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

func (p *program) indexCommand() *cobra.Command {
	run := &indexing{program: p, report: indexReport{Failed: []failedInput{}}}
	cmd := command("index PATH...", "Add text files or folders to the corpus", func(ctx context.Context, _ *cobra.Command, paths []string) error {
		return run.index(ctx, paths)
	})
	cmd.Long = `Add text files or folders to the corpus, or standard input for "-".

A document is named by its file's absolute path, so indexing a file again replaces
it. A file that cannot be read is reported, the rest go in, and the exit status is 1.`
	cmd.Example = "  longform index docs/ --domain computing\n  man 7 pipe | longform index - --name pipe"
	cmd.Flags().StringVar(&run.domain, "domain", "", "the subject area of these documents")
	cmd.Flags().StringVar(&run.encoding, "encoding", "", "the files' encoding, if it is not UTF-8")
	cmd.Flags().StringVar(&run.name, "name", "", "the name for standard input's document")
	return cmd
}

func (x *indexing) index(ctx context.Context, paths []string) error {
	files, skipped, err := findFiles(paths)
	if err != nil {
		return err
	}
	x.report.Skipped = skipped
	if err := x.sendAll(ctx, files); err != nil {
		return err
	}
	r := x.report
	for _, failed := range r.Failed {
		x.note("%s: %s", failed.File, failed.Reason)
	}
	if skipped > 0 && !x.json {
		x.note("Passed over %s of other kinds; name a file to index it anyway.", english.Plural(skipped, "file", ""))
	}
	err = x.print(r, func(t *table) {
		t.row(fmt.Sprintf("%s added, %s replaced, %s unchanged", number(r.Added.Added), number(r.Replaced), number(r.Unchanged)))
	})
	if err == nil && len(r.Failed) > 0 {
		return errUnmet
	}
	return err
}

func (x *indexing) sendAll(ctx context.Context, files []inputFile) error {
	bar := x.progressBar(int64(max(len(files), 1)), "indexing") // the bar refuses a total of nothing
	defer func() { _ = bar.Finish() }()                         // a bar that cannot be drawn stops nothing
	senders, ctx := errgroup.WithContext(ctx)
	senders.SetLimit(batchesAtOnce)
	var batch []index.Document
	size := 0
	for i, file := range files {
		if d, err := x.read(ctx, file); err != nil {
			x.report.Failed = append(x.report.Failed, failedInput{file.path, err.Error()})
		} else {
			batch, size = append(batch, d), size+len(d.Text)
		}
		if len(batch) > 0 && (size >= batchBytes || len(batch) == batchDocuments || i == len(files)-1) {
			full := batch
			senders.Go(func() error {
				defer func() { _ = bar.Add(len(full)) }()
				return x.send(ctx, full)
			})
			batch, size = nil, 0
		}
		if ctx.Err() != nil {
			return cmp.Or(senders.Wait(), ctx.Err())
		}
	}
	return senders.Wait()
}

func (x *indexing) read(ctx context.Context, file inputFile) (d index.Document, _ error) {
	d.Name, d.Domain = documentName(file.path), x.domain
	switch {
	case file.err != nil:
		return d, file.err
	case file.size > index.MaxDocumentBytes:
		return d, fmt.Errorf("it is larger than %d MiB", index.MaxDocumentBytes>>20)
	}
	content, err := x.readInput(ctx, file.path)
	if err == nil {
		d.Text, err = text.Decode(content, x.encoding)
	}
	if file.path == "-" { // a fixed name would let one text replace another
		d.Name = cmp.Or(x.name, fmt.Sprintf("stdin-%016x", xxhash.Sum64(content)))
	}
	return d, cmp.Or(err, d.Check())
}

func (x *indexing) send(ctx context.Context, batch []index.Document) error {
	added, err := call[index.Added](ctx, x.program, request{route: "POST /documents", body: batch})
	x.mu.Lock()
	defer x.mu.Unlock()
	x.report.Added.Added += added.Added
	x.report.Replaced += added.Replaced
	x.report.Unchanged += added.Unchanged
	return err
}
