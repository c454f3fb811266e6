package format

import (
	"cmp"
	"io"
)

// writeMicrosoft writes the CSV that Microsoft Search imports as acronyms.
// Reading it needs no code of its own, since its headings are known ones.
func writeMicrosoft(w io.Writer, table Table) error {
	headings := []string{"Acronym", "Stands for", "Url", "Description", "State"}
	return writeDelimited(w, ',', table.rowsOf(headings, func(e Entry) []string {
		address := cmp.Or(e.Extra["Url"], e.Extra["URL"], e.Extra["url"])
		if isURL(e.Source) {
			address = e.Source
		}
		return []string{e.Abbreviation, e.Definition, address, e.Notes, cmp.Or(e.Extra["State"], "Published")}
	}))
}
