package format

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"longform/internal/text"
)

// emit turns a record into a row, once the columns are chosen.
func (t *table) emit(rec record) error {
	if t.repeatsHeadings(rec) || !t.headed && !t.uncommented && len(rec.cells) == 1 && rec.isRemark() {
		return nil
	}
	row := Row{Number: rec.number, Sheet: t.sheet, Problem: cmp.Or(rec.problem, t.doubt)}
	if t.oneColumn {
		return t.emitLoneCell(row, rec)
	}
	if t.separator == "\t" && t.headings == nil && t.width == 2 && len(rec.cells) > 2 && rec.filled() == 2 {
		rec.cells = slices.DeleteFunc(rec.cells, isBlank) // tabs repeated to align the text
	}
	if t.separator != "" {
		rec.cells = t.rejoinDefinition(rec.cells)
	}
	for len(t.columns.list) < len(rec.cells) {
		t.columns.add("")
	}
	for i, cell := range rec.cells {
		if isBlank(cell) {
			continue
		}
		if t.separator != "" && t.headings != nil {
			cell = unescapeFormula(cell)
		}
		t.fill(&row.Fields, i, cell)
	}
	return t.reader.emit(row)
}

// emitLoneCell reads a table of one column, which is a page of notes unless
// its cells hold whole entries.
func (t *table) emitLoneCell(row Row, rec record) error {
	filled := slices.DeleteFunc(rec.cells, isBlank)
	if len(filled) > 1 {
		row.Abbreviation, row.Definition = filled[0], filled[1]
		row.Problem = "comes after too many rows of one cell: move the table to the top"
		return t.reader.emit(row)
	}
	var ok bool
	if row.Abbreviation, row.Definition, ok = divideEvident(strings.Join(filled, "")); ok {
		return t.reader.emit(row)
	}
	if t.several {
		return nil
	}
	row.Abbreviation, row.Definition, row.Problem = strings.Join(filled, ""), "", undivided
	return t.reader.emit(row)
}

func (t *table) repeatsHeadings(rec record) bool {
	return !t.headed && len(rec.cells) == len(t.headings) && slices.EqualFunc(rec.cells, t.headings, func(a, b string) bool {
		return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
	})
}

// rejoinDefinition mends `ACID,atomicity, consistency`: surplus cells that
// follow the definition and start with a space are the rest of it.
func (t *table) rejoinDefinition(cells []string) []string {
	last := t.width - 1
	if len(cells) <= t.width || t.columns.chosen[definition] != last {
		return cells
	}
	end := t.width
	for end < len(cells) && strings.HasPrefix(cells[end], " ") {
		end++
	}
	return slices.Replace(cells, last, end, strings.Join(cells[last:end], t.separator))
}

func (t *table) fill(fields *Fields, i int, cell string) {
	switch t.columns.list[i].field {
	case abbreviation:
		fields.Abbreviation = cell
	case definition:
		fields.Definition = cell
	case domains:
		fields.Domains = SplitDomains(cell)
	case language:
		fields.Language = cell
	case notes:
		fields.Notes = cell
	case provenance:
		fields.Source = cell
	case warning:
		fields.Warning = cell
	case popularity:
		var ok bool
		if fields.Popularity, ok = parseNumber(cell, t.decimalComma); !ok {
			t.keep(fields, i, cell)
		}
	case extra:
		t.keep(fields, i, cell)
	}
}

// keep puts a cell in Extra. Where headings repeat, the later ones get their numbers.
func (t *table) keep(fields *Fields, i int, cell string) {
	key := t.columns.list[i].key
	for fields.Extra[key] != "" {
		key += " (" + strconv.Itoa(i+1) + ")"
	}
	fields.setExtra(key, cell)
}

func (f *Fields) setExtra(key, value string) {
	if f.Extra == nil {
		f.Extra = map[string]string{}
	}
	f.Extra[key] = value
}

// SplitDomains reads a cell that lists domains.
func SplitDomains(cell string) []string {
	var found []string
	for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == ';' || r == ',' || r == '|' }) {
		if part = strings.TrimSpace(part); part != "" {
			found = append(found, part)
		}
	}
	return found
}

var (
	groupedByCommas = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`)
	groupedByPoints = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)
)

// hasDecimalComma reports whether a number's comma cannot be a thousands mark.
func hasDecimalComma(cell string) bool {
	_, ok := parseNumber(cell, false)
	return ok && strings.Contains(cell, ",") && !groupedByCommas.MatchString(cell)
}

// parseNumber reads a number of zero or more as spreadsheets show it.
// decimalComma settles the two forms that are ambiguous, 1,234 and 1.234.
func parseNumber(cell string, decimalComma bool) (float64, bool) {
	digits, percent := strings.CutSuffix(strings.Map(withoutGrouping, text.Fold(cell)), "%")
	points := strings.Count(digits, ".")
	switch hasComma := strings.Contains(digits, ","); {
	case hasComma && (!decimalComma || points > 0 || strings.Count(digits, ",") > 1) && groupedByCommas.MatchString(digits):
		digits = strings.ReplaceAll(digits, ",", "")
	case (decimalComma || hasComma || points > 1) && groupedByPoints.MatchString(digits):
		digits = strings.ReplaceAll(digits, ".", "")
	}
	number, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil || number < 0 || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, false
	}
	if percent {
		number /= 100
	}
	return number, true
}

func withoutGrouping(r rune) rune {
	if unicode.IsSpace(r) || r == '\'' || r == '’' {
		return -1
	}
	return r
}
