package format

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"longform/internal/fault"
	"longform/internal/text"
)

func readAll(filename, content string, options Options) ([]Row, Layout, error) {
	var rows []Row
	layout, err := Read(filename, []byte(content), options, func(row Row) error {
		rows = append(rows, row)
		return nil
	})
	return rows, layout, err
}

// compact prints rows as "2 RAM=memory notes:fast", with ! after a problem's number.
func compact(rows []Row) string {
	var lines []string
	for _, r := range rows {
		line := fmt.Sprint(r.Sheet, r.Number)
		if r.Problem != "" {
			line += "!"
		}
		line += " " + text.Squeeze(r.Abbreviation) + "=" + text.Squeeze(r.Definition)
		values := []string{strings.Join(r.Domains, "+"), r.Language, r.Notes, r.Source, strings.TrimPrefix(fmt.Sprint(r.Popularity), "0"), r.Warning}
		for i, value := range values {
			if value != "" {
				line += " " + fieldNames()[domains:][i] + ":" + value
			}
		}
		for _, key := range slices.Sorted(maps.Keys(r.Extra)) {
			line += " [" + key + "]" + r.Extra[key]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " | ")
}

type readCase struct{ name, content, want string }

func checkReads(t *testing.T, filename string, cases []readCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			rows, _, err := readAll(filename, c.content, Options{})
			if got := compact(rows); err != nil || got != c.want {
				t.Errorf("error %v\n got %s\nwant %s", err, got, c.want)
			}
		})
	}
}

// samples holds the same two entries in each text format.
var samples = map[string]string{
	"csv":      "Acronym,Meaning\nRAM,random-access memory\nÜV,Übertragungsverfahren\n",
	"tsv":      "Acronym\tMeaning\nRAM\trandom-access memory\nÜV\tÜbertragungsverfahren\n",
	"json":     "{\n \"RAM\": \"random-access memory\",\n \"ÜV\": \"Übertragungsverfahren\"\n}\n",
	"jsonl":    "{\"short\":\"RAM\",\"long\":\"random-access memory\"}\n{\"short\":\"ÜV\",\"long\":\"Übertragungsverfahren\"}\n",
	"yaml":     "- short: RAM\n  long: random-access memory\n- short: ÜV\n  long: Übertragungsverfahren\n",
	"markdown": "| Term | Meaning |\n|---|---|\n| RAM | random-access memory |\n| ÜV | Übertragungsverfahren |\n",
	"lines":    "RAM - random-access memory\nÜV - Übertragungsverfahren\n",
	"latex":    "% terms\n\\newacronym{ram}{RAM}{random-access memory}\n\\acro{ÜV}{\\\"Ubertragungsverfahren}\n",
	"bib":      "@acronym{ram,\n short={RAM},\n long={random-access memory}}\n@acronym{uv, short={ÜV}, long={Übertragungsverfahren}}\n",
	"dictd":    "00-database-short\n   Terms\n\nRAM\n   random-access memory\n\nÜV\n   Übertragungsverfahren\n",
}

func gzipped(t testing.TB, content string) string {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(content))
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestEveryFormatHoweverSaved(t *testing.T) {
	want := []Fields{{Abbreviation: "RAM", Definition: "random-access memory"}, {Abbreviation: "ÜV", Definition: "Übertragungsverfahren"}}
	for format, sample := range samples {
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
		if err != nil {
			t.Fatal(err)
		}
		for way, content := range map[string]string{
			"plain":            sample,
			"byte order mark":  "\ufeff" + sample,
			"UTF-16":           wide,
			"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
			"CR":               strings.ReplaceAll(sample, "\n", "\r"),
			"no final newline": strings.TrimSuffix(sample, "\n"),
			"fenced":           "```text\n" + sample + "```\n",
			"gzip":             gzipped(t, sample),
		} {
			for _, options := range []Options{{}, {Format: format}} {
				rows, _, err := readAll("", content, options)
				var got []Fields
				for _, row := range rows {
					got = append(got, row.Fields)
				}
				if diff := cmp.Diff(want, got); err != nil || diff != "" {
					t.Errorf("%s, %s, %+v: error %v\n%s", format, way, options, err, diff)
				}
			}
		}
	}
}

func TestExtensionInCapitals(t *testing.T) {
	if _, layout, err := readAll("TERMS.YML", "RAM: random-access memory\n", Options{}); err != nil || layout.Format != "yaml" {
		t.Errorf("got %q, %v", layout.Format, err)
	}
}

