package format

import (
	"archive/zip"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"longform/internal/fault"
)

// workbook builds sheets named A, B and so on, with their cells from B2.
func workbook(t testing.TB, sheets ...[][]any) string {
	t.Helper()
	book := excelize.NewFile()
	var problems []error
	for i, rows := range sheets {
		name := string(rune('A' + i))
		_, err := book.NewSheet(name)
		problems = append(problems, err)
		for n, row := range rows {
			problems = append(problems, book.SetSheetRow(name, fmt.Sprint("B", n+2), &row))
		}
	}
	var content strings.Builder
	if err := errors.Join(append(problems, book.Write(&content), book.Close())...); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func zipped(t testing.TB, parts map[string]string) string {
	t.Helper()
	var content strings.Builder
	archive := zip.NewWriter(&content)
	for name, part := range parts {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write([]byte(part))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestWorkbook(t *testing.T) {
	checkReads(t, "", []readCase{
		{"every sheet", workbook(t,
			[][]any{{"Read me"}, {"Exported on Monday"}},
			[][]any{{"Power"}, {"Term", "Meaning", "Count"}, {"AC", "mains", 2.5}, {}, {401, "unauthorized"}},
			[][]any{{"direct current", "DC"}},
			[][]any{{"me", "today"}},
			[][]any{{"EV - electric vehicle"}},
		), "B4 AC=mains popularity:2.5 | B6 401=unauthorized | C2 DC=direct current | D2! me=today | E2 EV=electric vehicle"},
	})
}

func TestWorkbookRefusals(t *testing.T) {
	repeated := make([][]any, 600)
	for i := range repeated {
		repeated[i] = []any{"A", strings.Repeat("a", 30000)}
	}
	for name, c := range map[string]struct {
		content string
		kind    fault.Kind
	}{
		"another archive":   {zipped(t, map[string]string{"word/document.xml": "<a/>"}), fault.Invalid},
		"zip bomb":          {zipped(t, map[string]string{"xl/workbook.xml": strings.Repeat(" ", minUnpackedBytes+1)}), fault.TooLarge},
		"one shared string": {workbook(t, repeated), fault.TooLarge},
		"escapes":           {zipped(t, map[string]string{"xl/workbook.xml": "", "xl/sharedStrings.xml": "<si>" + strings.Repeat("_x0041_", 1e5)}), fault.TooLarge},
		"sheet cut short":   {zipped(t, map[string]string{"xl/workbook.xml": "", "xl/worksheets/sheet1.xml": "<worksheet><row>"}), fault.Invalid},
	} {
		if _, _, err := readAll("a.xlsx", c.content, Options{}); fault.KindOf(err) != c.kind {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestFullSheetContinues(t *testing.T) {
	var content strings.Builder
	table := tableOf(false, Fields{Abbreviation: "A", Definition: "a"}, Fields{Abbreviation: "B", Definition: "b"}, Fields{Abbreviation: "C", Definition: "c"})
	if err := writeSheets(&content, table, 3); err != nil {
		t.Fatal(err)
	}
	checkReads(t, "", []readCase{{"read back", content.String(), "Sheet12 A=a | Sheet13 B=b | Sheet22 C=c"}})
}

func TestWorkbookRefusesWhatItWouldAlter(t *testing.T) {
	for _, note := range []string{"\x1b", "_x0041_x0041_", strings.Repeat("a", excelize.TotalCellChars+1)} {
		var content strings.Builder
		err := writeWorkbook(&content, tableOf(false, Fields{Abbreviation: "A", Definition: "a", Notes: note}))
		if fault.KindOf(err) != fault.Invalid || content.Len() > 0 {
			t.Errorf("wrote %d bytes, error %v", content.Len(), err)
		}
	}
}
