-- +goose Up
-- A replaced document gets a new id, so an id names one text for good.
CREATE TABLE documents (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    name   TEXT    NOT NULL UNIQUE,
    domain TEXT    NOT NULL,
    bytes  INTEGER NOT NULL,
    digest INTEGER NOT NULL, -- of the text, to skip a document that has not changed
    fingerprint TEXT NOT NULL, -- of its file, if the sender gave one
    counts BLOB    NOT NULL  -- pairs of uvarints: a term's id and its count
) STRICT;

CREATE TABLE document_texts (
    id   INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE terms (
    id        INTEGER PRIMARY KEY,
    term      TEXT    NOT NULL,
    documents INTEGER NOT NULL,
    uses      INTEGER NOT NULL
) STRICT;

-- What the full-text index must apply. It remembers the last row that it did.
CREATE TABLE corpus_changes (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    at      INTEGER NOT NULL, -- Unix nanoseconds; tells this history from a restored one
    last_id INTEGER NOT NULL, -- the highest document id so far
    removed TEXT    NOT NULL  -- a JSON array of document ids
) STRICT;
