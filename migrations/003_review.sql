-- +goose Up
CREATE TABLE tokens (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    name    TEXT    NOT NULL,
    role    TEXT    NOT NULL,
    hash    BLOB    NOT NULL UNIQUE, -- SHA-256 of the secret
    created INTEGER NOT NULL,        -- Unix nanoseconds
    revoked INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX tokens_by_name ON tokens (name) WHERE NOT revoked;

-- A row is deleted when it is approved or rejected.
CREATE TABLE suggestions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT    NOT NULL,
    at         INTEGER NOT NULL, -- Unix nanoseconds
    author     TEXT    NOT NULL,
    comment    TEXT    NOT NULL,
    dictionary TEXT    NOT NULL,
    entry_id   INTEGER NOT NULL, -- of a correction
    proposed   TEXT    NOT NULL, -- JSON: the entry as suggested
    original   TEXT    NOT NULL, -- JSON: the entry as the author of a correction saw it
    filename   TEXT    NOT NULL,
    content    BLOB    NOT NULL
) STRICT;

CREATE TABLE votes (
    sense TEXT    NOT NULL, -- match.SenseKey, so that twins share their votes
    voter TEXT    NOT NULL,
    value INTEGER NOT NULL CHECK (value IN (-1, 1)),
    PRIMARY KEY (sense, voter)
) STRICT, WITHOUT ROWID;
