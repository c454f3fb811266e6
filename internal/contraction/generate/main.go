// Command generate rebuilds the data that package contraction embeds. It needs
// Debian's scowl and pocketsphinx-en-us, and sentences that people have
// shortened; docs/lookup.md says where those come from. From the project's root:
//
//	go run ./internal/contraction/generate -sentences FILE.jsonl
//
// The n-grams and the manners build on the word list and the channel that are built in, so run it twice if those change.
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"

	"longform/internal/contraction"
)

func main() {
	scowl := flag.String("scowl", "/usr/share/dict/scowl", "the folder of SCOWL's word lists")
	model := flag.String("model", "/usr/share/pocketsphinx/model/en-us/en-us.lm.bin", "PocketSphinx's English language model")
	sentences := flag.String("sentences", "", `JSON Lines of {"text", "expanded"}`)
	starter := flag.String("starter", "dictionary/starter/contractions.tsv", "the starter dictionary of contractions")
	out := flag.String("out", "internal/contraction", "the folder to write to")
	flag.Parse()
	sphinx, err := readSphinx(*model)
	if err != nil {
		log.Fatal(err)
	}
	habits, err := readHabits(*sentences)
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(
		writeWords(filepath.Join(*out, "words.txt"), *scowl, sphinx),
		writeNgrams(filepath.Join(*out, "ngrams.bin"), sphinx),
		writeChannel(filepath.Join(*out, "channel.json"), habits, *starter),
		os.WriteFile(filepath.Join(*out, "habits.txt"), []byte(habitsComment+habits.String()), 0o644),
		os.WriteFile(filepath.Join(*out, "manners.bin"), contraction.LearnManners(habits.Pairs()).Bytes(), 0o644),
	); err != nil {
		log.Fatal(err)
	}
}
