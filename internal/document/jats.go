package document

import (
	"encoding/xml"
	"slices"
	"strings"

	"longform/internal/fault"
)

// ReadArticle reads a JATS article's title, abstract, body and lists of abbreviations.
func ReadArticle(source string) (Text, error) {
	var r jatsReader
	if err := walkXML(strings.NewReader(source), &r); err != nil {
		return Text{}, err
	} else if !r.isArticle {
		return Text{}, fault.New(fault.Invalid, "this XML is not a JATS article")
	}
	return Text{Text: r.String(), Declared: r.declared}, nil
}

type jatsReader struct {
	layout
	isArticle bool
	path      []string
	inline    bool // in the def of an abbrev
	itemStart int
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
	case "xref": // a citation's number would join the word before it
		if slices.ContainsFunc(e.Attr, func(a xml.Attr) bool {
			return a.Name.Local == "ref-type" && (a.Value == "bibr" || strings.HasSuffix(a.Value, "fn"))
		}) {
			return true
		}
	case "tr", "def-item":
		r.startRow()
		r.itemStart = r.Len()
	case "def": // inside <abbrev>, the long form is part of the running text
		if parent == "abbrev" {
			r.add(" (")
			r.inRow++
			r.inline = true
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
		r.inRow, r.pending, r.inline = max(r.inRow-1, 0), "", false
		r.add(")")
	case name == "tr" || name == "def-item":
		if short, long, both := strings.Cut(strings.TrimSpace(r.String()[r.itemStart:]), cell); both && name == "def-item" {
			r.declared = append(r.declared, [2]string{strings.TrimRight(short, ",:"), strings.TrimRight(long, ".;,")})
		}
		r.endRow()
	case isJATSBlock(name):
		r.separate(paragraph)
	}
}

func (r *jatsReader) text(s string) {
	if r.inline && strings.HasSuffix(r.String(), "(") {
		r.pending = ""
	}
	if len(r.path) == 0 || r.path[len(r.path)-1] != "sup" || !r.isCitation(s) {
		r.add(s)
	}
}

func isJATSBlock(name string) bool {
	switch name {
	case "p", "title", "article-title", "alt-title", "subtitle", "label", "caption", "sec", "list-item", "table", "def-list":
		return true
	}
	return false
}
