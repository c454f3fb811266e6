package format

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCSVSyntax(t *testing.T) {
	checkReads(t, "a.csv", []readCase{
		{"semicolons with commas inside", "ACID;atomic, consistent, isolated\nRWX;read, write, execute\n", "1 ACID=atomic, consistent, isolated | 2 RWX=read, write, execute"},
		{"repeated tabs", "AC\t\talternating current\nDCDC\tconverter\nEMFS\tfields\n", "1 AC=alternating current | 2 DCDC=converter | 3 EMFS=fields"},
		{"bars", "AC|alternating current\nDC|direct current", "1 AC=alternating current | 2 DC=direct current"},
		{"separator hint", "sep=;\nAC;alternating current\n", "2 AC=alternating current"},
		{"space after separator", "Term, Meaning\nRW, \"read, write\"\n", "2 RW=read, write"},
		{"line break in a cell", "Term,Meaning,Notes\r\nA,alpha,\"one\r\ntwo\"\r\nB,\"b \"\"q\"\"\",\r\n", "2 A=alpha notes:one\ntwo | 4 B=b \"q\""},
		{"unclosed quote", "AC,alternating current\nBC,\"before\nDC,\"direct current\"\n", "1 AC=alternating current | 2! BC=\"before | 3 DC=direct current"},
		{"quotes in bare text", "IN,1\" long\nQ,\"quoted\" word\n", "1 IN=1\" long | 2 Q=\"quoted\" word"},
		{"unquoted comma", "Term,Meaning\nRW,read, write\nRO,read only,old\n", "2 RW=read, write | 3 RO=read only [column 3]old"},
		{"lines under a table's name", "AC - alternating current\nRW - read, write\n", "1 AC=alternating current | 2 RW=read, write"},
		{"apostrophes", "Term,Meaning\n'tis,it is\n'+ve,positive\n", "2 'tis=it is | 3 +ve=positive"},
	})
}

func TestTableLayouts(t *testing.T) {
	checkReads(t, "a.csv", []readCase{
		{"title and comments", "Our terms,\n# Exported: today, by me\n\nAcronym,Meaning\nAC,alternating current\n# later\n#,number\n,\n", "5 AC=alternating current | 7 #=number"},
		{"title without headings", "Our terms\nAC,alternating current\n", "2 AC=alternating current"},
		{"first entry lacks its definition", "AB,\nAC,alternating current\n", "1 AB= | 2 AC=alternating current"},
		{"row above the headings", "Owner,Finance\nTerm,Meaning\nAC,alternating current\n", "1! Owner=Finance | 3 AC=alternating current"},
		{"repeated headings", "Term,Meaning\nAC,alternating current\nTERM,MEANING\nDC,direct current\n", "2 AC=alternating current | 4 DC=direct current"},
		{"entries that look like headings", "abbr,abbreviation\ndef,definition\n", "1 abbr=abbreviation | 2 def=definition"},
		{"long form first", "Journal of Tests,J. Tests\nAnnals of Proof,Ann. Proof\n", "1 J. Tests=Journal of Tests | 2 Ann. Proof=Annals of Proof"},
		{"long form first without shared letters", "Sodium,Na\nPotassium,K\nTungsten,W\n", "1 Na=Sodium | 2 K=Potassium | 3 W=Tungsten"},
		{"row numbers", "1,AC,alternating current\n2,DC,direct current\n", "1 AC=alternating current [column 1]1 | 2 DC=direct current [column 1]2"},
		{"column of kinds", "E1,AC,acronym,alternating current\nE2,DC,acronym,direct current\n", "1 AC=alternating current [column 1]E1 [column 3]acronym | 2 DC=direct current [column 1]E2 [column 3]acronym"},
		{"addresses for definitions", "Acronym,More\nAC,https://example.com\n", "2! AC=https://example.com"},
		{"one known heading", "Journal,Abbreviation\nTests,T.\n", "2 T.=Tests"},
		{"unknown headings above numbers", "Was,Wie,Zahl\nAC,alternating current,3\n", "2 AC=alternating current [Zahl]3"},
		{"description as a last resort", "Name,Description\nAC,alternating current\n", "2 AC=alternating current"},
		{"description beside a name", "Title,Explanation,Name\nAC,a current,mains\n", "2 AC=mains notes:a current"},
		{"term as the long form", "Acronym,Term,Definition\nAC,alternating current,what sockets give\n", "2 AC=alternating current [Definition]what sockets give"},
		{"qualified headings", "acronym_id,Medical abbreviation,Meaning (English)\n7,BP,blood pressure\n", "2 BP=blood pressure [acronym_id]7"},
		{"same heading twice", "Term,Meaning,X,X\nA,alpha,1,2\n", "2 A=alpha [X]1 [X (4)]2"},
		{"every field", "Short,Full,Tags,Lang,Note,Source,Count,Warning\nU,unit,a; b|c,en,n,s,3,w\n", "2 U=unit domains:a+b+c language:en notes:n source:s popularity:3 warning:w"},
		{"Microsoft Search", "Acronym,Stands for,Url,Description,State\nAC,mains,https://example.com,d,Draft\n", "2 AC=mains notes:d source:https://example.com [State]Draft"},
		{"no column of definitions", "Acronym,Source,Count\nAC,book,1\n", "2! = source:book popularity:1 [Acronym]AC"},
		{"frequency in words", "Term,Meaning,Frequency\nA,alpha,often\n", "2 A=alpha [Frequency]often"},
		{"decimal commas", "Term;Meaning;Freq\nA;alpha;0,5\nB;beta;1,250\n", "2 A=alpha popularity:.5 | 3 B=beta popularity:1.25"},
	})
}

