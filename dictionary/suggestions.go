package dictionary

import (
	"cmp"
	"context"
	"time"

	"github.com/jmoiron/sqlx"

	"longform/internal/database"
	"longform/internal/fault"
)

// The kinds of suggestion.
const (
	KindEntry      = "entry"
	KindCorrection = "correction"
	KindFile       = "file"
	KindExample    = "example"
)

const (
	maxComment      = 2_000
	maxPending      = 10_000
	maxPendingBytes = 2 << 30
)

// Suggestion is a change that waits for an editor.
type Suggestion struct {
	ID         int64         `json:"id"`
	Kind       string        `json:"kind" enum:"entry,correction,file,example"`
	At         database.Time `json:"at"`
	Author     string        `json:"author"`
	Comment    string        `json:"comment,omitempty"`
	Dictionary string        `json:"dictionary"`
	EntryID    int64         `json:"entry_id,omitempty" doc:"The entry that a correction is for."`
	Proposed   *Fields       `json:"proposed,omitempty" doc:"The entry as suggested."`
	Original   *Fields       `json:"original,omitempty" doc:"The entry as the author of a correction saw it."`
	Use        *Use          `json:"use,omitempty" doc:"The sentence that an example would keep."`
	Filename   string        `json:"filename,omitempty"`
	Bytes      int           `json:"bytes,omitempty"`
}

// SuggestEntry queues a new sense.
func (s *Store) SuggestEntry(ctx context.Context, author, comment, dictionary string, f Fields) (Suggestion, error) {
	f, err := clean(f)
	if err != nil {
		return Suggestion{}, err
	}
	return s.enqueue(ctx, Suggestion{Kind: KindEntry, Author: author, Comment: comment, Dictionary: dictionary, Proposed: &f}, nil)
}

// SuggestCorrection queues a change to an entry.
func (s *Store) SuggestCorrection(ctx context.Context, author, comment string, id int64, patch Patch) (Suggestion, error) {
	entry, err := s.Entry(id)
	if err != nil {
		return Suggestion{}, err
	}
	f, err := clean(patch.ApplyTo(entry.Fields))
	if err != nil {
		return Suggestion{}, err
	}
	if toItem(id, f) == toItem(id, entry.Fields) {
		return Suggestion{}, fault.New(fault.Invalid, "the correction changes nothing")
	}
	return s.enqueue(ctx, Suggestion{
		Kind: KindCorrection, Author: author, Comment: comment, Dictionary: entry.Dictionary, EntryID: id, Proposed: &f, Original: &entry.Fields,
	}, nil)
}

// SuggestFile queues a whole file. It is read only when an editor previews or
// approves it, since the editor may have to name its columns or encoding.
func (s *Store) SuggestFile(ctx context.Context, author, comment string, file File) (Suggestion, error) {
	var c cleaner
	filename := c.line("file name", file.Name, maxLabel)
	if c.require(len(file.Content) > 0, "the file is empty"); c.err != nil {
		return Suggestion{}, c.err
	}
	return s.enqueue(ctx, Suggestion{
		Kind: KindFile, Author: author, Comment: comment, Dictionary: cmp.Or(file.Dictionary, NameAfter(filename)),
		Filename: filename, Bytes: len(file.Content),
	}, file.Content)
}

func (s *Store) enqueue(ctx context.Context, suggestion Suggestion, content []byte) (Suggestion, error) {
	var c cleaner
	suggestion.Comment = c.prose("comment", suggestion.Comment, maxComment)
	sh, err := s.shelfToWrite(suggestion.Dictionary)
	if err = cmp.Or(c.err, err); err != nil {
		return Suggestion{}, err
	}
	suggestion.Dictionary, suggestion.At = sh.Name, database.Time{Time: time.Now().UTC()}
	err = s.db.Write(ctx, func(tx *sqlx.Tx) error {
		var full bool
		if err := tx.Get(&full, "SELECT count(*) >= ? OR total(length(content)) + ? > ? FROM suggestions", maxPending, len(content), maxPendingBytes); err != nil {
			return err
		} else if full {
			return fault.New(fault.TooFast, "the review queue is full (%d suggestions or %d GiB): try again when an editor has cleared it", maxPending, maxPendingBytes>>30)
		}
		return tx.Get(&suggestion.ID, `INSERT INTO suggestions (kind, at, author, comment, dictionary, entry_id, proposed, original, filename, content)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, x'')) RETURNING id`,
			suggestion.Kind, suggestion.At.UnixNano(), suggestion.Author, suggestion.Comment, suggestion.Dictionary, suggestion.EntryID,
			database.JSON[*Fields]{V: suggestion.Proposed}, database.JSON[*Fields]{V: suggestion.Original}, suggestion.Filename, content)
	})
	return suggestion, err
}

// takeSuggestion removes a suggestion from the queue. Of two editors who decide it at once, one fails here.
func takeSuggestion(tx *sqlx.Tx, id int64) error {
	return orNoSuggestion(tx.Get(&id, "DELETE FROM suggestions WHERE id = ? RETURNING id", id), id)
}

func orNoSuggestion(err error, id int64) error {
	return database.OrNotFound(err, "no suggestion with id %d is waiting", id)
}
