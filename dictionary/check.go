package dictionary

import (
	"context"
	"fmt"
)

// Check compares every entry that look-ups see with the database's. Writes wait for it.
func (s *Store) Check(ctx context.Context) error {
	const advice = "stop Longform and delete cache/, which it then rebuilds"
	s.writing.Lock()
	defer s.writing.Unlock()
	for _, sh := range *s.shelves.Load() {
		count := 0
		for stored, err := range queryItems(ctx, s.db.Reader, nil, "SELECT "+itemColumns+" FROM entries WHERE dictionary_id = ?", sh.ID) {
			if count++; err != nil {
				return err
			} else if seen, _ := sh.stack.Get(stored.ID); seen != stored {
				return fmt.Errorf("entry %d differs from the database's: %s", stored.ID, advice)
			}
		}
		if count != sh.stack.Len() {
			return fmt.Errorf("dictionary %d has %d entries, and the database %d: %s", sh.ID, sh.stack.Len(), count, advice)
		}
	}
	return nil
}
