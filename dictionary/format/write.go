package format

import (
	"bufio"
	"io"
	"iter"
	"strconv"
	"strings"

	"longform/internal/fault"
)

// Output is a format that entries can be exported in. Extension includes its dot.
type Output struct{ Name, Label, Extension, MediaType string }

// Table is the content of an export.
type Table struct {
	Entries          iter.Seq2[Entry, error] // sorted by abbreviation, then definition
	ExtraColumns     []string                // every key of Extra, sorted
	ManyDictionaries bool                    // adds a column that names each entry's dictionary
}

type writer struct {
	Output
	write func(io.Writer, Table) error
}

func writers() []writer {
	const utf8 = "; charset=utf-8"
	return []writer{
		{Output{"csv", "CSV", ".csv", "text/csv" + utf8}, writeCSV},
		{Output{"tsv", "TSV", ".tsv", "text/tab-separated-values" + utf8}, writeTSV},
		{Output{"xlsx", "Excel", ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}, writeWorkbook},
		{Output{"json", "JSON", ".json", "application/json"}, writeJSON},
		{Output{"jsonl", "JSON Lines", ".jsonl", "application/jsonl"}, writeJSONLines},
		{Output{"markdown", "Markdown", ".md", "text/markdown" + utf8}, writeMarkdown},
		{Output{"latex", "LaTeX glossaries", ".tex", "application/x-tex"}, writeLaTeX},
		{Output{"synonyms", "Solr and OpenSearch synonyms", ".txt", "text/plain" + utf8}, writeSynonyms},
		{Output{"microsoft", "Microsoft Search acronyms", ".csv", "text/csv" + utf8}, writeMicrosoft},
	}
}

// Outputs lists the formats that can be written.
func Outputs() []Output {
	var outputs []Output
	for _, w := range writers() {
		outputs = append(outputs, w.Output)
	}
	return outputs
}

// OutputNamed returns the output with this name, in any case.
func OutputNamed(name string) (Output, error) {
	w, err := writerNamed(name)
	return w.Output, err
}

func writerNamed(name string) (writer, error) {
	var names []string
	for _, w := range writers() {
		if strings.EqualFold(w.Name, name) {
			return w, nil
		}
		names = append(names, w.Name)
	}
	return writer{}, fault.New(fault.Invalid, "unknown format %q: use one of %s", name, strings.Join(names, ", "))
}

// Write streams a table to w, going through its entries once.
func (o Output) Write(w io.Writer, table Table) error {
	format, err := writerNamed(o.Name)
	if err != nil {
		return err
	}
	return format.write(w, table)
}

const dictionaryHeading = "dictionary"

func (t Table) headings() []string {
	headings := fieldNames()
	if t.ManyDictionaries {
		headings = append(headings, dictionaryHeading)
	}
	for _, key := range t.ExtraColumns {
		// The prefix protects a key that would be read back as something else.
		if rankHeading(key) != (ranks{}) || key == dictionaryHeading || key == "" || key != strings.TrimSpace(key) ||
			strings.HasPrefix(key, extraPrefix) || startsFormula(key) {
			key = extraPrefix + key
		}
		headings = append(headings, key)
	}
	return headings
}

// rows yields the headings, then every field of each entry.
func (t Table) rows() iter.Seq2[[]string, error] {
	var cells []string
	return t.rowsOf(t.headings(), func(e Entry) []string {
		number := ""
		if e.Popularity != 0 {
			number = strconv.FormatFloat(e.Popularity, 'f', -1, 64)
		}
		cells = append(cells[:0], e.Abbreviation, e.Definition, strings.Join(e.Domains, "; "), e.Language, e.Notes, e.Source, number, e.Warning)
		if t.ManyDictionaries {
			cells = append(cells, e.Dictionary)
		}
		for _, key := range t.ExtraColumns {
			cells = append(cells, e.Extra[key])
		}
		return cells
	})
}

func (t Table) rowsOf(headings []string, cells func(Entry) []string) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		if !yield(headings, nil) {
			return
		}
		for entry, err := range t.Entries {
			if !yield(cells(entry), err) {
				return
			}
		}
	}
}

// writeEach writes the text of each entry between an opening and a closing.
func (t Table) writeEach(w io.Writer, opening, closing string, render func(Entry) (string, error)) error {
	out := bufio.NewWriter(w)
	if _, err := out.WriteString(opening); err != nil {
		return err
	}
	for entry, err := range t.Entries {
		if err != nil {
			return err
		}
		rendered, err := render(entry)
		if err != nil {
			return err
		}
		if _, err := out.WriteString(rendered); err != nil {
			return err
		}
	}
	if _, err := out.WriteString(closing); err != nil {
		return err
	}
	return out.Flush()
}
