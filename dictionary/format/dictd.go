package format

import (
	"iter"
	"strings"

	"longform/internal/text"
)

// paragraph is a run of lines with text. In a dictd database, an article
// starts with a paragraph whose first line, the headword, is not indented.
type paragraph struct {
	line  int
	heads []string // the lines before the first indented one
	body  []string
}

func paragraphs(source string) iter.Seq[paragraph] {
	return func(yield func(paragraph) bool) {
		var p paragraph
		for number, line := range numberedLines(source + "\n\n") {
			switch {
			case isBlank(line):
				if p.line != 0 && !yield(p) {
					return
				}
				p = paragraph{}
				continue
			case p.body == nil && line[0] != ' ' && line[0] != '\t':
				p.heads = append(p.heads, line)
			default:
				p.body = append(p.body, line)
			}
			if p.line == 0 {
				p.line = number
			}
		}
	}
}

// readDictd reads a database's text without its index. The first paragraph of
// an article is the definition, and the others are notes.
func (r *reader) readDictd(source string) error {
	var article paragraph
	var texts []string
	for p := range paragraphs(source) {
		if p.heads != nil {
			if err := r.emitArticle(article, texts); err != nil {
				return err
			}
			article, texts = p, texts[:0]
		}
		if p.body != nil {
			texts = append(texts, text.Squeeze(strings.Join(p.body, " ")))
		}
	}
	if len(texts) == 0 {
		return nil // dictfmt ends a database with its alphabet
	}
	return r.emitArticle(article, texts)
}

func (r *reader) emitArticle(article paragraph, texts []string) error {
	isAbout := func(head string) bool {
		return strings.HasPrefix(head, "00-database") || strings.HasPrefix(head, "00database")
	}
	if article.heads == nil || isAbout(article.heads[0]) || len(texts) == 0 && !r.yielded {
		return nil // the database's own description
	}
	row := Row{Number: article.line}
	if len(texts) > 0 {
		var remark string
		row.Definition, remark = cutRemarks(texts[0])
		row.Notes = strings.TrimSpace(remark + "\n" + strings.Join(texts[1:], "\n"))
	}
	for _, head := range article.heads {
		row.Abbreviation = strings.TrimSpace(head)
		if err := r.emit(row); err != nil {
			return err
		}
	}
	return nil
}

// cutRemarks parts a definition from the subjects and the usual spelling that
// V.E.R.A. puts after it: `Example Device Interface (MS, API), "E-DI"`.
func cutRemarks(article string) (long, remarks string) {
	long = article
	if i := strings.Index(long, `, "`); i > 0 && strings.HasSuffix(long, `"`) {
		long = long[:i]
	}
	if i := strings.LastIndex(long, " ("); i > 0 && strings.IndexByte(long[i:], ')') == len(long[i:])-1 {
		long = long[:i]
	}
	return long, strings.TrimLeft(article[len(long):], ", ")
}
