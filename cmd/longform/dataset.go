package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"longform/dictionary"
	"longform/internal/dataset"
	"longform/internal/document"
	"longform/internal/text"
)

type datasetRun struct {
	*program
	out, format, encoding string
	dictionaries          []string
	seed                  uint64
}

func (p *program) datasetCommand() *cobra.Command {
	run := &datasetRun{program: p}
	cmd := command("dataset PATH...", "Build a labelled set for train", func(ctx context.Context, _ *cobra.Command, paths []string) error {
		return run.build(ctx, paths)
	})
	cmd.Long = `Build a labelled set from JATS articles and their own lists of abbreviations, or from any
documents and a dictionary. It writes train, validation and test files (70, 15 and 15 in a
hundred), and a review file of the sentences whose labels are in doubt.`
	cmd.Example = "  longform dataset articles/ --out set\n  longform dataset docs/ --dictionary team --format conll --out set"
	flags := cmd.Flags()
	flags.StringVar(&run.out, "out", "", "write the files into this `folder`")
	flags.StringVar(&run.format, "format", "jsonl", "jsonl or conll")
	flags.StringArrayVarP(&run.dictionaries, "dictionary", "d", nil, "label with the dictionary of this `name`; repeat it for several")
	flags.Uint64Var(&run.seed, "seed", 1, "the seed of the split")
	flags.StringVar(&run.encoding, "encoding", "", encodingUsage)
	complete(cmd, "format", choices("jsonl", "conll"))
	complete(cmd, "dictionary", p.completeDictionary)
	return cmd
}

// A listedText is documents and the list to label them with.
type listedText struct {
	texts []document.Text
	list  dataset.List
}

func (r *datasetRun) build(ctx context.Context, paths []string) error {
	write := map[string]func(io.Writer, []dataset.Segment) error{"jsonl": dataset.WriteJSONLines, "conll": dataset.WriteCoNLL}[r.format]
	if write == nil || r.out == "" {
		return errors.New("name a folder with --out, and give jsonl or conll to --format")
	}
	files, err := r.findFiles(paths)
	if err != nil {
		return err
	}
	read, err := r.reader(ctx)
	if err != nil {
		return err
	}
	var set dataset.Set
	failures, err := eachFile(ctx, files, read, func(_ inputFile, listed listedText) error {
		for _, t := range listed.texts {
			set.Add(t.Text, listed.list)
		}
		return nil
	})
	failed := r.reportFailures(failures)
	if err == nil && len(set.Clean)+len(set.ForReview) == 0 {
		err = errors.New("no sentence holds both a listed abbreviation and its long form")
	}
	if err == nil {
		err = os.MkdirAll(r.out, 0o777)
	}
	if err != nil {
		return err
	}
	train, validation, test := set.Split(r.seed)
	names, counts := []string{"train", "validation", "test", "review"}, map[string]int{}
	for i, segments := range [][]dataset.Segment{train, validation, test, set.ForReview} {
		counts[names[i]] = len(segments)
		if err := replaceFile(filepath.Join(r.out, names[i]+"."+r.format), func(w io.Writer) error { return write(w, segments) }); err != nil {
			return err
		}
	}
	return cmp.Or(r.print(counts, func(t *table) {
		for _, name := range names {
			t.row(filepath.Join(r.out, name+"."+r.format), number(counts[name]))
		}
	}), failed)
}

// reader returns what reads a file: with the dictionaries' list if any is named, and otherwise with the article's own.
func (r *datasetRun) reader(ctx context.Context) (func(inputFile) (listedText, error), error) {
	if len(r.dictionaries) == 0 {
		return func(file inputFile) (listedText, error) { return r.readArticle(ctx, file) }, nil
	}
	entries, err := call[[]dictionary.Entry](ctx, r.program, request{route: "GET /export", query: url.Values{"format": {"json"}, "dictionary": r.dictionaries}})
	pairs := make([][2]string, len(entries))
	for i, e := range entries {
		pairs[i] = [2]string{e.Abbreviation, e.Definition}
	}
	list := dataset.NewList(pairs)
	return func(file inputFile) (listedText, error) {
		texts, err := r.readDocuments(ctx, file, r.encoding)
		return listedText{texts, list}, err
	}, err
}

func (r *datasetRun) readArticle(ctx context.Context, file inputFile) (listedText, error) {
	content, err := r.readInput(ctx, file.path)
	if err != nil {
		return listedText{}, err
	}
	source, err := text.Decode(content, r.encoding)
	var article document.Text
	if err == nil {
		article, err = document.ReadArticle(source)
	}
	if err != nil {
		return listedText{}, fmt.Errorf("%w; other documents need --dictionary", err)
	}
	return listedText{[]document.Text{article}, dataset.NewList(article.Declared)}, nil
}
