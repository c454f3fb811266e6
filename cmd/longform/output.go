package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"longform/dictionary"
	"longform/internal/paging"
)

// A table lines up rows of cells. Errors in writing surface when it is flushed.
type table struct{ w *tabwriter.Writer }

func (t *table) row(cells ...any) {
	line := make([]string, len(cells))
	for i, cell := range cells {
		line[i] = printable(fmt.Sprint(cell))
	}
	_, _ = io.WriteString(t.w, strings.TrimRight(strings.Join(line, "\t"), "\t")+"\n")
}

func (t *table) changes(indent int, changes []dictionary.FieldChange) {
	for _, c := range changes {
		t.row(append(blanks(indent), fmt.Sprintf("%s: %q → %q", c.Field, c.Before, c.After))...)
	}
}

func blanks(n int) []any {
	cells := make([]any, n)
	for i := range cells {
		cells[i] = ""
	}
	return cells
}

// printable keeps users' text from moving the cursor or breaking a row.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// print writes value as one line of JSON under --json, and otherwise what describe says.
func (p *program) print(value any, describe func(*table)) error {
	return p.printTo(p.stdout, value, describe)
}

func (p *program) printTo(w io.Writer, value any, describe func(*table)) error {
	if p.json {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	buffer := bufio.NewWriter(w)
	t := &table{tabwriter.NewWriter(buffer, 0, 0, 2, ' ', 0)}
	describe(t)
	return errors.Join(t.w.Flush(), buffer.Flush())
}

// note tells the person, on standard error, something that is no result.
func (p *program) note(format string, args ...any) {
	_, _ = fmt.Fprintln(p.stderr, printable(fmt.Sprintf(format, args...))) // there is nowhere else to say it
}

// showList is show for a list: a heading, a row for each result, and a word if there are more.
func showList[T any](ctx context.Context, p *program, r request, heading string, describe func(*table, T)) (paging.List[T], error) {
	list, err := show(ctx, p, r, func(t *table, list paging.List[T]) {
		if len(list.Results) > 0 && heading != "" {
			var cells []any
			for name := range strings.FieldsSeq(heading) {
				cells = append(cells, name)
			}
			t.row(cells...)
		}
		for _, result := range list.Results {
			describe(t, result)
		}
	})
	if err == nil && !p.json && len(list.Results) < list.Total {
		p.note("%d of %s; see --limit and --offset", len(list.Results), number(list.Total))
	}
	return list, err
}

// foundIn is the outcome of a search: status 1 if it found nothing.
func foundIn[T any](list paging.List[T], err error) error {
	if err == nil && list.Total == 0 {
		return errUnmet
	}
	return err
}

// errorOf drops a result that has been printed.
func errorOf[T any](_ T, err error) error { return err }

func number(n int) string { return humanize.Comma(int64(n)) }

func when(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progressBar draws on standard error if that is a terminal. A total of -1 is not known.
func (p *program) progressBar(total int64, description string) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(p.stderr), progressbar.OptionSetVisibility(isTerminal(p.stderr)), progressbar.OptionSetDescription(description),
		progressbar.OptionThrottle(80*time.Millisecond), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(24),
	)
}

func wordIf(condition bool, word string) string {
	if condition {
		return word
	}
	return ""
}

func copyTo(w io.Writer) func(io.Reader) error {
	return func(r io.Reader) error { return errorOf(io.Copy(w, r)) }
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// total is a list's length, which stops at paging.Max.
func total[T any](list paging.List[T]) string {
	return number(list.Total) + wordIf(list.Total == paging.Max, " or more")
}

// forTerminal keeps a user's text from moving the cursor. In a file or a pipe it stays as it is.
func forTerminal(stream io.Writer, s string) string {
	if !isTerminal(stream) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, s)
}
