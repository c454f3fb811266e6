// Package document turns files into plain text, one file of code for each format.
package document

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"longform/internal/fault"
	"longform/internal/text"
)

const (
	// MaxFileBytes is the largest file.
	MaxFileBytes = 256 << 20
	// maxUnzipped bounds the XML inside a DOCX file.
	maxUnzipped = 256 << 20
)

// Text is one document of a file. Only a collection has several.
type Text struct {
	// Part is empty, or names this document within its collection.
	Part   string
	Text   string
	Domain string
	// Declared is the short and long forms that the file's markup pairs.
	Declared [][2]string
	// Code is the stretches that the markup sets apart as code or mathematics.
	Code []text.Span

	undressed string
}

// Prose is the text with any markup that would hide a definition overwritten. Offsets in the two are the same.
func (t Text) Prose() string { return cmp.Or(t.undressed, t.Text) }

// NameIn returns the document's name, given its file's.
func (t Text) NameIn(file string) string {
	if t.Part == "" {
		return file
	}
	return file + "#" + t.Part
}

// Known reports whether a file in a folder is likely to be a document.
func Known(name string) bool {
	extensions := strings.Split(",.txt,.text,.rst,.adoc,.org,.tex,.md,.markdown,.html,.htm,.xhtml,.docx,.pdf,.xml,.nxml,.jsonl,.ndjson", ",")
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// Read returns the documents in a file. A PDF or a DOCX file is known by its
// content and the others by their extension; any other is plain text.
func Read(ctx context.Context, name string, content []byte, encoding string) ([]Text, error) {
	only := func(t Text, err error) ([]Text, error) { return []Text{t}, err }
	one := func(s string, err error) ([]Text, error) { return only(Text{Text: s}, err) }
	extension := strings.ToLower(filepath.Ext(name))
	switch {
	case len(content) > MaxFileBytes:
		return nil, fault.New(fault.TooLarge, "the file is larger than %d MiB", MaxFileBytes>>20)
	case bytes.HasPrefix(content, []byte("%PDF-")) || extension == ".pdf":
		return one(readPDF(ctx, content))
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return nil, fault.New(fault.Invalid, "this is an old Office file, or has a password: save it as DOCX or PDF without one")
	case bytes.HasPrefix(content, []byte("PK\x03\x04")) || extension == ".docx":
		return one(readDOCX(content))
	}
	source, err := text.Decode(content, encoding)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(source, "\n") {
		source = strings.ReplaceAll(source, "\r", "\n") // as old Mac programs end their lines
	}
	if isMarkdown(name) {
		return only(readMarkdown(source))
	}
	switch extension {
	case ".html", ".htm", ".xhtml":
		return only(readHTML(source))
	case ".xml", ".nxml":
		return only(ReadArticle(source))
	case ".tex":
		return only(readLaTeX(source), nil)
	case ".jsonl", ".ndjson":
		return readCollection(source)
	}
	return one(source, nil)
}
