package format

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

// generated returns a file of distinct entries in a text format.
func generated(format string, rows int) string {
	shape := map[string]struct{ opening, row, closing string }{
		"csv":      {"Acronym,Meaning\n", "RAM%d,random-access memory of kind %d\n", ""},
		"tsv":      {"Acronym\tMeaning\n", "RAM%d\trandom-access memory of kind %d\n", ""},
		"json":     {"[", `{"short":"RAM%d","long":"random-access memory of kind %d"},` + "\n", "{}]"},
		"jsonl":    {"", `{"short":"RAM%d","long":"random-access memory of kind %d"}` + "\n", ""},
		"yaml":     {"", "RAM%d: random-access memory of kind %d\n", ""},
		"markdown": {"| Term | Meaning |\n|-|-|\n", "| RAM%d | random-access memory of kind %d |\n", ""},
		"lines":    {"", "RAM%d - random-access memory of kind %d\n", ""},
		"latex":    {"", "\\acro{RAM%d}{random-access memory of kind %d}\n", ""},
		"bib":      {"", "@acronym{ram, short={RAM%d}, long={random-access memory of kind %d}}\n", ""},
		"dictd":    {"", "RAM%d\n   random-access memory of kind %d\n\n", ""},
	}[format]
	content := []byte(shape.opening)
	for i := range rows {
		content = fmt.Appendf(content, shape.row, i, i)
	}
	return string(content) + shape.closing
}

func generatedTable(rows int) Table {
	senses := make([]Fields, rows)
	for i := range senses {
		senses[i] = Fields{Abbreviation: fmt.Sprint("RAM", i), Definition: fmt.Sprint("random-access memory of kind ", i)}
	}
	return tableOf(false, senses...)
}

func BenchmarkRead(b *testing.B) {
	for _, format := range InputFormats() {
		for _, rows := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(format, "/", rows), func(b *testing.B) {
				var content string
				var err error
				if format != "xlsx" {
					content = generated(format, rows)
				} else if content, err = export(format, generatedTable(rows)); err != nil {
					b.Fatal(err)
				}
				file := []byte(content)
				b.SetBytes(int64(len(file)))
				b.ReportAllocs()
				for b.Loop() {
					count := 0
					if _, err := Read("", file, Options{Format: format}, func(Row) error { count++; return nil }); err != nil || count != rows {
						b.Fatalf("read %d rows, error %v", count, err)
					}
				}
			})
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	table := generatedTable(100_000)
	for _, output := range Outputs() {
		b.Run(output.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := output.Write(io.Discard, table); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// TestHostileRepetition would outlast the test's time limit if a reader went
// back over its input for each repeat.
func TestHostileRepetition(t *testing.T) {
	const size = 1 << 19
	for format, units := range map[string][]string{
		"csv":      {"\"a\n", "a,\"\"\"b\n", "a"},
		"lines":    {"A - ", "a\t", " ("},
		"markdown": {"[", "|", "- *a", "| [a](", "AB\n: a\n", "<!--\n"},
		"latex":    {`\acro{`, `\acro{a}{\gls{a}`, "{", `\gls[`, `a=,`},
		"bib":      {"@acronym{a,b={", "@a ", `a="`},
		"json":     {"[]", `"\`},
		"yaml":     {"[", "- ", "a: b\n"},
		"dictd":    {"a\n", " (\n"},
	} {
		opening := map[string]string{"latex": `\DeclareAcronym{a}{long={`, "bib": "@acronym{a,", "markdown": "a|b\n-|-\n", "lines": "AB - a b\n", "dictd": "a\n"}[format]
		for _, unit := range units {
			checkSound(t, opening+strings.Repeat(unit, size/len(unit))+"}}\n", format)
		}
	}
}
