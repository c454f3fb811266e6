package format

import (
	"archive/zip"
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"testing"

	"longform/internal/fault"
)

// checkSound asserts what holds for any input: rows have numbers, and a
// failure is one that the user can act on.
func checkSound(t *testing.T, content, format string) {
	t.Helper()
	rows, _, err := readAll("", content, Options{Format: format})
	if err != nil && fault.KindOf(err) == fault.Internal {
		t.Errorf("internal error: %v", err)
	}
	for _, row := range rows {
		if row.Number < 1 || row.Popularity < 0 {
			t.Errorf("unsound row: %+v", row)
		}
	}
}

func fuzzFormat(f *testing.F, format string, seeds ...string) {
	for _, seed := range append(seeds, samples[format]) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) { checkSound(t, content, format) })
}

func FuzzCSV(f *testing.F) {
	fuzzFormat(f, "csv", samples["tsv"], "sep=;\nT\nTerm;Name;Freq\n\"a\"\"\n\";'=b;1,5;x")
}

func FuzzJSON(f *testing.F) {
	fuzzFormat(f, "json", `{"data":[{"term":"a","meanings":["b",{"c":1}],"extra":{"d":null}},["e","f"],"g: h"],"I":{"full":"j"}}`)
}
func FuzzJSONLines(f *testing.F) { fuzzFormat(f, "jsonl", "{\"a\":\"b\"}\n[1,2]\n{") }
func FuzzYAML(f *testing.F) {
	fuzzFormat(f, "yaml", "a: &a {long: b}\nc: {<<: *a}\n---\n- d: [e, ~]\n")
}
func FuzzLines(f *testing.F) {
	fuzzFormat(f, "lines", "# c\n% = p\n- A: b\nC\t\"d\"\te\nF (g)\nHI h i")
}
func FuzzBib(f *testing.F)   { fuzzFormat(f, "bib", `@entry{a, name="{\"a}", description=\gls{a}}`) }
func FuzzDictd(f *testing.F) { fuzzFormat(f, "dictd", "A\nB\n\n c (d), \"e\"\n\n f\n") }

func FuzzMarkdown(f *testing.F) {
	fuzzFormat(f, "markdown", "## AB\nc\n- **D**: [e](f) <br> &amp;\n- GH\n  - i\n*[J]: k\nL\n: m\n")
}

func FuzzLaTeX(f *testing.F) {
	fuzzFormat(f, "latex", `\DeclareAcronym{a}{short=$\mu_a$,long={\'{\i} \gls*[x]{a}--}}\acro{b}[c]{\ss d}`)
}

func FuzzDetection(f *testing.F) {
	seeds := []string{gzipped(f, samples["dictd"]), workbook(f, [][]any{{"AC", "mains"}})}
	for _, sample := range samples {
		seeds = append(seeds, sample)
	}
	fuzzFormat(f, "", seeds...)
}

// FuzzWorkbook varies a sheet inside a sound archive, since checksums would
// stop nearly every change to the archive itself.
func FuzzWorkbook(f *testing.F) {
	content := workbook(f, [][]any{{"Term", "Meaning"}, {"AC", 1.5}})
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		f.Fatal(err)
	}
	parts := map[string]string{}
	for _, file := range archive.File {
		part, err := file.Open()
		if err != nil {
			f.Fatal(err)
		}
		text, err := io.ReadAll(part)
		if err != nil {
			f.Fatal(err)
		}
		parts[file.Name] = string(text)
	}
	const sheet = "xl/worksheets/sheet2.xml"
	f.Add(parts[sheet])
	f.Fuzz(func(t *testing.T, xml string) {
		parts[sheet] = xml
		checkSound(t, zipped(t, parts), "xlsx")
	})
}

// FuzzCSVScanner compares the scanner with encoding/csv wherever that accepts a text.
func FuzzCSVScanner(f *testing.F) {
	f.Add("a,\"b\"\"\n,\",\n\"\",c\n")
	f.Fuzz(func(t *testing.T, content string) {
		twin := csv.NewReader(strings.NewReader(content))
		twin.FieldsPerRecord = -1
		want, err := twin.ReadAll()
		if err != nil || strings.Contains(content, "\r") || len(content) > maxColumns/2 {
			return
		}
		var got [][]string
		for s := newCSVScanner(content, ','); s.rest != ""; {
			empty := s.rest[0] == '\n'
			if rec := s.next(); !empty {
				got = append(got, slices.Clone(rec.cells))
			}
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
