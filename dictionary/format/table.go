package format

import (
	"fmt"
	"slices"
	"strings"

	"longform/internal/fault"
)

// record is a row of cells whose meaning is not yet known.
type record struct {
	number  int
	cells   []string
	problem string
}

func (rec record) trimmed(i int) string {
	if i < 0 || i >= len(rec.cells) {
		return ""
	}
	return strings.TrimSpace(rec.cells[i])
}

func (rec record) filled() int {
	count := 0
	for _, cell := range rec.cells {
		if !isBlank(cell) {
			count++
		}
	}
	return count
}

// isRemark reports whether a row starts as a comment does. "#" alone is an
// abbreviation, or heads row numbers.
func (rec record) isRemark() bool {
	first := rec.trimmed(0)
	return strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "// ") ||
		(strings.HasPrefix(first, "#") || strings.HasPrefix(first, "//")) && rec.filled() == 1
}

// table turns records into rows. It holds back a sample, from which it chooses
// the columns, and then streams. Every format with columns or pairs feeds one.
type table struct {
	reader      *reader
	sheet       string
	several     bool // the file has other tables, so this one may be about something else
	header      headerOdds
	headed      bool   // the format supplies the headings, or has none: no record holds them
	uncommented bool   // the format has removed comments and titles itself
	separator   string // of CSV and TSV, whose cells may be escaped, or split for lack of quotes

	headings     []string
	sample       []record
	columns      *columns // nil while the sample grows
	width        int      // of a usual row
	oneColumn    bool
	decimalComma bool
	doubt        string // the problem of every row
}

// add takes a record, whose cells the caller may then reuse.
func (t *table) add(rec record) error {
	for len(rec.cells) > 0 && isBlank(rec.cells[len(rec.cells)-1]) {
		rec.cells = rec.cells[:len(rec.cells)-1]
	}
	switch {
	case len(rec.cells) > maxColumns:
		return tooManyColumns(rec.number)
	case len(rec.cells) == 0 && rec.problem == "":
		return nil
	case t.columns != nil:
		return t.emit(rec)
	}
	t.sample = append(t.sample, record{rec.number, slices.Clone(rec.cells), rec.problem})
	if len(t.sample) < sampleRows {
		return nil
	}
	return t.flush()
}

func tooManyColumns(line int) error {
	return fault.New(fault.TooLarge, "line %d takes the table past %d columns: put each entry on a row of its own, and remove unused columns", line, maxColumns)
}

// flush emits the rows that are held back. It must follow the last add.
func (t *table) flush() error {
	if t.columns != nil || len(t.sample) == 0 && t.headings == nil {
		return nil
	}
	body, err := t.takeHeader()
	if err != nil {
		return err
	}
	if err := t.chooseColumns(body); err != nil {
		return err
	}
	for _, rec := range body {
		if err := t.emit(rec); err != nil {
			return err
		}
	}
	return nil
}

// takeHeader returns the sample without its headings and the titles above them.
func (t *table) takeHeader() ([]record, error) {
	if t.headed {
		return t.sample, nil
	}
	at := findHeader(t.sample, t.reader.options, t.header)
	if at == noHeader && t.uncommented {
		return t.sample, nil
	}
	if at == noHeader {
		// A lone word may be an abbreviation that lacks its definition.
		body := t.sample
		for len(body) > 1 && (body[0].isRemark() || body[0].filled() == 1 && strings.Contains(body[0].trimmed(0), " ")) &&
			slices.ContainsFunc(body, func(rec record) bool { return rec.filled() > 1 }) {
			body = body[1:]
		}
		return body, nil
	}
	t.headings, t.reader.emptyTable = t.sample[at].cells, true
	for _, rec := range t.sample[:at] {
		if rec.filled() < 2 || rec.isRemark() {
			continue
		}
		row := Row{Number: rec.number, Sheet: t.sheet, Problem: fmt.Sprintf("stands above the headings in row %d", t.sample[at].number)}
		row.Abbreviation, row.Definition = rec.trimmed(0), rec.trimmed(1)
		if err := t.reader.emit(row); err != nil {
			return nil, err
		}
	}
	return t.sample[at+1:], nil
}