func TestEmptyFilesAreNoFault(t *testing.T) {
	for filename, content := range map[string]string{
		"a.txt": " \n", "b.txt": "# none yet\n", "a.csv": "Acronym,Meaning\n", "a.json": "[\n]", "b.json": `{"acronyms": []}`,
		"a.yaml": "# none yet\n", "a.md": "| Term | Meaning |\n|-|-|\n",
	} {
		if rows, _, err := readAll(filename, content, Options{}); err != nil || len(rows) > 0 {
			t.Errorf("%s: got %v, %v", filename, rows, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	aliases := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		aliases += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	var manyKeys strings.Builder
	for i := range maxColumns + 1 {
		fmt.Fprintf(&manyKeys, `{"short":"A","long":"a","k%d":1}`+"\n", i)
	}
	for _, c := range []struct {
		filename, content string
		options           Options
		kind              fault.Kind
		mentions          string
	}{
		{"a.pdf", "%PDF-1.7", Options{}, fault.Invalid, "a PDF"},
		{"a.xls", "\xd0\xcf\x11\xe0\xa1", Options{}, fault.Invalid, "save it as .xlsx"},
		{"a.csv", "<!DOCTYPE html><p>", Options{}, fault.Invalid, "HTML"},
		{"vera.index", "RAM\tB\tC\n", Options{}, fault.Invalid, "vera.dict.dz"},
		{"a.csv", "RAM,memory\nCAF,caf\xe9\n", Options{}, fault.Invalid, "line 2 is not UTF-8"},
		{"a.csv", "RAM\nROM\n", Options{}, fault.Invalid, "no entries found"},
		{"a.txt", "It was a dark night and\nthe rain fell on the roof\n", Options{}, fault.Invalid, "no entries found"},
		{"a.bib", "@article{a, title={On it}}", Options{}, fault.Invalid, "@acronym"},
		{"a.json", "{\n\"A\": \"a\",\n}", Options{}, fault.Invalid, "line 3"},
		{"a.json", "[{\"A\": \"a", Options{}, fault.Invalid, "line 1"},
		{"a.md", "- AC: mains\n<!--\n- DC: cell\n", Options{}, fault.Invalid, "never closed"},
		{"a.yaml", "A: a\nB: b: c\n", Options{}, fault.Invalid, "line 2"},
		{"a.xlsx", "PK\x03\x04 cut short", Options{}, fault.Invalid, "save it again"},
		{"a.gz", gzipped(t, samples["csv"])[:20], Options{}, fault.Invalid, "damaged"},
		{"a.csv", samples["csv"], Options{Format: "doc"}, fault.Invalid, "csv, tsv, xlsx"},
		{"a.csv", samples["csv"], Options{Header: "maybe"}, fault.Invalid, "yes or no"},
		{"a.csv", samples["csv"], Options{Columns: map[string]string{"colour": "1"}}, fault.Invalid, "abbreviation, definition"},
		{"a.csv", samples["csv"], Options{Columns: map[string]string{"definition": "Sense"}}, fault.Invalid, "Acronym, Meaning"},
		{"a.csv", samples["csv"], Options{Columns: map[string]string{"notes": "7"}}, fault.Invalid, "Acronym, Meaning"},
		{"a.tex", samples["latex"], Options{Columns: map[string]string{"notes": "1"}}, fault.Invalid, "no columns"},
		{"a.json", strings.Repeat("[", 1e5), Options{}, fault.TooLarge, "nested"},
		{"a.yaml", aliases, Options{}, fault.TooLarge, "aliases"},
		{"a.yaml", "a: &a [*a]", Options{}, fault.TooLarge, "nested"},
		{"a.csv", strings.Repeat("a,", 1e5), Options{}, fault.TooLarge, "columns"},
		{"a.jsonl", manyKeys.String(), Options{}, fault.TooLarge, "columns"},
		{"a.json", `{"` + strings.Repeat("A", 1e5) + `":[` + strings.Repeat(`"a",`, 1e3) + `"a"]}`, Options{}, fault.TooLarge, "share"},
		{"a.gz", gzipped(t, strings.Repeat("a", minUnpackedBytes+1)), Options{}, fault.TooLarge, "unpacks"},
	} {
		_, _, err := readAll(c.filename, c.content, c.options)
		if fault.KindOf(err) != c.kind || !strings.Contains(fmt.Sprint(err), c.mentions) {
			t.Errorf("%s %.30q: got %v, want a mention of %q", c.filename, c.content, err, c.mentions)
		}
	}
}

func TestYieldStopsRead(t *testing.T) {
	stop := errors.New("stop")
	for format, sample := range samples {
		calls := 0
		_, err := Read("", []byte(sample), Options{Format: format}, func(Row) error { calls++; return stop })
		if !errors.Is(err, stop) || calls != 1 {
			t.Errorf("%s: %d calls, error %v", format, calls, err)
		}
	}
}
