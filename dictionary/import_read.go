package dictionary

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"longform/dictionary/format"
	"longform/dictionary/match"
	"longform/internal/fault"
)

const (
	maxRows       = 20_000_000
	maxRejections = 100_000
	// quotedLength is how much of a rejected cell is kept to recognise it by.
	quotedLength = 500
)

// Rejection is a row that could not be imported.
type Rejection struct {
	Row          int    `json:"row"`
	Sheet        string `json:"sheet,omitempty"`
	Reason       string `json:"reason"`
	Abbreviation string `json:"abbreviation,omitempty"`
	Definition   string `json:"definition,omitempty"`
}

func (r Rejection) String() string {
	if r.Sheet != "" {
		return fmt.Sprintf("sheet %q, row %d: %s", r.Sheet, r.Row, r.Reason)
	}
	return fmt.Sprintf("row %d: %s", r.Row, r.Reason)
}

// WriteRejections writes rejected rows as CSV.
func WriteRejections(w io.Writer, rejected []Rejection) error {
	return format.WriteCSV(w, func(yield func([]string) bool) {
		more := yield([]string{"abbreviation", "definition", "sheet", "row", "reason"})
		for _, r := range rejected {
			more = more && yield([]string{r.Abbreviation, r.Definition, r.Sheet, strconv.Itoa(r.Row), r.Reason})
		}
	})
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
		if err := accept(&row); err != nil {
			report.Rejected = append(report.Rejected, Rejection{row.Number, row.Sheet, err.Error(), quote(row.Abbreviation), quote(row.Definition)})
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

func quote(cell string) string { return fmt.Sprintf("%.*s", quotedLength, cell) }
