package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// racePeers gives the sqlite3 program the same jobs, each the quickest way that it has.
func (b *bench) racePeers() error {
	if _, err := exec.LookPath("sqlite3"); err != nil || b.importing == 0 || b.searching.byJob == nil {
		fmt.Println("\nThe peers need sqlite3 installed, and load and lookups in the same run.")
		return nil //nolint:nilerr // the rest can run
	}
	var searches timings
	if err := b.serving("data", func(s server) error {
		return b.repeat("search", "GET /api/v1/search?q={usual}", 200, &searches, s.request)
	}); err != nil {
		return err
	}
	queries := func(count int, statement func(variables map[string]string) string) (script string) {
		for round := range count {
			script += statement(b.variables(round)) + ";\n"
		}
		return script
	}
	fmt.Printf("\n%12s %12s %6s\n", "SQLite", "Longform", "times")
	for _, race := range []struct {
		job, script string
		count       int
		ours        time.Duration
	}{
		{"import, until searchable", `PRAGMA cache_size = -500000; CREATE TABLE e (a, d, UNIQUE (a, d) ON CONFLICT IGNORE);
.import --csv big.csv e
CREATE VIRTUAL TABLE f USING fts5(a, d, content = e, tokenize = trigram); INSERT INTO f (f) VALUES ('rebuild');`, 1, b.importing},
		{"substring of a definition", queries(500, func(v map[string]string) string {
			return fmt.Sprintf(`SELECT a, d FROM f WHERE f MATCH '"%s"' ORDER BY rank LIMIT 20`, strings.ReplaceAll(v["part"], "'", "''"))
		}), 500, b.searching.mean("match=substring")},
		{"subsequence of a definition", queries(20, func(v map[string]string) string {
			return fmt.Sprintf(`SELECT a, d FROM e WHERE d GLOB '*%s*' ORDER BY length(d) LIMIT 20`, strings.Join(strings.Split(strings.ReplaceAll(v["contraction"], "'", ""), ""), "*"))
		}), 20, b.searching.mean("match=subsequence")},
		{"index the documents", "CREATE VIRTUAL TABLE t USING fts5(text); INSERT INTO t SELECT CAST(data AS TEXT) FROM fsdir('docs') WHERE data NOT NULL;", 1, b.indexing},
		{"search the documents", queries(200, func(v map[string]string) string {
			return fmt.Sprintf(`SELECT snippet(t, 0, '', '', '', 30) FROM t WHERE t MATCH '"%s"' ORDER BY rank LIMIT 20`, strings.ReplaceAll(v["usual"], "'", "''"))
		}), 200, searches.mean("search")},
	} {
		sqlite, start := exec.Command("sqlite3", "-bail", "peer.db"), time.Now()
		sqlite.Dir, sqlite.Stdin, sqlite.Stderr = b.dir, strings.NewReader(race.script), os.Stderr
		if err := sqlite.Run(); err != nil {
			return err
		}
		theirs := time.Since(start) / time.Duration(race.count)
		fmt.Printf("%9.2f ms %9.2f ms %6.2f  %s\n", theirs.Seconds()*1000, race.ours.Seconds()*1000, theirs.Seconds()/race.ours.Seconds(), race.job)
	}
	return os.Remove(filepath.Join(b.dir, "peer.db"))
}

// mean is of the jobs that hold some text.
func (t *timings) mean(holding string) time.Duration {
	var sum, count time.Duration
	for job, all := range t.byJob {
		for i := 0; i < len(all) && strings.Contains(job, holding); i++ {
			sum, count = sum+all[i], count+1
		}
	}
	return sum / count
}
