package format

import (
	"io"
	"strings"

	"longform/internal/text"
)

// writeSynonyms writes Solr's format, which OpenSearch reads too. Each sense
// has a line of its own, so that two senses of an abbreviation do not become
// synonyms of each other.
func writeSynonyms(w io.Writer, table Table) error {
	escaper := strings.NewReplacer(`\`, `\\`, ",", `\,`, "=>", `\=\>`, "#", `\#`)
	return table.writeEach(w, "", "", func(e Entry) (string, error) {
		return escaper.Replace(text.Squeeze(e.Abbreviation)) + ", " + escaper.Replace(text.Squeeze(e.Definition)) + "\n", nil
	})
}
