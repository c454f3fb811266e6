package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"

	. "longform/internal/testkit"
	"longform/migrations"
)

var kills = flag.Int("kills", 4, "how many times each crash test kills the server")

// A writer repeats one kind of write until the server dies. Each write has a word of its own, and is so many things.
type writer struct {
	route, finds string // with %s for the word
	things       int
	body         func(word string) string
}

func repeated(n int, format, word, between string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, word, i)
	}
	return strings.Join(parts, between)
}

var writers = []writer{
	{"POST /api/v1/entries?", "/lookup?match=exact&q=", 1, func(word string) string {
		return fmt.Sprintf(`{"abbreviation": %q, "definition": "one entry"}`, word)
	}},
	{"POST /api/v1/imports?format=csv", "/lookup?match=exact&q=", 700, func(word string) string {
		return "abbreviation,definition\n" + repeated(700, "%s,sense %d", word, "\n")
	}},
	{"POST /api/v1/documents", "/search?limit=0&q=", 20, func(word string) string {
		return "[" + repeated(20, `{"name": "%s-%d", "text": "%[1]s uses a zebra quota exchange (ZQE)."}`, word, ",") + "]"
	}},
	{"POST /api/v1/documents", "", 0, func(word string) string { return fmt.Sprintf(`{"name": "replaced", "text": %q}`, word) }},
}

func TestAKillLosesNoAcknowledgedWrite(t *testing.T) {
	t.Parallel()
	random, data := rand.New(rand.NewPCG(1, uint64(*kills))), ""
	for round := range *kills {
		if round%10 == 0 { // so that a folder sees several crashes, and stays small
			data = t.TempDir()
		}
		s, acknowledged := startServer(t, data, "--no-starter"), make([]int, len(writers))
		wordOf := func(kind, n int) string { return fmt.Sprintf("r%dk%dn%d", round, kind, n) }
		var running sync.WaitGroup
		for kind, w := range writers {
			running.Go(func() {
				for ; ; acknowledged[kind]++ {
					if status, reply := s.try(w.route, strings.NewReader(w.body(wordOf(kind, acknowledged[kind])))); status == 0 {
						return
					} else if status >= 300 {
						t.Errorf("%s: %s", w.route, reply)
					}
				}
			})
		}
		time.Sleep(time.Duration(20+random.IntN(400)) * time.Millisecond)
		s.kill()
		running.Wait()

		s = startServer(t, data, "--no-starter")
		for kind, w := range writers[:3] {
			for n := range acknowledged[kind] + 1 {
				if found := s.total(w.finds + wordOf(kind, n)); found != w.things && (n < acknowledged[kind] || found != 0) {
					t.Fatalf("round %d: %s, write %d of %d acknowledged: %d of %d are there", round, w.route, n, acknowledged[kind], found, w.things)
				}
			}
		}
		if last := acknowledged[3]; last > 0 && s.total("/search?q="+wordOf(3, last-1))+s.total("/search?q="+wordOf(3, last)) != 1 {
			t.Fatalf("round %d: the replaced document is neither its last version nor the next", round)
		}
		s.expectHealth()
		s.kill()
	}
}

func TestAKillDuringMigrationLosesNothing(t *testing.T) {
	t.Parallel()
	old := t.TempDir()
	db := sqlx.MustOpen("sqlite3", filepath.Join(old, "longform.db"))
	Must(Must(goose.NewProvider(goose.DialectSQLite3, db.DB, migrations.Files)).UpTo(t.Context(), 1))
	db.MustExec(`INSERT INTO dictionaries VALUES (1, 'old', 0, TRUE, FALSE);
		INSERT INTO entries (dictionary_id, abbreviation, definition, identity) VALUES (1, 'ZQX', 'from the first format', 1);
		INSERT INTO changes VALUES (1, 1, 1, 'owner', 'add', 1, 1, '[]')`)
	Must(0, db.Close())
	random := rand.New(rand.NewPCG(2, uint64(*kills)))
	for range *kills {
		data := t.TempDir()
		Must(0, os.CopyFS(data, os.DirFS(old)))
		s := launch(t, serveCommand(t, data))
		for _, err := os.Stat(filepath.Join(data, "run")); err != nil; _, err = os.Stat(filepath.Join(data, "run")) {
			time.Sleep(100 * time.Microsecond)
		}
		time.Sleep(time.Duration(random.ExpFloat64() * float64(15*time.Millisecond))) // the migrations come first, and then the starters
		s.kill()
		s = startServer(t, data)
		s.expect("GET /api/v1/lookup?q=ZQX", "", 200, "from the first format")
		s.expect("GET /api/v1/dictionaries", "", 200, `"total":8`)
		s.expectHealth()
		s.kill()
	}
}
