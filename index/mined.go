package index

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"

	"longform/dictionary/match"
	"longform/internal/database"
	"longform/internal/fault"
	"longform/internal/paging"
)

// MinedSense is a pair that documents define.
type MinedSense struct {
	ID           int64  `json:"id"`
	Abbreviation string `json:"abbreviation"`
	Definition   string `json:"definition" doc:"The commonest spelling."`
	Documents    int    `json:"documents" doc:"How many documents define it."`
}

// Evidence is a sentence that defines a mined sense.
type Evidence struct {
	DocumentID int64  `json:"document_id" db:"document_id"`
	Document   string `json:"document"`
	Sentence   string `json:"sentence"`
}

// Mined returns the senses that the documents define and nobody has rejected.
// An item's popularity is its number of documents, and its facet their domains.
func (c *Corpus) Mined() (match.Stack, error) {
	if err := c.loadMined(); err != nil {
		return nil, err
	}
	return *c.mined.Load(), nil
}

func (c *Corpus) readAllMined() error {
	items, err := selectMined(c.db.Reader, "TRUE")
	c.mined.Store(new(match.Stack{}.Apply(0, nil, items)))
	return err
}

// publishMined replaces some senses with what is left of them. The caller holds c.writing.
func (c *Corpus) publishMined(senses []int64, left []match.Item) {
	if len(senses) > 0 {
		c.mined.Store(new(c.mined.Load().Apply(0, senses, left)))
	}
}

// selectMined merges the uses of each sense under its commonest spelling, or else one in lower case.
func selectMined(db sqlx.Queryer, condition string, args ...any) (items []match.Item, _ error) {
	rows, err := db.Query(`SELECT * FROM mined_totals WHERE `+condition+` AND sense NOT IN (SELECT sense FROM rejected_senses)
		ORDER BY sense, abbreviation, definition`, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // rows.Err has any failure
	var row, spelling MinedSense
	var domains []string
	var domain string
	for most := 0; rows.Next(); {
		if err := rows.Scan(&row.ID, &row.Abbreviation, &row.Definition, &domain, &row.Documents); err != nil {
			return nil, err
		} else if row.ID != spelling.ID {
			items, domains, most = append(items, match.Item{ID: row.ID}), domains[:0], 0
		}
		item := &items[len(items)-1]
		if item.Popularity += float64(row.Documents); row.ID == spelling.ID && row.Abbreviation == spelling.Abbreviation && row.Definition == spelling.Definition {
			row.Documents += spelling.Documents // in another domain
		}
		if spelling = row; row.Documents > most || row.Documents == most && row.Definition > item.Definition {
			item.Abbreviation, item.Definition, most = row.Abbreviation, row.Definition, row.Documents
		}
		domains = slices.AppendSeq(domains, strings.FieldsFuncSeq(domain, func(r rune) bool { return r == ',' }))
		slices.Sort(domains)
		domains = slices.Compact(domains)
		item.Facet = strings.Join(domains, ";")
	}
	return items, rows.Err()
}

func (w *writing) writeMined(ctx context.Context, tx *sqlx.Tx) error {
	var rows [][]any
	for _, a := range w.add {
		for _, use := range a.mined {
			w.senses, rows = append(w.senses, use.sense), append(rows, []any{use.sense, a.id, use.abbreviation, use.definition, use.sentence})
		}
	}
	err := database.InsertRows(ctx, tx, "INSERT OR FAIL INTO mined VALUES ?", "(?, ?, ?, ?, ?)", len(rows), func(to []any, i int) []any { return append(to, rows[i]...) })
	if err == nil && len(w.senses) > 0 {
		w.mined, err = selectMined(tx, "sense IN (SELECT value FROM json_each(?))", database.IDList(w.senses))
	}
	return err
}

func toMinedSense(item match.Item) MinedSense {
	return MinedSense{item.ID, item.Abbreviation, item.Definition, int(item.Popularity)}
}

// MinedSenses lists the mined senses, those in the most documents first.
func (c *Corpus) MinedSenses(window paging.Window) (paging.List[MinedSense], error) {
	stack, err := c.Mined()
	var all []MinedSense
	for item := range stack.All() {
		all = append(all, toMinedSense(item))
	}
	return paging.Best(all, window, func(a, b MinedSense) int {
		return cmp.Or(b.Documents-a.Documents, cmp.Compare(a.Abbreviation, b.Abbreviation), cmp.Compare(a.ID, b.ID))
	}), err
}

// MinedSense returns one mined sense.
func (c *Corpus) MinedSense(id int64) (MinedSense, error) {
	stack, err := c.Mined()
	item, found := stack.Get(id)
	if err == nil && !found {
		err = fault.New(fault.NotFound, "there is no mined sense with id %d", id)
	}
	return toMinedSense(item), err
}

// Evidence returns up to limit sentences that define a mined sense, one from each document.
func (c *Corpus) Evidence(ctx context.Context, id int64, limit int) (evidence []Evidence, _ error) {
	err := c.db.Reader.SelectContext(ctx, &evidence, `SELECT document_id, name AS document, sentence FROM mined JOIN documents ON id = document_id
		WHERE sense = ? ORDER BY document_id LIMIT ?`, id, limit)
	return evidence, err
}

// Reject keeps a mined sense out for good, whatever documents define it later.
func (c *Corpus) Reject(ctx context.Context, author string, id int64) error {
	if _, err := c.MinedSense(id); err != nil {
		return err
	}
	defer c.version.Add(1)
	c.writing.Lock()
	defer c.writing.Unlock()
	err := c.db.Write(ctx, func(tx *sqlx.Tx) error {
		_, err := tx.Exec("INSERT OR IGNORE INTO rejected_senses VALUES (?, ?)", id, author)
		return err
	})
	if err == nil {
		c.publishMined([]int64{id}, nil)
	}
	return err
}
