// Command bench times the whole program on generated input: every endpoint, page and command,
// and SQLite at the jobs that it can do too. Run it from the project's root.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type bench struct {
	*input
	binary, dir string
	rounds      int
	soakFor     time.Duration
	// What the peers are set beside.
	importing, indexing time.Duration
	searching           timings
}

func main() {
	var b bench
	entries, documents := flag.Int("entries", 1_000_000, "entries in the dictionary"), flag.Int("documents", 100_000, "documents in the corpus")
	size, seed := flag.Int("megabytes", 100, "size of the corpus"), flag.Uint64("seed", uint64(time.Now().Unix()), "of the input")
	parts := flag.String("parts", "load,lookups,busy,peers,endpoints,pages,commands,whole,awkward", "what to run; soak is one more")
	flag.IntVar(&b.rounds, "rounds", 20, "times to run each endpoint and page; look-ups run fifty times as often")
	flag.DurationVar(&b.soakFor, "soak", 10*time.Minute, "length of the mixed load")
	flag.StringVar(&b.binary, "binary", "", "the program; by default it is built")
	flag.StringVar(&b.dir, "dir", "", "work in this folder and keep it; with the same -seed, a later run can leave load out")
	flag.Parse()
	b.input = newInput(*seed, *entries, *documents, *size)
	if err := b.runParts(strings.Split(*parts, ",")); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) runParts(names []string) (err error) {
	if b.dir == "" {
		if b.dir, err = os.MkdirTemp("", "longform-bench-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	}
	if b.binary == "" {
		b.binary = filepath.Join(b.dir, "longform")
		if output, err := exec.Command("go", "build", "-o", b.binary, "./cmd/longform").CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
	}
	if b.binary, err = filepath.Abs(b.binary); err != nil {
		return err
	}
	fmt.Printf("%d entries, and %d MB in %d documents, from seed %d.\n\n", b.entries, b.megabytes, b.documents, b.seed)
	served := func(title, list string, rounds int, t *timings) func() error {
		return func() error {
			return b.serving("data", func(s server) error {
				defer func() { fmt.Printf("It now has %s.\n", s.memory()) }()
				return b.repeat(title, list, rounds, t, s.request)
			})
		}
	}
	parts := map[string]func() error{
		"load": b.load, "busy": b.readWhileBusy, "peers": b.racePeers, "awkward": b.tryAwkward, "soak": b.soak,
		"lookups":   served("look-ups", lookups, 50*b.rounds, &b.searching),
		"endpoints": served("endpoints", endpoints, b.rounds, new(timings)),
		"pages":     served("pages", pages, b.rounds, new(timings)),
		"commands": func() error {
			return b.repeat("commands, from a cold process", commands, max(b.rounds/4, 1), new(timings), b.run)
		},
		"whole": func() error { return b.eachOnce(wholeFolder) },
	}
	if slices.ContainsFunc(names, func(name string) bool { return parts[name] == nil }) {
		return errors.New("-parts names one that there is not")
	}
	for i := 0; i < len(names) && err == nil; i++ {
		err = parts[names[i]]()
	}
	return err
}

func (b *bench) repeat(title, list string, rounds int, t *timings, do doer) (err error) {
	defer t.print(title)
	for round := 0; round < rounds && err == nil; round++ {
		err = t.round(list, b.variables(round), do)
	}
	return err
}

func (b *bench) eachOnce(list string) error {
	fmt.Println()
	return new(timings).round(list, b.variables(0), func(job string) ([]byte, error) { _, err := b.once(job); return nil, err })
}

// crowd is an abbreviation with 5,000 senses.
func (b *bench) crowd() string {
	senses := make([]string, 5000)
	for i := range senses {
		_, senses[i] = b.entry(i)
	}
	return "CROWD," + strings.Join(senses, "\nCROWD,")
}

func (b *bench) load() (err error) {
	page := b.text(-1, 3000) + "We use read-copy update (RCU)."
	if err := errors.Join(b.write(b.dir), b.save("page.txt", page), b.save("crowd.csv", b.crowd()), b.save("page.csv", "RCU,read-copy update"),
		b.save("labelled.jsonl", `{"text": "We use read-copy update (RCU).", "pairs": [["RCU", "read-copy update"]]}`)); err != nil {
		return err
	}
	if b.importing, err = b.once("import big.csv"); err != nil {
		return err
	} else if b.indexing, err = b.once("index docs"); err != nil {
		return err
	}
	chosen := b.command("index", "-", "--name", "chosen")
	chosen.Stdin = strings.NewReader(page)
	err = cmp.Or(chosen.Run(), b.command("import", "crowd.csv").Run(), b.command("--data", "starters", "lookup", "RCU").Run())
	return cmp.Or(err, b.printDisk(), b.serving("starters", func(server) error { return nil }))
}

func (b *bench) save(name, content string) error {
	return os.WriteFile(filepath.Join(b.dir, name), []byte(content), 0o600)
}

func (b *bench) printDisk() error {
	var size int64
	err := filepath.Walk(filepath.Join(b.dir, "data"), func(_ string, info os.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return err
	})
	fmt.Printf("The data folder takes %d MB.\n", size/1e6)
	return err
}

func (b *bench) tryAwkward() error {
	flat := strings.NewReplacer(".", "", "\n", "")
	err := errors.Join(
		b.save("huge.txt", b.text(-2, b.megabytes*1e6/2)),
		b.save("one-line.txt", flat.Replace(b.text(-3, b.megabytes*1e5))),
		b.save("brackets.txt", strings.NewReplacer(" t", " (T", "e ", "E) ", " a", " [a").Replace(b.text(-4, b.megabytes*1e5))),
		b.save("foreign.txt", strings.NewReplacer("e", "é", "t", "т", "a", "文").Replace(b.text(-5, b.megabytes*1e5))),
		writeLines(filepath.Join(b.dir, "tiny.jsonl"), 5*b.documents, func(i int) string { return fmt.Sprintf(`{"id": %d, "text": %q}`, i, b.text(i, 1)) }))
	for _, folder := range "abcdef" {
		err = errors.Join(err, os.RemoveAll(filepath.Join(b.dir, string(folder))))
	}
	return cmp.Or(err, b.eachOnce(awkward))
}
