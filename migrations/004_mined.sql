-- +goose Up
-- The first definition of each sense in each document.
CREATE TABLE mined (
    sense        INTEGER NOT NULL, -- a hash that spelling variants share
    document_id  INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    abbreviation TEXT    NOT NULL,
    definition   TEXT    NOT NULL,
    sentence     TEXT    NOT NULL,
    PRIMARY KEY (sense, document_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX mined_by_document ON mined (document_id);

CREATE TABLE rejected_senses (
    sense  INTEGER PRIMARY KEY,
    author TEXT NOT NULL
) STRICT;
