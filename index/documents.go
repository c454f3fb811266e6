package index

import (
	"context"

	"longform/internal/database"
	"longform/internal/paging"
	"longform/internal/text"
)

// Document is a named text.
type Document struct {
	Name        string      `json:"name" example:"design.txt" doc:"A document of the same name is replaced."`
	Text        string      `json:"text" example:"Readers never block under read-copy update."`
	Domain      string      `json:"domain,omitempty" doc:"A subject area, such as computing."`
	Declared    [][2]string `json:"declared,omitempty" db:"-" doc:"Short and long forms to mine for certain, where the text has them as: short (long)."`
	Fingerprint string      `json:"fingerprint,omitempty" doc:"Any short mark of the file's version. Lists return it, so a sender can skip what has not changed."`
}

// Summary describes a stored document.
type Summary struct {
	ID          int64  `json:"id" doc:"Changes when the document is replaced."`
	Name        string `json:"name"`
	Domain      string `json:"domain,omitempty"`
	Bytes       int    `json:"bytes"`
	Fingerprint string `json:"fingerprint,omitempty"`
}

// Listing narrows a list of documents.
type Listing struct {
	Name     string `query:"name" doc:"Only the document with this name."`
	Prefix   string `query:"prefix" doc:"Only names that start with this."`
	After    string `query:"after" doc:"Only names that sort after this, to walk a long list."`
	Contains string `query:"contains" doc:"Only names that hold this text."`
	Domain   string `query:"domain"`
}

// List returns documents in order of name.
func (c *Corpus) List(ctx context.Context, only Listing, window paging.Window) (paging.List[Summary], error) {
	query, args := "SELECT id, name, domain, bytes, fingerprint FROM documents WHERE TRUE", []any{}
	for _, filter := range [][2]string{
		{"name = ?", only.Name}, {"name > ?", only.After}, {"instr(lower(name), lower(?))", only.Contains}, {"domain = ?", cleanDomain(only.Domain)},
	} {
		if filter[1] != "" {
			query, args = query+" AND "+filter[0], append(args, filter[1])
		}
	}
	if only.Prefix != "" { // no UTF-8 has the byte FF
		query, args = query+" AND name BETWEEN ? AND ?", append(args, only.Prefix, only.Prefix+"\xff")
	}
	return database.SelectPage[Summary](ctx, c.db, window, query+" ORDER BY name", args...)
}

// Get returns a document with its text.
func (c *Corpus) Get(ctx context.Context, id int64) (d Document, _ error) {
	err := c.db.Reader.GetContext(ctx, &d, "SELECT name, domain, text FROM documents JOIN document_texts USING (id) WHERE id = ?", id)
	return d, orNoDocument(err, id)
}

func orNoDocument(err error, id int64) error {
	return database.OrNotFound(err, "there is no document with id %d", id)
}

func cleanDomain(domain string) string { return text.Lower(text.Squeeze(domain)) }
