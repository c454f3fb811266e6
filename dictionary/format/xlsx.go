package format

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"longform/internal/fault"
)

const maxCellBytes = 4 * excelize.TotalCellChars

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
	r.budget += limit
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
	for _, part := range archive.File {
		if name := strings.ToLower(part.Name); strings.Contains(name, "sheet") && strings.HasSuffix(name, ".xml") || strings.Contains(name, "sharedstrings") {
			if err := checkPart(part); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkPart goes through a part's XML before excelize does, which takes broken
// XML for the end of a sheet, and takes quadratic time over a very long cell.
func checkPart(part *zip.File) (err error) {
	stream, err := part.Open()
	if err != nil {
		return damagedWorkbook(err)
	}
	defer func() { err = errors.Join(err, stream.Close()) }()
	decoder := xml.NewDecoder(stream)
	depth, cellDepth, cellBytes := 0, 0, 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return damagedWorkbook(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; cellDepth == 0 && (token.Name.Local == "c" || token.Name.Local == "si") {
				cellDepth = depth
			}
		case xml.EndElement:
			if depth--; depth < cellDepth || cellDepth == 0 {
				cellDepth, cellBytes = 0, 0
			}
		case xml.CharData:
			cellBytes += len(token)
		}
		if cellBytes > maxCellBytes || depth > maxDepth {
			return fault.New(fault.TooLarge, "%s in the workbook has a cell that is longer or more deeply nested than a spreadsheet allows: save it as CSV", part.Name)
		}
	}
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
