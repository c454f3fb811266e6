-- +goose Up
-- Counting a common sense's documents afresh at each write would make indexing quadratic.
CREATE TABLE mined_totals (
    sense        INTEGER NOT NULL,
    abbreviation TEXT    NOT NULL,
    definition   TEXT    NOT NULL,
    domain       TEXT    NOT NULL,
    documents    INTEGER NOT NULL,
    PRIMARY KEY (sense, abbreviation, definition, domain)
) STRICT, WITHOUT ROWID;

INSERT INTO mined_totals
SELECT sense, abbreviation, definition, domain, count(*) FROM mined JOIN documents ON id = document_id GROUP BY 1, 2, 3, 4;

-- +goose StatementBegin
CREATE TRIGGER count_mined AFTER INSERT ON mined BEGIN
    INSERT INTO mined_totals SELECT new.sense, new.abbreviation, new.definition, domain, 1 FROM documents WHERE id = new.document_id
    ON CONFLICT DO UPDATE SET documents = documents + 1;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER uncount_mined BEFORE DELETE ON documents BEGIN
    UPDATE mined_totals SET documents = documents - 1
    WHERE (sense, abbreviation, definition, domain) IN (SELECT sense, abbreviation, definition, old.domain FROM mined WHERE document_id = old.id);
    DELETE FROM mined_totals WHERE documents = 0 AND sense IN (SELECT sense FROM mined WHERE document_id = old.id);
END;
-- +goose StatementEnd
