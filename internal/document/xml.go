package document

import (
	"encoding/xml"
	"errors"
	"io"

	"longform/internal/fault"
)

const maxXMLDepth = 500

// An xmlReader is told of each element by its local name, and of the text between.
type xmlReader interface {
	start(xml.StartElement) (skip bool)
	end(name string)
	text(string)
}

// walkXML streams XML that is already text. It expands no entities but HTML's.
func walkXML(source io.Reader, r xmlReader) error {
	decoder := xml.NewDecoder(source)
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for depth, skipping := 0, 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fault.New(fault.Invalid, "the XML cannot be read: %v", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; depth > maxXMLDepth {
				return fault.New(fault.TooLarge, "the XML is nested more than %d deep", maxXMLDepth)
			} else if skipping == 0 && r.start(token) {
				skipping = depth
			}
		case xml.EndElement:
			switch skipping {
			case 0:
				r.end(token.Name.Local)
			case depth:
				skipping = 0
			}
			depth--
		case xml.CharData:
			if skipping == 0 {
				r.text(string(token))
			}
		}
	}
}
