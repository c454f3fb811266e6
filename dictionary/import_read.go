package dictionary

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"longform/dictionary/format"
	"longform/dictionary/match"
	"longform/internal/fault"
)

const (
	maxRows       = 20_000_000
	maxRejections = 100_000
	// reasonColumn is added to a file of rejected rows, and dropped when that is imported.
	reasonColumn = "rejected because"
)

// Rejection is a row that could not be imported.
type Rejection struct {
	Row    int    `json:"row"`
	Sheet  string `json:"sheet,omitempty"`
	Reason string `json:"reason"`
	Fields
}

func (r Rejection) String() string {
	if r.Sheet != "" {
		return fmt.Sprintf("sheet %q, row %d: %s", r.Sheet, r.Row, r.Reason)
	}
	return fmt.Sprintf("row %d: %s", r.Row, r.Reason)
}

// WriteRejections writes rejected rows as CSV that can be mended and imported.
func WriteRejections(w io.Writer, rejected []Rejection) error {
	columns := map[string]bool{}
	for _, r := range rejected {
		for name := range r.Extra {
			columns[name] = true
		}
	}
	csv, err := format.OutputNamed("csv")
	if err != nil {
		return err
	}
	return csv.Write(w, format.Table{ExtraColumns: append(slices.Sorted(maps.Keys(columns)), reasonColumn), Entries: func(yield func(Entry, error) bool) {
		for _, r := range rejected {
			entry := Entry{Fields: r.Fields}
			entry.Extra = map[string]string{reasonColumn: r.String()}
			if maps.Copy(entry.Extra, r.Extra); !yield(entry, nil) {
				return
			}
		}
	}})
}

func summarize(rejected []Rejection) string { return firstFew(rejected, Rejection.String) }

// firstFew names the start of a list, for an error message.
func firstFew[T any](list []T, name func(T) string) string {
	const shown = 5
	var names []string
	for _, element := range list[:min(shown, len(list))] {
		names = append(names, name(element))
	}
	if len(list) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(list)-shown))
	}
	return strings.Join(names, "; ")
}

// validRows is the distinct senses of a file, in its order.
type validRows struct {
	items   []match.Item
	numbers []int32
}

// readRows parses and cleans a file, and merges the rows that give the same sense.
func readRows(ctx context.Context, file File, run *runningImport) (validRows, Report, error) {
	// Most files have a row on each line, of at least 16 bytes. Growing would copy them all several times.
	expected := min(bytes.Count(file.Content, []byte{'\n'})+1, len(file.Content)/16)
	rows := validRows{make([]match.Item, 0, expected), make([]int32, 0, expected)}
	places := make(map[int64]int32, expected)
	report := Report{Rejected: []Rejection{}}

	accept := func(row *format.Row) error {
		if row.Problem != "" {
			return errors.New(row.Problem)
		}
		fields, err := clean(row.Fields)
		if err != nil {
			return err
		}
		item := toItem(0, fields)
		key := identity(&item)
		if place, repeated := places[key]; repeated {
			if item, err = combine(rows.items[place], item); err != nil {
				return fmt.Errorf("merged with row %d, %w", rows.numbers[place], err)
			}
			rows.items[place] = item
			report.Duplicates++
			return nil
		}
		places[key] = int32(len(rows.items))
		rows.items, rows.numbers = append(rows.items, item), append(rows.numbers, int32(row.Number))
		return nil
	}
	var err error
	report.Layout, err = format.Read(file.Name, file.Content, file.Options, func(row format.Row) error {
		run.advance(1)
		delete(row.Extra, reasonColumn)
		if err := accept(&row); err != nil {
			report.Rejected = append(report.Rejected, Rejection{row.Number, row.Sheet, err.Error(), row.Fields})
		}
		switch {
		case len(report.Rejected) > maxRejections:
			return fault.New(fault.Invalid, "more than %d rows are rejected, so nothing was written: %s", maxRejections, summarize(report.Rejected))
		case len(rows.items) > maxRows:
			return fault.New(fault.TooLarge, "a file may hold at most %d entries", maxRows)
		}
		return ctx.Err()
	})
	report.Unchanged = report.Duplicates
	sheets := map[string]int{}
	for _, r := range report.Rejected {
		sheets[r.Sheet] = cmp.Or(sheets[r.Sheet], len(sheets)+1)
	}
	slices.SortStableFunc(report.Rejected, func(a, b Rejection) int { return cmp.Or(sheets[a.Sheet]-sheets[b.Sheet], a.Row-b.Row) })
	return rows, report, err
}
