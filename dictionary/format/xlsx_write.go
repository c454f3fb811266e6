package format

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"longform/internal/fault"
)

func writeWorkbook(w io.Writer, table Table) error {
	return writeSheets(w, table, excelize.TotalRows)
}

// writeSheets continues on a new sheet when one is full. excelize keeps the
// rows in a temporary file, so nothing reaches w unless all of them fit.
func writeSheets(w io.Writer, table Table, rowsPerSheet int) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	sheets := sheetWriter{book: book, headings: table.headings()}
	headings := true
	for cells, err := range table.rows() {
		if err != nil {
			return err
		}
		if headings || sheets.rows == rowsPerSheet {
			if err := sheets.startSheet(); err != nil {
				return err
			}
		}
		if !headings {
			if err := sheets.writeRow(cells); err != nil {
				return err
			}
		}
		headings = false
	}
	if err := sheets.stream.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

type sheetWriter struct {
	book         *excelize.File
	headings     []string
	stream       *excelize.StreamWriter
	sheets, rows int
}

func (s *sheetWriter) startSheet() (err error) {
	s.sheets++
	name := "Sheet" + strconv.Itoa(s.sheets)
	if s.stream != nil {
		if err := s.stream.Flush(); err != nil {
			return err
		}
		if _, err := s.book.NewSheet(name); err != nil {
			return err
		}
	}
	if s.stream, err = s.book.NewStreamWriter(name); err != nil {
		return err
	}
	s.rows = 0
	if err := errors.Join(
		s.stream.SetColWidth(1, 1, 16),
		s.stream.SetColWidth(2, 2, 50),
		s.stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
	); err != nil {
		return err
	}
	return s.writeRow(s.headings)
}

// writeRow writes text cells, which a spreadsheet never runs as formulas.
func (s *sheetWriter) writeRow(cells []string) error {
	values := make([]any, len(cells))
	for i, cell := range cells {
		if !fitsCell(cell) {
			return fault.New(fault.Invalid, "a workbook cannot hold the %s of %q, which has a control character, a run of _x0000_ codes or over %d characters: edit it, or export as CSV",
				s.headings[i], cells[abbreviation], excelize.TotalCellChars)
		}
		if cell != "" {
			values[i] = cell
		}
	}
	// A spreadsheet shows a longer number rounded, and it would be read back so.
	const digitsShown = 10
	if number, err := strconv.ParseFloat(cells[popularity], 64); err == nil && len(cells[popularity]) <= digitsShown {
		values[popularity] = number
	}
	s.rows++
	return s.stream.SetRow("A"+strconv.Itoa(s.rows), values)
}

var overlappingEscapes = regexp.MustCompile(`_x[[:xdigit:]]{4}_x[[:xdigit:]]{4}_`)

// fitsCell reports whether excelize would write a text without altering it.
func fitsCell(cell string) bool {
	if strings.Contains(cell, "_x") && overlappingEscapes.MatchString(cell) {
		return false
	}
	length := 0
	for _, r := range cell {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xfffe || r == 0xffff {
			return false
		}
		length += utf16.RuneLen(r)
	}
	return length <= excelize.TotalCellChars
}
