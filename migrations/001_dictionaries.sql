-- +goose Up
CREATE TABLE dictionaries (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT    NOT NULL UNIQUE,
    priority INTEGER NOT NULL,
    enabled  INTEGER NOT NULL,
    starter  INTEGER NOT NULL
) STRICT;

CREATE TABLE entries (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    dictionary_id INTEGER NOT NULL REFERENCES dictionaries ON DELETE CASCADE,
    abbreviation  TEXT    NOT NULL,
    definition    TEXT    NOT NULL,
    identity      INTEGER NOT NULL, -- a hash of the abbreviation and the folded definition
    popularity    REAL    NOT NULL DEFAULT 0,
    domains       TEXT    NOT NULL DEFAULT '', -- separated by semicolons
    language      TEXT    NOT NULL DEFAULT '',
    notes         TEXT    NOT NULL DEFAULT '',
    source        TEXT    NOT NULL DEFAULT '',
    warning       TEXT    NOT NULL DEFAULT '',
    extra         TEXT    NOT NULL DEFAULT '', -- a JSON object, or empty
    UNIQUE (dictionary_id, abbreviation, identity)
) STRICT;

-- One row for each transaction that wrote entries. Those that it created have
-- the ids first_id to last_id, so a large import needs no row for each.
CREATE TABLE changes (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    dictionary_id INTEGER NOT NULL REFERENCES dictionaries ON DELETE CASCADE,
    at            INTEGER NOT NULL, -- Unix nanoseconds
    author        TEXT    NOT NULL,
    action        TEXT    NOT NULL,
    first_id      INTEGER NOT NULL,
    last_id       INTEGER NOT NULL,
    confirmed     TEXT    NOT NULL  -- JSON: the ids of entries that it gave again, unchanged
) STRICT;
CREATE INDEX changes_by_dictionary ON changes (dictionary_id, id);
CREATE INDEX changes_by_entry ON changes (last_id);

-- What an entry was before a change. The abbreviation is empty if the change
-- brought a deleted entry back.
CREATE TABLE revisions (
    change_id    INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
    id           INTEGER NOT NULL,
    abbreviation TEXT    NOT NULL,
    definition   TEXT    NOT NULL,
    popularity   REAL    NOT NULL,
    domains      TEXT    NOT NULL,
    language     TEXT    NOT NULL,
    notes        TEXT    NOT NULL,
    source       TEXT    NOT NULL,
    warning      TEXT    NOT NULL,
    extra        TEXT    NOT NULL,
    PRIMARY KEY (change_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX revisions_by_entry ON revisions (id, change_id);

CREATE TABLE imports (
    id        INTEGER PRIMARY KEY REFERENCES changes ON DELETE CASCADE,
    filename  TEXT    NOT NULL,
    added     INTEGER NOT NULL,
    updated   INTEGER NOT NULL,
    unchanged INTEGER NOT NULL,
    removed   INTEGER NOT NULL,
    undone_by INTEGER, -- a change
    rejected  INTEGER NOT NULL,
    rejections TEXT   NOT NULL -- JSON
) STRICT;

-- Which version of each starter file is in. A row outlives its dictionary, so
-- that a deleted starter does not come back.
CREATE TABLE starters (
    name          TEXT PRIMARY KEY,
    version       INTEGER NOT NULL,
    dictionary_id INTEGER REFERENCES dictionaries ON DELETE SET NULL
) STRICT;