func TestOverrides(t *testing.T) {
	const content = "Foo,Bar,Baz\nAC,alternating current,mains\n"
	for _, c := range []struct {
		options Options
		want    string
	}{
		{Options{Header: "yes"}, "2 AC=alternating current [Baz]mains"},
		{Options{Columns: map[string]string{"definition": "baz", "notes": "2"}}, "2 AC=mains notes:alternating current"},
		{Options{Header: "no", Columns: map[string]string{"abbreviation": "3", "definition": "1"}}, "1 Baz=Foo [column 2]Bar | 2 mains=AC [column 2]alternating current"},
	} {
		if rows, _, err := readAll("a.csv", content, c.options); err != nil || compact(rows) != c.want {
			t.Errorf("%+v: got %s, %v", c.options, compact(rows), err)
		}
	}
}

func TestLayoutNamesTheChoices(t *testing.T) {
	_, got, err := readAll("", "Meaning;Acronym;Owner\nmains;AC;me\n", Options{})
	want := Layout{"csv", map[string]string{"abbreviation": "Acronym", "definition": "Meaning"}, []string{"Meaning", "Acronym", "Owner"}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v\n%s", err, diff)
	}
}

func TestParseNumber(t *testing.T) {
	for _, c := range []struct {
		cell         string
		decimalComma bool
		want         float64 // negative for a refusal
	}{
		{"0.25", false, 0.25}, {"0,250", false, 0.25}, {"12,5 %", false, 0.125}, {"1e3", false, 1000}, {"１２", false, 12},
		{"1,234", false, 1234}, {"1,234", true, 1.234}, {"1.234", false, 1.234}, {"1.234", true, 1234},
		{"1,234.5", true, 1234.5}, {"1.234,5", false, 1234.5}, {"1\u00a0234,5", false, 1234.5}, {"1.234.567", false, 1234567},
		{"-1", false, -1}, {"NaN", false, -1}, {"inf", false, -1}, {"1,2,3", false, -1}, {"", false, -1},
	} {
		if got, ok := parseNumber(c.cell, c.decimalComma); ok != (c.want >= 0) || ok && got != c.want {
			t.Errorf("%+v: got %v, %v", c, got, ok)
		}
	}
}

func TestWriteCSVDisarmsFormulas(t *testing.T) {
	var got strings.Builder
	err := writeDelimited(&got, ',', func(yield func([]string, error) bool) {
		yield([]string{"=1+1", "+", "-ve", "@a", "'=b", "'tis", "a,b"}, nil)
	})
	if want := "'=1+1,'+,'-ve,'@a,''=b,'tis,\"a,b\"\n"; err != nil || got.String() != want {
		t.Errorf("got %q, %v", got.String(), err)
	}
}

func TestCSVAllocatesNothingForEachRow(t *testing.T) {
	allocations := func(rows int) float64 {
		content := []byte(generated("csv", rows))
		return testing.AllocsPerRun(1, func() {
			if _, err := Read("a.csv", content, Options{}, func(Row) error { return nil }); err != nil {
				t.Fatal(err)
			}
		})
	}
	if few, many := allocations(5000), allocations(25000); many > few+1000 {
		t.Errorf("%v allocations grew to %v", few, many)
	}
}
