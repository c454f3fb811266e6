-- +goose Up
-- A confirmed use of a sense: its sentence, in three parts. One use has one meaning.
CREATE TABLE examples (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    dictionary_id INTEGER NOT NULL REFERENCES dictionaries ON DELETE CASCADE,
    entry_id      INTEGER NOT NULL, -- no reference: an edit deletes and inserts the entry's row
    author        TEXT    NOT NULL,
    opening       TEXT    NOT NULL,
    abbreviation  TEXT    NOT NULL,
    closing       TEXT    NOT NULL,
    UNIQUE (abbreviation, opening, closing)
) STRICT;
CREATE INDEX examples_by_entry ON examples (entry_id);
CREATE INDEX examples_by_dictionary ON examples (dictionary_id);
