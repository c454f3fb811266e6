package format

import (
	"encoding/csv"
	"io"
	"iter"
	"strings"
)

// startsFormula reports whether a spreadsheet would run a cell, or whether it
// is such a cell behind apostrophes. Those get one more, so reading can always
// take one off, and a word like 'tis stays as it is.
func startsFormula(cell string) bool {
	cell = strings.TrimLeft(cell, "'")
	return cell != "" && strings.IndexByte("=+-@\t\r", cell[0]) >= 0
}

func unescapeFormula(cell string) string {
	if strings.HasPrefix(cell, "'") && startsFormula(cell) {
		return cell[1:]
	}
	return cell
}

// writeDelimited is safe to open in a spreadsheet: a cell that would be run as
// a formula gets an apostrophe, which Read removes.
func writeDelimited(w io.Writer, separator rune, rows iter.Seq2[[]string, error]) error {
	out := csv.NewWriter(w)
	out.Comma = separator
	var safe []string
	for cells, err := range rows {
		if err != nil {
			return err
		}
		safe = safe[:0]
		for _, cell := range cells {
			if startsFormula(cell) {
				cell = "'" + cell
			}
			safe = append(safe, cell)
		}
		if err := out.Write(safe); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func writeCSV(w io.Writer, table Table) error { return writeDelimited(w, ',', table.rows()) }
func writeTSV(w io.Writer, table Table) error { return writeDelimited(w, '\t', table.rows()) }
