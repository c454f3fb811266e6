package document

import (
	"encoding/xml"
	"strings"

	"longform/internal/fault"
)

// Article is a JATS article.
type Article struct {
	Text string
	// Abbreviations is the article's own list: each a short form and its long form.
	Abbreviations [][2]string
}

// ReadArticle reads a JATS article's title, abstract, body and lists of abbreviations.
func ReadArticle(source string) (Article, error) {
	var r jatsReader
	if err := walkXML(strings.NewReader(source), &r); err != nil {
		return Article{}, err
	} else if !r.isArticle {
		return Article{}, fault.New(fault.Invalid, "this XML is not a JATS article")
	}
	return Article{r.String(), r.abbreviations}, nil
}

type jatsReader struct {
	layout
	isArticle     bool
	path          []string
	itemStart     int
	abbreviations [][2]string
}

func (r *jatsReader) start(e xml.StartElement) (skip bool) {
	name, parent := e.Name.Local, ""
	if len(r.path) > 0 {
		parent = r.path[len(r.path)-1]
	}
	switch name {
	case "article":
		r.isArticle = true
	case "journal-meta", "ref-list", "tex-math", "math", "object-id":
		return true
	case "tr", "def-item":
		r.startRow()
		r.itemStart = r.Len()
	case "def": // inside <abbrev>, the long form is part of the running text
		if parent == "abbrev" {
			r.add(" (")
			r.inRow++
			r.pending = ""
		}
	default:
		// Of an article's metadata, only these are prose.
		if parent == "article-meta" && name != "title-group" && name != "abstract" && name != "trans-abstract" {
			return true
		} else if isJATSBlock(name) && r.inRow == 0 {
			r.separate(paragraph)
		}
	}
	r.path = append(r.path, name)
	return false
}

func (r *jatsReader) end(name string) {
	r.path = r.path[:len(r.path)-1]
	switch {
	case name == "td" || name == "th" || name == "term":
		r.separate(cell)
	case name == "def" && len(r.path) > 0 && r.path[len(r.path)-1] == "abbrev":
		r.inRow, r.pending = max(r.inRow-1, 0), ""
		r.add(")")
	case name == "tr" || name == "def-item":
		if short, long, both := strings.Cut(strings.TrimSpace(r.String()[r.itemStart:]), cell); both && name == "def-item" {
			r.abbreviations = append(r.abbreviations, [2]string{strings.TrimRight(short, ",:"), strings.TrimRight(long, ".;,")})
		}
		r.endRow()
	case isJATSBlock(name):
		r.separate(paragraph)
	}
}

func (r *jatsReader) text(s string) { r.add(s) }

func isJATSBlock(name string) bool {
	switch name {
	case "p", "title", "article-title", "alt-title", "subtitle", "label", "caption", "sec", "list-item", "table", "def-list":
		return true
	}
	return false
}