func (t *table) chooseColumns(body []record) error {
	t.columns = newColumns()
	t.measure(body)
	if t.oneColumn {
		return nil
	}
	t.applyOverrides()
	for _, name := range fieldNames()[:domains] {
		if t.reader.options.Columns[name] != "" && !t.reader.overridden[name] && !t.several {
			return t.reader.missingColumn(name, t.columns.labels())
		}
	}
	named := t.columns.choosePair(body)
	short, long := t.columns.chosen[abbreviation], t.columns.chosen[definition]
	const fewEntries = 0.25
	switch {
	case short == unchosen || long == unchosen || !named && holdsAddresses(body, long):
		t.doubt = "the table has no column of abbreviations or none of definitions: name them with --column"
	case t.several && !named && share(body, func(rec record) bool { return resemblesEntry(rec.trimmed(short), rec.trimmed(long)) }) < fewEntries:
		t.doubt = "the table does not look like a glossary: if it is one, head its columns Abbreviation and Definition"
	}
	t.columns.chooseOthers()
	t.decimalComma = slices.ContainsFunc(body, func(rec record) bool { return hasDecimalComma(rec.trimmed(t.columns.chosen[popularity])) })
	t.report()
	return nil
}

func holdsAddresses(body []record, column int) bool {
	addresses := share(body, func(rec record) bool { return isURL(rec.trimmed(column)) })
	return addresses > share(body, func(rec record) bool { return rec.trimmed(column) != "" })/2
}

// measure creates a column for each heading and for each further cell.
func (t *table) measure(body []record) {
	widths := []int{}
	for _, rec := range body {
		if rec.filled() > 1 {
			widths = append(widths, len(rec.cells))
		}
	}
	slices.Sort(widths)
	t.oneColumn = len(widths) == 0 && len(t.headings) < 2 && !t.headed && !t.uncommented
	switch {
	case t.headings != nil:
		t.width = len(t.headings)
	case len(widths) > 0:
		t.width = widths[(len(widths)-1)/2]
	default:
		t.width = 2
	}
	for i, heading := range t.headings {
		t.columns.add(heading)
		// An export of several dictionaries says which one each entry came from.
		if i == int(fieldCount) && heading == dictionaryHeading && slices.Equal(t.headings[:i], fieldNames()) {
			t.columns.list[i].field = dropped
		}
	}
	for len(t.columns.list) < slices.Max(append(widths, t.width)) {
		t.columns.add("")
	}
}

func (t *table) applyOverrides() {
	for f, name := range fieldNames() {
		wanted := t.reader.options.Columns[name]
		if i := t.columns.find(wanted); wanted != "" && i != unchosen && t.columns.list[i].field >= extra {
			if former := t.columns.chosen[f]; former != unchosen {
				t.columns.list[former].field = extra
			}
			t.columns.choose(field(f), i)
			t.reader.overridden[name] = true
		}
	}
}

// addHeading appends a column, for formats whose records name their own cells.
func (t *table) addHeading(heading string) {
	t.headings = append(t.headings, heading)
	if t.columns == nil {
		return
	}
	t.columns.add(heading)
	t.applyOverrides()
	t.columns.chooseOthers()
	t.report()
}

// report puts the choices in the layout, which describes the first usable table.
func (t *table) report() {
	if t.reader.reported != nil && t.reader.reported != t && (t.reader.reported.doubt == "" || t.doubt != "") {
		return
	}
	t.reader.reported = t
	t.reader.layout.Available = t.columns.labels()
	t.reader.layout.Columns = map[string]string{}
	for f, name := range fieldNames() {
		if i := t.columns.chosen[f]; i != unchosen {
			t.reader.layout.Columns[name] = t.reader.layout.Available[i]
		}
	}
}
