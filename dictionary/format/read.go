package format

import (
	"maps"
	"slices"
	"strings"

	"longform/internal/fault"
	"longform/internal/text"
)

// Limits that keep time and memory proportional to a file's size.
const (
	maxColumns       = 1000
	maxDepth         = 32        // of JSON, YAML and a workbook's XML
	maxUnpackedBytes = 512 << 20 // of a workbook or a gzip file
	maxUnpackedRatio = 200       // unpacked bytes for each byte of the file
	minUnpackedBytes = 16 << 20  // allowed whatever the ratio
	maxGrowth        = 20        // bytes of rows for each byte of text, since rows can share text
	maxMarkupBytes   = 2000      // longer Markdown keeps its markup
)

// Decisions about a file's layout rest on its start alone.
const (
	sampleRows  = 200
	sampleBytes = 64 << 10
)

func unpackedLimit(packedBytes int) int {
	return min(max(packedBytes*maxUnpackedRatio, minUnpackedBytes), maxUnpackedBytes)
}

// input is a format that Read understands.
type input struct {
	name       string
	extensions []string
	read       func(r *reader, source string) error
	expected   string // completes "no entries found: expected …"
}

func inputs() []input {
	const columns = "one column of abbreviations and one of definitions"
	const nested = "a list of records, or a mapping from abbreviations to their meanings"
	return []input{
		{"csv", []string{".csv", ".psv"}, (*reader).readCSV, columns + ", separated by commas, semicolons, tabs or bars"},
		{"tsv", []string{".tsv", ".tab"}, (*reader).readCSV, columns + ", separated by tabs"},
		{"xlsx", nil, (*reader).readWorkbook, "a sheet with " + columns},
		{"json", []string{".json"}, (*reader).readJSON, nested},
		{"jsonl", []string{".jsonl", ".ndjson"}, (*reader).readJSONLines, "one record on each line"},
		{"yaml", []string{".yaml", ".yml"}, (*reader).readYAML, nested},
		{"markdown", []string{".md", ".markdown"}, (*reader).readMarkdown, `a table, or a list with items such as "**RAM**: random-access memory"`},
		{"lines", nil, (*reader).readLines, `lines such as "RAM - random-access memory"`},
		{"latex", []string{".tex", ".sty", ".ltx"}, (*reader).readLaTeX, `commands such as \newacronym{ram}{RAM}{random-access memory}`},
		{"bib", []string{".bib"}, (*reader).readBib, "entries such as @acronym{ram, short={RAM}, long={random-access memory}}"},
		{"dictd", nil, (*reader).readDictd, "headwords with indented definitions below them"},
	}
}

// InputFormats lists the values that Options.Format accepts.
func InputFormats() []string {
	var names []string
	for _, in := range inputs() {
		names = append(names, in.name)
	}
	return names
}

// reader is the state of one call to Read.
type reader struct {
	options    Options
	layout     Layout
	yield      func(Row) error
	budget     int // bytes of rows that may still be yielded
	yielded    bool
	emptyTable bool            // the file is sound but may have no rows, as with headings alone
	overridden map[string]bool // the fields of options.Columns whose column was found
	reported   *table          // the table that layout describes
}

// Read passes each row of a file to yield, and stops at yield's first error.
// Rows of different shapes may come out of order, and it can fail after yielding some.
// A row's strings may share memory with the
// whole file's text, so clone any that are kept for long.
func Read(filename string, content []byte, options Options, yield func(Row) error) (Layout, error) {
	options, err := checkOptions(options)
	if err != nil {
		return Layout{}, err
	}
	format, source, err := open(filename, content, options)
	if err != nil {
		return Layout{}, err
	}
	r := &reader{options: options, layout: Layout{Format: format.name}, yield: yield, overridden: map[string]bool{}}
	r.budget = maxGrowth*len(source) + minUnpackedBytes
	if strings.TrimSpace(source) == "" {
		return r.layout, nil
	}
	if err := format.read(r, source); err != nil {
		return r.layout, err
	}
	if !r.yielded && !r.emptyTable {
		return r.layout, fault.New(fault.Invalid, "no entries found from line 1 on, reading the file as %s: expected %s; if it has another format, name that with --format", format.name, format.expected)
	}
	for _, field := range slices.Sorted(maps.Keys(options.Columns)) {
		if !r.overridden[field] {
			return r.layout, r.missingColumn(field, r.layout.Available)
		}
	}
	return r.layout, nil
}

// open finds a file's format and its text. A workbook's bytes stay as they are.
func open(filename string, content []byte, options Options) (input, string, error) {
	filename, content, err := unpack(strings.ToLower(filename), content)
	if err != nil {
		return input{}, "", err
	}
	if err := refuseUnreadable(filename, content); err != nil {
		return input{}, "", err
	}
	if options.Format == "xlsx" || isZip(content) {
		return inputNamed("xlsx"), string(content), nil
	}
	source, err := text.Decode(content, options.Encoding)
	if err != nil {
		return input{}, "", err
	}
	source = withoutFence(source)
	if options.Format != "" {
		return inputNamed(options.Format), source, nil
	}
	name, err := detect(filename, source)
	return inputNamed(name), source, err
}

func inputNamed(name string) input {
	for _, in := range inputs() {
		if in.name == name {
			return in
		}
	}
	return inputs()[0]
}

// checkOptions returns the options in lower case and without empty overrides.
func checkOptions(options Options) (Options, error) {
	options.Format, options.Header = strings.ToLower(options.Format), strings.ToLower(options.Header)
	if options.Format == "microsoft" {
		options.Format = "csv"
	}
	if options.Format != "" && !slices.Contains(InputFormats(), options.Format) {
		return options, fault.New(fault.Invalid, "unknown format %q: use one of %s", options.Format, strings.Join(InputFormats(), ", "))
	}
	if !slices.Contains([]string{"", "yes", "no"}, options.Header) {
		return options, fault.New(fault.Invalid, "header must be yes or no, not %q", options.Header)
	}
	columns := map[string]string{}
	for name, column := range options.Columns {
		name, column = strings.ToLower(name), strings.TrimSpace(column)
		if !slices.Contains(fieldNames(), name) {
			return options, fault.New(fault.Invalid, "there is no field %q to give a column: use one of %s", name, strings.Join(fieldNames(), ", "))
		}
		if column != "" {
			columns[name] = column
		}
	}
	options.Columns = columns
	return options, nil
}

func (r *reader) emit(row Row) error {
	if r.budget -= row.size(); r.budget < 0 {
		return fault.New(fault.TooLarge, "by line %d, text that entries share has made the file over %d times its size: write the entries out", row.Number, maxGrowth)
	}
	r.yielded = true
	return r.yield(row)
}

func (f *Fields) size() int {
	const perItem = 16
	size := len(f.Abbreviation) + len(f.Definition) + len(f.Language) + len(f.Notes) + len(f.Source) + len(f.Warning)
	for _, domain := range f.Domains {
		size += perItem + len(domain)
	}
	for _, value := range f.Extra {
		size += perItem + len(value)
	}
	return size
}

func (r *reader) missingColumn(field string, available []string) error {
	if len(available) == 0 {
		return fault.New(fault.Invalid, "this %s file has no columns to choose from: leave out --column", r.layout.Format)
	}
	return fault.New(fault.Invalid, "there is no column %q for the %s: the columns are %s", r.options.Columns[field], field, strings.Join(available, ", "))
}
