package dictionary

import (
	"cmp"
	"context"
	"path"
	"runtime/debug"
	"strings"

	"github.com/jmoiron/sqlx"

	"longform/dictionary/format"
	"longform/internal/database"
	"longform/internal/fault"
)

const largeFile = 4 << 20

// File is a dictionary file and how to import it.
type File struct {
	Name    string
	Content []byte
	format.Options
	// Dictionary is where the entries go. By default it is named after the file.
	Dictionary string
	DryRun     bool // report, and write nothing
	Strict     bool // refuse the file if any row is rejected
	Replace    bool // make the dictionary match the file
}

// Report says what an import did, or would do.
type Report struct {
	ID         int64  `json:"id,omitempty" doc:"For undoing the import. Absent if nothing was written."`
	Dictionary string `json:"dictionary"`
	DryRun     bool   `json:"dry_run"`
	Refusal    string `json:"refusal,omitempty" doc:"In a dry run, why the import would be refused."`
	Disabled   bool   `json:"disabled,omitempty" doc:"The dictionary is switched off, so look-ups leave it out."`
	format.Layout
	Counts
	Duplicates int         `json:"duplicates" doc:"How many of the unchanged rows repeat an earlier row, and were merged into it."`
	Rejected   []Rejection `json:"rejected"`
	Preview    Preview     `json:"preview"`
}

// Counts is how many entries an import touched.
type Counts struct {
	Added     int `json:"added"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	Removed   int `json:"removed"`
}

// Preview is the first hundred entries of each kind of change.
type Preview struct {
	Added   []RowChange `json:"added,omitempty"`
	Updated []RowChange `json:"updated,omitempty"`
	Removed []RowChange `json:"removed,omitempty"`
}

// RowChange is one entry that an import adds, updates or removes.
type RowChange struct {
	Row int `json:"row,omitempty"`
	Fields
	Changes []FieldChange `json:"changes,omitempty"`
}

// Import reads a file into a dictionary. Its valid rows land together or not at all.
func (s *Store) Import(ctx context.Context, by Author, file File) (Report, error) {
	if len(file.Content) > largeFile {
		// The entries end up in a mapped file. Left alone, Go would hold their first copy for minutes.
		defer func() { go debug.FreeOSMemory() }()
	}
	name := cmp.Or(file.Dictionary, NameAfter(file.Name))
	run := s.running.start(name, file.Name)
	defer s.running.finish(run)
	rows, report, err := readRows(ctx, file, run)
	if err != nil {
		return Report{}, err
	}
	if err := refusal(file, len(rows.items), report.Rejected); err != nil && file.DryRun && len(report.Rejected) > 0 {
		report.Refusal = err.Error()
	} else if err != nil {
		return Report{}, err
	}
	file.Content = nil
	if !file.DryRun {
		s.writing.Lock()
		defer s.writing.Unlock()
	}
	sh, err := s.shelfToWrite(name)
	if err != nil {
		return Report{}, err
	}
	report.Dictionary, report.DryRun, report.Disabled = sh.Name, file.DryRun, !sh.Enabled
	run.enter(stageComparing, 0)
	c := plan(sh.stack, rows, file.Replace, nil, &report)
	if file.DryRun {
		return report, nil
	}
	run.enter(stageWriting, len(c.add)+len(c.put))
	c.author, c.action, c.progress = by, actionImport, run.advance
	c.also = func(tx *sqlx.Tx, _ int64) error {
		_, err := tx.Exec("INSERT INTO imports (id, filename, added, updated, unchanged, removed, rejected, rejections) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
			c.id, file.Name, report.Added, report.Updated, report.Unchanged, report.Removed, len(report.Rejected), database.JSON[[]Rejection]{V: report.Rejected})
		return err
	}
	if err := s.commit(ctx, sh, c); err != nil {
		return Report{}, err
	}
	report.ID = c.id
	return report, nil
}

// refusal says why a file that was read must not be imported.
func refusal(file File, valid int, rejected []Rejection) error {
	switch {
	case len(file.Content) == 0:
		return fault.New(fault.Invalid, "the file is empty")
	case valid == 0 && len(rejected) > 0:
		return fault.New(fault.Invalid, "no row could be imported: %s", summarize(rejected))
	case valid == 0 && file.Replace:
		return fault.New(fault.Invalid, "the file has no entries, so replacing would empty the dictionary; delete the dictionary if you mean that")
	case file.Strict && len(rejected) > 0:
		return fault.New(fault.Invalid, "the import is strict, so nothing was written: %s", summarize(rejected))
	}
	return nil
}

// NameAfter is the dictionary that a file goes to by default: its name without folder and extensions.
func NameAfter(filename string) string {
	name := path.Base(strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(filename, ".dz"), ".gz"), `\`, "/"))
	name = strings.TrimSpace(strings.TrimSuffix(name, path.Ext(name)))
	if name == "" || name == "-" {
		return DefaultName
	}
	return name
}
