package document

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func docx(body string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part, err := archive.Create("word/document.xml")
	if err == nil {
		_, err = fmt.Fprintf(part, `<w:document xmlns:w="w"><w:body>%s</w:body></w:document>`, body)
	}
	if err != nil || archive.Close() != nil {
		panic(err)
	}
	return file.String()
}

// pdf has one page with this content.
func pdf(content string) string {
	file, offsets := "%PDF-1.4\n", ""
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
		fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content),
	} {
		offsets += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%sxref\n0 5\n0000000000 65535 f \n%strailer<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF", file, offsets, len(file))
}

const article = `<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "x.dtd">
<article><front><journal-meta><issn>1</issn></journal-meta><article-meta><article-id>7</article-id>
<title-group><article-title>On CO<sub>2</sub></article-title></title-group><abstract><p>The <italic>heart</italic> rate&nbsp;rose.</p></abstract></article-meta></front>
<body><p>An <abbrev>ECG<def><p>electrocardiogram</p></def></abbrev> helps.</p></body>
<back><glossary><def-list><def-item><term>HR</term><def><p>heart rate.</p></def></def-item></def-list></glossary><ref-list><ref>Cited</ref></ref-list></back></article>`

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.txt", "As  it\r\nis", "As  it\r\nis"},
		{"a.MD", "# Title\n\nSee **[TLS](https://x.example)**\nhere.\n\n| A | B |\n|-|-|\n| CI | build |\n\n```\nkeep  this\n```", "Title\n\nSee TLS here.\n\nA\tB\nCI\tbuild\n\nkeep  this\n"},
		{"a.html", `<title>T</title><script>x()</script><p>Use <abbr title="Cascading Style Sheets">CSS</abbr>, <abbr title="Cascading Style Sheets">CSS</abbr> &amp; soft&shy;ware<dl><dt>OS<dd><p>operating system</dl>`,
			"T\n\nUse CSS (Cascading Style Sheets), CSS & software\n\nOS\toperating system"},
		{"cited.html", `<table><tr><td><p>kidney disease<sup><a>[4]</a></sup> (KD) per m<sup>2</sup></p><p>Next</p><td><p>cell</p></table>`, "kidney disease (KD) per m2\n\nNext\tcell"},
		{"hyphens.pdf", pdf("BT /F 10 Tf 50 700 Td (The Epstein-) Tj 0 -12 Td (Barr virus and a single-) Tj 0 -12 Td (nucleotide change.) Tj ET"), "The Epstein-Barr virus and a single-nucleotide change.\n"},
		{"a.htm", `web feed (<abbr title="web feed">WF</abbr>)`, "web feed (WF)"},
		{"a.docx", docx(`<w:p><w:r><w:t>heart ra</w:t></w:r><w:del><w:r><w:t>x</w:t></w:r></w:del><w:r><w:t>te (HR)</w:t></w:r></w:p>` +
			`<w:tbl><w:tr><w:tc><w:p><w:r><w:t>BP</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>blood pressure</w:t></w:r></w:p></w:tc></w:tr><w:tr><w:tc><w:p><w:r><w:t>next</w:t></w:r></w:p></w:tc></w:tr></w:tbl>`),
			"heart rate (HR)\n\nBP\tblood pressure\nnext"},
		{"a.nxml", article, "On CO2\n\nThe heart rate rose.\n\nAn ECG (electrocardiogram) helps.\n\nHR\theart rate."},
		{"a.jsonl", `{"id": 7, "Title": "T", "text": "one"}` + "\r\n\r\n" + `{"name": 2, "abstract": "sum", "content": "two"}` + "\n" + `{"abstract": null}` + "\n" + `{"name": "7", "body": "three"}`, "#7 T\n\none|#2 sum\n\ntwo|#7-5 three"},
		{"two-columns", pdf("BT /F 10 Tf 50 700 Td (We measured the mean arte-) Tj 0 -12 Td (rial pressure \\(MAP\\) daily.) Tj ET BT /F 10 Tf 320 700 Td (The other column) Tj 0 -12 Td (comes after it.) Tj ET"),
			"We measured the mean arterial pressure (MAP) daily.\nThe other column\ncomes after it.\n"},
	} {
		texts, err := Read(t.Context(), c.name, []byte(c.content), "")
		var got []string
		for _, one := range texts {
			got = append(got, strings.TrimPrefix(one.NameIn("")+" "+one.Text, " "))
		}
		if err != nil || strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct{ name, content, words string }{
		{"scan.pdf", pdf("0 0 600 800 re f BT /F 10 Tf 300 20 Td (1) Tj ET"), "scanned"},
		{"cut.pdf", "%PDF-1.4\n1 0 obj", "damaged"},
		{"a.docx", "plain", "damaged"},
		{"a.doc", "\xd0\xcf\x11\xe0", "old Office"},
		{"pom.xml", "<project/>", "not a JATS article"},
		{"a.xml", "<article><p></article>", "line 1"},
		{"deep.xml", strings.Repeat("<a>", 501), "nested"},
		{"a.jsonl", "\n{\"words\": 1}", "line 2 has no"},
		{"a.md", "caf\xe9", "--encoding"},
	} {
		if _, err := Read(t.Context(), c.name, []byte(c.content), ""); err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.words)
		}
	}
}

func TestArticleListsItsAbbreviations(t *testing.T) {
	if got, err := ReadArticle(article); err != nil || fmt.Sprint(got.Declared) != "[[HR heart rate]]" {
		t.Errorf("got %v, %v", got.Declared, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(article)
	f.Add(`\emph{a--b}~(\textsc{é}) % c
\newacronym{é}{A}{b}\cite{d}`)
	f.Add(`<dl><dt><abbr title="x">a<dd><table><tr><td><pre> b`)
	f.Add(`{"text": "a", "id": null}`)
	f.Fuzz(func(t *testing.T, content string) {
		if strings.HasPrefix(content, "%PDF-") {
			return
		}
		if source, err := ReadSource(t.Context(), "a.tex", []byte(content), ""); err == nil {
			if written, prose := source[0].Text, source[0].Prose(); len(prose) != len(written) || utf8.RuneCountInString(prose) != utf8.RuneCountInString(written) {
				t.Fatalf("%q became %q", written, prose)
			}
		}
		for name, file := range map[string]string{"a.md": content, "a.tex": content, "a.html": content, "a.xml": content, "a.jsonl": content, "a.docx": docx(content)} {
			texts, err := Read(t.Context(), name, []byte(file), "")
			if err == nil && len(texts) > 0 && strings.ToValidUTF8(texts[0].Text, "") != texts[0].Text {
				t.Fatalf("%s gave %q", name, texts[0].Text)
			}
		}
	})
}

func TestLaTeXKeepsItsWordsAndCode(t *testing.T) {
	texts, err := Read(t.Context(), "a.TEX", []byte(`An \emph{otter}~slide\cite[p. 1]{a} of 5\% calls \texttt{kmalloc} and \verb|a%b|.% not this`), "")
	if want := `An otter slide of 5\% calls \texttt{kmalloc} and \verb|a%b|.`; err != nil || texts[0].Text != want {
		t.Errorf("got %+v, %v; want %s", texts, err, want)
	}
}
