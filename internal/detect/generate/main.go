// Command generate trains the detector that Longform embeds. It learns from two
// public files, which docs/extraction.md names, and from sentences that it
// builds out of the model-written lists in written/ and the starter dictionaries.
// From the project's root:
//
//	go run ./internal/detect/generate -pairs med1250-pairs.jsonl -plod plod.jsonl
package main

import (
	"bytes"
	"context"
	"flag"
	"log"
	"os"

	"longform/internal/detect"
)

// labelledCopies gives the few texts that people wrote their due beside the many that are built.
const labelledCopies = 3

func main() {
	pairs := flag.String("pairs", "", "the Ab3P corpus's training half, labelled with pairs")
	plod := flag.String("plod", "", "PLOD's training split, labelled with spans")
	out := flag.String("out", "internal/detect/detector.model", "the file to write")
	flag.Parse()
	if err := run(*pairs, *plod, *out); err != nil {
		log.Fatal(err)
	}
}

func run(pairs, plod, out string) error {
	examples, err := buildSentences()
	if err != nil {
		return err
	}
	for _, path := range []string{pairs, plod} {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		labelled, err := detect.ReadExamples(string(content))
		if err != nil {
			return err
		}
		for _, e := range labelled {
			e.Partial = path == plod // about a quarter of its segments lack a label
			for range labelledCopies {
				examples = append(examples, e)
			}
		}
	}
	model, err := detect.Fit(context.Background(), detect.Untrained(), examples)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := model.Save(&file); err != nil {
		return err
	}
	return os.WriteFile(out, file.Bytes(), 0o644)
}
