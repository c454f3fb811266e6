package format

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"longform/internal/fault"
)

func (r *reader) readWorkbook(content string) (err error) {
	limit := unpackedLimit(len(content))
	if err := checkArchive(content, limit); err != nil {
		return err
	}
	var book *excelize.File
	if err := guarded(func() (err error) {
		book, err = excelize.OpenReader(strings.NewReader(content), excelize.Options{UnzipSizeLimit: int64(limit), UnzipXMLSizeLimit: int64(limit)})
		return err
	}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	sheets := book.GetSheetList()
	budget := limit
	for _, sheet := range sheets {
		if err := readSheet(book, &table{reader: r, sheet: sheet, several: len(sheets) > 1}, &budget); err != nil {
			return err
		}
	}
	return nil
}

// checkArchive refuses zip files that are too large or are not workbooks.
func checkArchive(content string, limit int) error {
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return damagedWorkbook(err)
	}
	left := uint64(limit)
	for _, part := range archive.File {
		if part.UncompressedSize64 > left {
			return workbookTooLarge()
		}
		left -= part.UncompressedSize64
	}
	if !slices.ContainsFunc(archive.File, func(part *zip.File) bool {
		return strings.HasPrefix(part.Name, "xl") && strings.HasSuffix(part.Name, "workbook.xml")
	}) {
		return fault.New(fault.Invalid, "the file is a zip archive or a document (.ods, .docx, .xlsb, .numbers), not an .xlsx workbook: unpack it, or save its table as .xlsx or CSV")
	}
	return nil
}

// guarded runs a call that parses part of a workbook. excelize can panic on a damaged one.
func guarded(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = damagedWorkbook(fmt.Errorf("%v", cause))
		}
	}()
	if err := call(); err != nil {
		return damagedWorkbook(err)
	}
	return nil
}

func damagedWorkbook(cause error) error {
	return fault.New(fault.Invalid, "the file is not a sound .xlsx workbook (%v): open it in a spreadsheet and save it again", cause)
}

func workbookTooLarge() error {
	return fault.New(fault.TooLarge, "the workbook unpacks to more than %d times its size or %d MB: save it as CSV", maxUnpackedRatio, maxUnpackedBytes>>20)
}

// readSheet charges what it reads to a budget, since a few bytes can name a
// distant row or repeat a long shared string.
func readSheet(book *excelize.File, t *table, budget *int) (err error) {
	var rows *excelize.Rows
	if err := guarded(func() (err error) {
		rows, err = book.Rows(t.sheet)
		return err
	}); err != nil {
		return err
	}
	for number, more := 1, true; more; number++ {
		var cells []string
		if err := guarded(func() (err error) {
			if more = rows.Next(); !more {
				return rows.Close()
			}
			cells, err = rows.Columns()
			return err
		}); err != nil {
			return err
		}
		*budget -= 1 + len(cells)
		for _, cell := range cells {
			*budget -= len(cell)
		}
		if *budget < 0 {
			return workbookTooLarge()
		}
		if err := t.add(record{number: number, cells: cells}); err != nil {
			return err
		}
	}
	return t.flush()
}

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
			return fault.New(fault.Invalid, "a workbook cannot hold the %s of %q, which has a control character or over %d characters: edit it, or export as CSV",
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

// fitsCell reports whether excelize would write a text without altering it.
func fitsCell(cell string) bool {
	length := 0
	for _, r := range cell {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xfffe || r == 0xffff {
			return false
		}
		length += utf16.RuneLen(r)
	}
	return length <= excelize.TotalCellChars
}
