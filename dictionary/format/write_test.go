package format

import (
	"errors"
	"flag"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"longform/internal/fault"
)

func tableOf(manyDictionaries bool, senses ...Fields) Table {
	keys := map[string]string{}
	for _, sense := range senses {
		maps.Copy(keys, sense.Extra)
	}
	return Table{
		Entries: func(yield func(Entry, error) bool) {
			for i, sense := range senses {
				if !yield(Entry{ID: int64(i + 1), Fields: sense, Dictionary: "main"}, nil) {
					return
				}
			}
		},
		ExtraColumns: slices.Sorted(maps.Keys(keys)), ManyDictionaries: manyDictionaries,
	}
}

func export(name string, table Table) (string, error) {
	var content strings.Builder
	err := Output{Name: name}.Write(&content, table)
	return content.String(), err
}

func TestOutputs(t *testing.T) {
	table := tableOf(true,
		Fields{Abbreviation: "#R&D", Definition: "a, b => c|*d*", Notes: "5%\nmore", Source: "https://example.com", Popularity: 2},
		Fields{Abbreviation: "RD", Definition: "=road", Domains: []string{"maps", "post"}, Extra: map[string]string{"notes": "x"}})
	const first = `{"id":1,"abbreviation":"#R&D","definition":"a, b => c|*d*","notes":"5%\nmore","source":"https://example.com","popularity":2,"dictionary":"main"}`
	const second = `{"id":2,"abbreviation":"RD","definition":"=road","domains":["maps","post"],"extra":{"notes":"x"},"dictionary":"main"}`
	for name, want := range map[string]string{
		"csv": "abbreviation,definition,domains,language,notes,source,popularity,warning,dictionary,extra:notes\n" +
			"#R&D,\"a, b => c|*d*\",,,\"5%\nmore\",https://example.com,2,,main,\nRD,'=road,maps; post,,,,,,main,x\n",
		"json":      "[\n" + first + ",\n" + second + "\n]\n",
		"jsonl":     first + "\n" + second + "\n",
		"latex":     `\newacronym[description={5\% more}]{rd}{\#R\&D}{a, b =\textgreater{} c\textbar{}*d*}` + "\n" + `\newacronym{rd-2}{RD}{=road}` + "\n",
		"synonyms":  `\#R&D, a\, b \=\> c|*d*` + "\nRD, =road\n",
		"microsoft": "Acronym,Stands for,Url,Description,State\n#R&D,\"a, b => c|*d*\",https://example.com,\"5%\nmore\",Published\nRD,'=road,,,Published\n",
		"markdown": "| abbreviation | definition | domains | language | notes | source | popularity | warning | dictionary | extra:notes |\n" +
			strings.Repeat("| --- ", 10) + "|\n" +
			`| #R\&D | a, b =\> c\|\*d\* |  |  | 5%<br>more | https://example.com | 2 |  | main |  |` + "\n| RD | =road | maps; post |  |  |  |  |  | main | x |\n",
	} {
		if got, err := export(name, table); err != nil || got != want {
			t.Errorf("%s: error %v\n%s", name, err, cmp.Diff(want, got))
		}
	}
}

func TestOutputNamed(t *testing.T) {
	if output, err := OutputNamed("XLSX"); err != nil || output.Extension != ".xlsx" {
		t.Errorf("got %+v, %v", output, err)
	}
	if _, err := OutputNamed("doc"); fault.KindOf(err) != fault.Invalid || !strings.Contains(err.Error(), "csv, tsv, xlsx") {
		t.Errorf("got %v", err)
	}
}

func TestWriteReportsFailures(t *testing.T) {
	broken := errors.New("broken")
	_, closed := io.Pipe()
	if err := closed.Close(); err != nil {
		t.Fatal(err)
	}
	for _, output := range Outputs() {
		failing := Table{Entries: func(yield func(Entry, error) bool) { yield(Entry{}, broken) }}
		if err := output.Write(io.Discard, failing); !errors.Is(err, broken) {
			t.Errorf("%s, failing entries: got %v", output.Name, err)
		}
		if err := output.Write(closed, tableOf(false, Fields{Abbreviation: "A", Definition: "a"})); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s, failing writer: got %v", output.Name, err)
		}
	}
}

// awkward draws texts from the pieces that some format treats specially.
func awkward(more ...string) *rapid.Generator[string] {
	pieces := append(strings.Fields(`a B é 語 😀 1 = + - @ ' " \ # // % & _ * < > [ ] { } $ ~ ^ : . -- &amp; <br> _x0041_ _x005F_
		extra: notes definition abbreviation Term id dictionary extra key sep= NULL`+" `"), more...)
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 5), func(parts []string) string { return strings.Join(parts, "") }).
		Filter(func(s string) bool { return !isBlank(s) })
}

func anyFields() *rapid.Generator[Fields] {
	anything := awkward(" ", ",", ";", "|", "\t", "\n", "\r", "\r\n")
	optional := rapid.OneOf(rapid.Just(""), anything)
	return rapid.Custom(func(t *rapid.T) Fields {
		return Fields{
			Abbreviation: anything.Draw(t, "abbreviation"),
			Definition:   anything.Draw(t, "definition"),
			Domains:      rapid.SliceOfN(awkward().Filter(func(s string) bool { return !strings.Contains(s, ";") }), 0, 3).Draw(t, "domains"),
			Language:     optional.Draw(t, "language"),
			Notes:        optional.Draw(t, "notes"),
			Source:       optional.Draw(t, "source"),
			Popularity:   rapid.OneOf(rapid.Float64Min(0), rapid.SampledFrom([]float64{0, 1.234, 1e-7, 1234567890})).Draw(t, "popularity"),
			Warning:      optional.Draw(t, "warning"),
			Extra:        rapid.MapOfN(anything, anything, 0, 3).Draw(t, "extra"),
		}
	})
}

// seed fixes rapid's seed, unless the command line gives one.
func seed(t *testing.T) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
}

func checkRoundTrip(t *testing.T, name string, senses *rapid.Generator[Fields]) {
	t.Helper()
	seed(t)
	t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
		want := rapid.SliceOfN(senses, 0, 6).Draw(t, "senses")
		content, err := export(name, tableOf(rapid.Bool().Draw(t, "many"), want...))
		if err != nil {
			t.Fatal(err)
		}
		output, err := OutputNamed(name)
		if err != nil {
			t.Fatal(err)
		}
		rows, _, err := readAll("export"+output.Extension, content, Options{})
		var got []Fields
		for _, row := range rows {
			if got = append(got, row.Fields); row.Problem != "" {
				t.Errorf("row %d: %s", row.Number, row.Problem)
			}
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("error %v\n%s", err, diff)
		}
	}))
}

func TestEveryFieldRoundTrips(t *testing.T) {
	for _, name := range []string{"csv", "tsv", "xlsx", "json", "jsonl"} {
		checkRoundTrip(t, name, anyFields())
	}
}

func TestEscapedTextReadsBack(t *testing.T) {
	word := awkward(",", "|", "a b")
	for _, name := range []string{"markdown", "latex", "microsoft"} {
		checkRoundTrip(t, name, rapid.Custom(func(t *rapid.T) Fields {
			sense := Fields{Abbreviation: word.Draw(t, "abbreviation"), Definition: word.Draw(t, "definition"), Notes: word.Draw(t, "notes")}
			if name == "microsoft" {
				sense.Extra = map[string]string{"State": "Draft"}
			}
			return sense
		}))
	}
}
