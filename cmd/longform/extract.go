package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"longform/handlers"
	"longform/internal/detect"
	"longform/internal/text"
)

func (p *program) extractCommand() *cobra.Command {
	var encoding string
	cmd := command("extract PATH...", "Find the abbreviations and definitions in files or folders", func(ctx context.Context, _ *cobra.Command, paths []string) error {
		return p.extract(ctx, paths, encoding)
	})
	cmd.Long = `Find the abbreviations and definitions in files or folders, or standard input for "-".

It prints the definitions. With --json it prints a line for each document, with every
mention too; offsets count code points in the document's plain text. Nothing is stored.`
	cmd.Example = "  longform extract paper.pdf\n  longform extract docs/ --json > found.jsonl"
	cmd.Flags().StringVar(&encoding, "encoding", "", encodingUsage)
	return cmd
}

func (p *program) extract(ctx context.Context, paths []string, encoding string) error {
	go p.detector() // it loads while the folders are walked
	files, err := p.findFiles(paths)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(p.stdout, 1<<16)
	failures, err := eachFile(ctx, files, func(file inputFile) ([]byte, error) {
		texts, err := p.readDocuments(ctx, file, encoding)
		var printed bytes.Buffer
		for i := 0; i < len(texts) && err == nil; i++ {
			found := handlers.FileExtraction{File: texts[i].NameIn(file.path)}
			if p.server != "" {
				found.Extraction, err = call[detect.Extraction](ctx, p, request{route: "POST /extract", body: handlers.Passage{Text: texts[i].Text, Declared: texts[i].Declared}})
			} else {
				found.Extraction = p.detector().Extract(texts[i].Text, texts[i].Declared...)
			}
			err = errors.Join(err, p.printTo(&printed, found, func(t *table) {
				for _, pair := range found.Pairs {
					t.row(found.File, pair.Abbreviation.Text, text.Squeeze(pair.LongForm.Text), fmt.Sprintf("%.2f", pair.Confidence))
				}
			}))
		}
		return printed.Bytes(), err
	}, func(_ inputFile, printed []byte) error { return errorOf(out.Write(printed)) })
	return cmp.Or(err, out.Flush(), p.reportFailures(failures))
}
