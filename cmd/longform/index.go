package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"longform/handlers"
	"longform/index"
	"longform/internal/document"
	"longform/internal/paging"
)

// Batches bound the memory of a run. Three are under way at once, so that
// reading, SQLite and Bleve overlap.
const (
	batchBytes     = 2 << 20
	batchDocuments = 5000
	batchesAtOnce  = 3
)

type indexing struct {
	*program
	domain, encoding, name string
	prune                  bool

	stored map[string]index.Summary // the documents under the paths, before this run
	seen   map[string]bool          // the documents that this run found
	read   map[string]bool          // the files that it read

	senders *errgroup.Group
	batch   []index.Document
	bytes   int

	mu     sync.Mutex
	report indexReport
}

type indexReport struct {
	index.Added
	Pruned int           `json:"pruned"`
	Failed []failedInput `json:"failed"`
}

func (p *program) indexCommand() *cobra.Command {
	run := &indexing{program: p, stored: map[string]index.Summary{}, seen: map[string]bool{}, read: map[string]bool{}}
	cmd := command("index PATH...", "Add files or folders to the corpus, and mine their definitions", func(ctx context.Context, _ *cobra.Command, paths []string) error {
		return run.index(ctx, paths)
	})
	cmd.Long = `Add files or folders to the corpus, or standard input for "-": plain text, Markdown, HTML,
DOCX, PDF, JATS XML or JSON Lines. The pairs that they define then show in look-ups.

A document is named by its file's absolute path, and indexing again touches only what has
changed. A file that cannot be read is reported, the rest go in, and the exit status is 1.`
	cmd.Example = "  longform index docs/ --domain computing --prune\n  man 7 pipe | longform index - --name pipe"
	flags := cmd.Flags()
	flags.StringVar(&run.domain, "domain", "", "the subject area of these documents; by default each keeps its own")
	flags.StringVar(&run.encoding, "encoding", "", encodingUsage)
	flags.StringVar(&run.name, "name", "", "the name for standard input's document; its extension tells the format")
	flags.BoolVar(&run.prune, "prune", false, "remove the documents under these paths whose files are gone")
	return cmd
}

func (x *indexing) index(ctx context.Context, paths []string) error {
	files, err := x.findFiles(paths)
	if errors.Is(err, fs.ErrNotExist) && x.prune { // an unmounted disk or a typo must not empty the corpus
		return fmt.Errorf("%w: to drop its documents, prune the folder above it, or use longform document delete", err)
	}
	for i := 0; i < len(paths) && err == nil; i++ {
		err = x.listStored(ctx, paths[i])
	}
	if err == nil {
		err = x.sendAll(ctx, files)
	}
	if err == nil && x.prune {
		err = x.pruneGone(ctx)
	}
	if err != nil {
		return err
	}
	r := x.report
	failed := x.reportFailures(r.Failed)
	return cmp.Or(x.print(r, func(t *table) {
		t.row(fmt.Sprintf("%s added, %s replaced, %s unchanged%s", number(r.Added.Added), number(r.Replaced), number(r.Unchanged), wordIf(x.prune, ", "+number(r.Pruned)+" pruned")))
	}), failed)
}

// listStored notes the documents that came from a file or from under a folder.
func (x *indexing) listStored(ctx context.Context, path string) error {
	root := strings.TrimSuffix(documentName(path), "/")
	info, statErr := os.Stat(path)
	for after := ""; path != "-"; {
		page, err := call[paging.List[index.Summary]](ctx, x.program, request{route: "GET /documents", query: url.Values{"prefix": {root}, "after": {after}, "limit": {strconv.Itoa(paging.Max)}}})
		for _, d := range page.Results {
			if after = d.Name; isFrom(d.Name, root, statErr == nil && info.IsDir()) {
				x.stored[d.Name] = d
			}
		}
		if err != nil || len(page.Results) < paging.Max {
			return err
		}
	}
	return nil
}

func isFrom(name, root string, isFolder bool) bool {
	rest, under := strings.CutPrefix(name, root)
	return under && (rest == "" || rest[0] == '/' || rest[0] == '#' && !isFolder)
}

func (x *indexing) sendAll(ctx context.Context, files []inputFile) (err error) {
	bar := x.progressBar(int64(max(len(files), 1)), "indexing") // the bar refuses a total of nothing
	defer func() { _ = bar.Finish() }()                         // a bar that cannot be drawn stops nothing
	x.senders, ctx = errgroup.WithContext(ctx)
	x.senders.SetLimit(batchesAtOnce)
	unchanged := 0
	x.report.Failed, err = eachFile(ctx, files, func(file inputFile) ([]index.Document, error) { return x.readDocumentsOf(ctx, file) },
		func(file inputFile, documents []index.Document) error {
			if x.read[file.name] = true; documents == nil {
				x.seen[file.name], unchanged = true, unchanged+1
			}
			for _, d := range documents {
				x.seen[d.Name], x.batch, x.bytes = true, append(x.batch, d), x.bytes+len(d.Text)
				if x.bytes >= batchBytes || len(x.batch) == batchDocuments {
					x.flush(ctx)
				}
			}
			_ = bar.Add(1)
			return nil
		})
	x.flush(ctx)
	err = cmp.Or(x.senders.Wait(), err)
	x.report.Unchanged += unchanged
	return err
}

// readDocumentsOf returns nil for a file that is stored as it is, without parsing it.
func (x *indexing) readDocumentsOf(ctx context.Context, file inputFile) ([]index.Document, error) {
	content, err := x.readFile(ctx, file)
	if err != nil {
		return nil, err
	}
	name, fingerprint := file.name, fmt.Sprintf("%016x", xxhash.Sum64(content)^xxhash.Sum64String(x.encoding))
	if file.path == "-" { // a fixed name would let one text replace another
		name = cmp.Or(x.name, "stdin-"+fingerprint)
	} else if old := x.stored[name]; old.Fingerprint == fingerprint && (x.domain == "" || strings.EqualFold(x.domain, old.Domain)) {
		return nil, nil
	}
	texts, err := document.Read(ctx, name, content, x.encoding)
	if err != nil {
		return nil, err
	}
	documents := handlers.DocumentsOf(name, x.domain, texts)
	for i := range documents {
		documents[i].Domain = cmp.Or(documents[i].Domain, x.stored[documents[i].Name].Domain)
		if texts[i].Part == "" { // one changed line must not make a whole collection new
			documents[i].Fingerprint = fingerprint
		}
		err = cmp.Or(err, documents[i].Check())
	}
	return documents, err
}

func (x *indexing) flush(ctx context.Context) {
	batch := x.batch
	if x.batch, x.bytes = nil, 0; len(batch) == 0 {
		return
	}
	x.senders.Go(func() error {
		added, err := call[index.Added](ctx, x.program, request{route: "POST /documents", body: batch})
		x.mu.Lock()
		defer x.mu.Unlock()
		x.report.Added.Added += added.Added
		x.report.Replaced += added.Replaced
		x.report.Unchanged += added.Unchanged
		return err
	})
}
