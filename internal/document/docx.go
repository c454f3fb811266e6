package document

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"slices"

	"longform/internal/fault"
)

// readDOCX reads the body, then the footnotes and endnotes. Tracked deletions are left out.
func readDOCX(content []byte) (string, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return "", fault.New(fault.Invalid, "the DOCX file is damaged: %v", err)
	}
	var r docxReader
	for i, name := range []string{"word/document.xml", "word/footnotes.xml", "word/endnotes.xml"} {
		at := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == name })
		switch {
		case at < 0 && i == 0:
			return "", fault.New(fault.Invalid, "this is a zip file, but not a Word document: save it as DOCX, PDF or text")
		case at < 0:
			continue
		case archive.File[at].UncompressedSize64 > maxUnzipped: // the reader holds the file to this size
			return "", fault.New(fault.TooLarge, "the document unzips to more than %d MiB", maxUnzipped>>20)
		}
		part, err := archive.File[at].Open()
		if err != nil {
			return "", fault.New(fault.Invalid, "the DOCX file is damaged: %v", err)
		}
		if err := errors.Join(walkXML(part, &r), part.Close()); err != nil {
			return "", err
		}
	}
	return r.String(), nil
}

type docxReader struct {
	layout
	inText, raised bool
}

func (r *docxReader) start(e xml.StartElement) (skip bool) {
	switch e.Name.Local {
	case "del", "moveFrom", "pPr", "Fallback": // a text box is there twice, once as a fallback
		return true
	case "t":
		r.inText = true
	case "r":
		r.raised = false
	case "vertAlign":
		r.raised = len(e.Attr) > 0 && e.Attr[0].Value == "superscript"
	case "tab":
		r.separate(cell)
	case "br", "cr":
		r.separate(line)
	case "noBreakHyphen":
		r.add("-")
	case "tr":
		r.startRow()
	}
	return false
}

func (r *docxReader) end(name string) {
	switch name {
	case "t":
		r.inText = false
	case "p":
		r.separate(paragraph)
	case "tc":
		r.separate(cell)
	case "tr":
		r.endRow()
	}
}

func (r *docxReader) text(s string) {
	if r.inText && (!r.raised || !r.isCitation(s)) {
		r.add(s)
	}
}
