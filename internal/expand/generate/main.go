// Command generate fits the ranker's weights. It makes its own labels: it hides
// definitions that texts give, and shortens phrases that share their initials.
// It needs Debian's linux-doc-6.1, and abstracts with their pairs; docs/expansion.md
// says where those come from. From the project's root:
//
//	go run ./internal/expand/generate -pairs FILE.jsonl
package main

import (
	"context"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"longform/internal/expand"
)

func main() {
	pairs := flag.String("pairs", "", `JSON Lines of {"text", "pairs"}`)
	texts := flag.String("texts", "/usr/share/doc/linux-doc-6.1/html/_sources", "a folder of plain texts")
	out := flag.String("out", "internal/expand", "the package's folder")
	flag.Parse()
	sets := trialSets{ctx: context.Background(), byName: map[string][]expand.Trial{}}
	for name, documents := range map[string][]document{"abstracts": readAbstracts(*pairs), "manuals": readManuals(*texts)} {
		sets.hideDefinitions(name, documents)
		sets.shortenPhrases(name+", phrases", findPhrases(documents))
		sets.shortenPhrases(name+", defined", findDefined(documents))
	}
	names := slices.Sorted(maps.Keys(sets.byName))
	var folds [2]*expand.Weights
	for fold := range folds {
		folds[fold] = expand.Fit(sets.where(names, func(t expand.Trial) bool { return t.Fold != fold }))
	}
	for _, name := range names {
		report(name, sets.byName[name], folds)
	}
	write(*out, expand.Fit(sets.where(names, func(expand.Trial) bool { return true })))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// report judges each trial by the weights that did not see it.
func report(name string, trials []expand.Trial, folds [2]*expand.Weights) {
	var possible, right, sure, sureWrong float64
	for _, t := range trials {
		confidence, isRight, isPossible := folds[t.Fold].Judge(t)
		for count, holds := range map[*float64]bool{&possible: isPossible, &right: isRight, &sure: confidence >= 0.9, &sureWrong: confidence >= 0.9 && !isRight} {
			if holds {
				*count++
			}
		}
	}
	n := float64(len(trials))
	fmt.Printf("%-50s %5.0f trials  possible %.3f  right %.3f  sure %.3f  of which wrong %.3f\n", name, n, possible/n, right/n, sure/n, sureWrong/max(sure, 1))
}

// write takes the features' names from their declaration, so that there is no second list to keep.
func write(folder string, weights *expand.Weights) {
	var names []string
	ast.Inspect(must(parser.ParseFile(token.NewFileSet(), filepath.Join(folder, "features.go"), nil, 0)), func(node ast.Node) bool {
		if spec, ok := node.(*ast.ValueSpec); ok {
			names = append(names, spec.Names[0].Name)
		}
		return true
	})
	learned, lines := weights.Learned(), []string{}
	for i, name := range names[slices.Index(names, "featureCount")-len(learned):][:len(learned)] {
		lines = append(lines, fmt.Sprintf(`{"feature": %q, "weight": %.3f}`, name, learned[i]))
	}
	must(0, os.WriteFile(filepath.Join(folder, "weights.json"), []byte("[\n"+strings.Join(lines, ",\n")+"\n]\n"), 0o644))
}
