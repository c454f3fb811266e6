package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// readWhileBusy times look-ups during a large import, and during an indexing run.
func (b *bench) readWhileBusy() error {
	more := filepath.Join(b.dir, "more.jsonl")
	if err := writeLines(more, b.documents/5, func(i int) string { return fmt.Sprintf(`{"text": %q}`, b.text(b.documents+i, 1000)) }); err != nil {
		return err
	}
	return b.serving("data", func(s server) error {
		for _, job := range []string{"import big.csv --dictionary again", "dictionary delete again", "index more.jsonl"} {
			var busy errgroup.Group
			var done atomic.Bool
			busy.Go(func() error { defer done.Store(true); _, err := b.run(job); return err })
			var t timings
			for round := 0; !done.Load(); round++ {
				if err := t.round(lookups, b.variables(round), s.request); err != nil {
					return err
				}
			}
			if t.print("look-ups during " + job); busy.Wait() != nil {
				return busy.Wait()
			}
		}
		if err := os.WriteFile(more, []byte(`{"text": "one"}`), 0o600); err != nil {
			return err
		}
		_, err := b.run("index more.jsonl --prune")
		return err
	})
}

// soak keeps a writer and two readers busy, and prints the server's memory as it goes.
func (b *bench) soak() error {
	return b.serving("data", func(s server) error {
		ctx, cancel := context.WithTimeout(context.Background(), b.soakFor)
		defer cancel()
		clients, ctx := errgroup.WithContext(ctx)
		var rounds, requests atomic.Int64
		for _, list := range []string{endpoints + pages[1:], lookups, lookups} {
			clients.Go(func() (err error) {
				for ; ctx.Err() == nil && err == nil; requests.Add(int64(len(jobsOf(list)))) {
					err = new(timings).round(list, b.variables(int(rounds.Add(1))), s.request)
				}
				return err
			})
		}
		for start := time.Now(); ctx.Err() == nil; fmt.Printf("%6.0f s %9d requests  %s\n", time.Since(start).Seconds(), requests.Load(), s.memory()) {
			select {
			case <-ctx.Done():
			case <-time.After(b.soakFor / 10):
			}
		}
		return clients.Wait()
	})
}
