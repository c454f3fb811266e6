package dictionary

import (
	"context"
	"io"

	"longform/dictionary/format"
	"longform/internal/database"
)

// Export streams the entries of the view's dictionaries, in an order that
// depends only on their text.
func (s *Store) Export(ctx context.Context, w io.Writer, v *View, output format.Output) error {
	table := format.Table{ManyDictionaries: len(v.shelves) > 1}
	names := map[int64]string{}
	var ids []int64
	for _, sh := range v.shelves {
		names[sh.ID], ids = sh.Name, append(ids, sh.ID)
	}
	// One transaction, so that no row has an extra column that the header lacks.
	tx, err := s.db.Reader.Beginx()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it only reads
	// A list of one is spelled out, so that SQLite takes the order from its index.
	list := database.IDList(ids)
	chosen := "dictionary_id IN (" + list[1:len(list)-1] + ")"
	if err := tx.SelectContext(ctx, &table.ExtraColumns,
		"SELECT DISTINCT key FROM entries, json_each(nullif(extra, '')) WHERE extra != '' AND "+chosen+" ORDER BY key"); err != nil {
		return err
	}
	table.Entries = func(yield func(Entry, error) bool) {
		var dictionaryID int64
		for item, err := range queryItems(ctx, tx, []any{&dictionaryID},
			"SELECT "+itemColumns+", dictionary_id FROM entries WHERE "+chosen+" ORDER BY abbreviation, definition, dictionary_id") {
			if (err != nil || v.Accept == nil || v.Accept(item.Facet)) && !yield(toEntry(item, names[dictionaryID]), err) {
				return
			}
		}
	}
	return output.Write(w, table)
}
