package dictionary

// An entry has three shapes: Fields for people, a row of columns for SQLite,
// and a match.Item, whose optional fields are packed into two strings so that a
// million of them stay small and compare with ==.

import (
	"context"
	"encoding/json"
	"iter"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/jmoiron/sqlx"

	"longform/dictionary/format"
	"longform/dictionary/match"
	"longform/internal/text"
)

type (
	// Fields is what can be said about one sense of an abbreviation.
	Fields = format.Fields
	// Entry is a stored sense.
	Entry = format.Entry
)

const (
	optionalColumns = "popularity, domains, language, notes, source, warning, extra"
	itemColumns     = "id, abbreviation, definition, " + optionalColumns

	facetSeparator  = "\x1f"
	detailSeparator = "\x00"
)

// optional is the text columns after popularity, in order.
type optional struct{ domains, language, notes, source, warning, extra string }

func (o *optional) packInto(item *match.Item) {
	if o.domains != "" || o.language != "" {
		item.Facet = o.domains + facetSeparator + o.language
	}
	// Microsoft Search marks so an acronym that must not be shown. It is kept for the way back.
	if strings.Contains(o.extra, `"State":"Excluded"`) {
		item.Facet = match.Unlisted + item.Facet
	}
	if o.notes != "" || o.source != "" || o.warning != "" || o.extra != "" {
		item.Details = o.notes + detailSeparator + o.source + detailSeparator + o.warning + detailSeparator + o.extra
	}
}

func unpack(item *match.Item) (o optional) {
	o.domains, o.language, _ = strings.Cut(strings.TrimPrefix(item.Facet, match.Unlisted), facetSeparator)
	o.notes, o.source, _ = strings.Cut(item.Details, detailSeparator)
	o.source, o.warning, _ = strings.Cut(o.source, detailSeparator)
	o.warning, o.extra, _ = strings.Cut(o.warning, detailSeparator)
	return o
}

// toItem packs clean fields.
func toItem(id int64, f Fields) match.Item {
	item := match.Item{ID: id, Abbreviation: f.Abbreviation, Definition: f.Definition, Popularity: f.Popularity}
	o := optional{strings.Join(f.Domains, ";"), f.Language, f.Notes, f.Source, f.Warning, ""}
	if len(f.Extra) > 0 {
		extra, _ := json.Marshal(f.Extra) // a map of strings always encodes
		o.extra = string(extra)
	}
	o.packInto(&item)
	return item
}

func toFields(item match.Item) Fields {
	o := unpack(&item)
	f := Fields{
		Abbreviation: item.Abbreviation, Definition: item.Definition, Popularity: item.Popularity,
		Language: o.language, Notes: o.notes, Source: o.source, Warning: o.warning,
	}
	if o.domains != "" {
		f.Domains = strings.Split(o.domains, ";")
	}
	if o.extra != "" {
		var extra map[string]string
		_ = json.Unmarshal([]byte(o.extra), &extra) // toItem wrote it
		f.Extra = extra
	}
	return f
}

func toEntry(item match.Item, dictionary string) Entry {
	return Entry{ID: item.ID, Fields: toFields(item), Dictionary: dictionary}
}

// identity is equal for entries that one dictionary cannot both hold: the same
// abbreviation, and definitions that differ at most in case.
func identity(item *match.Item) int64 {
	return int64(xxhash.Sum64String(item.Abbreviation) ^ xxhash.Sum64String(text.Fold(item.Definition))*0x9e3779b97f4a7c15)
}

// findSame returns the entry in stack that has item's identity.
func findSame(stack match.Stack, item *match.Item) (match.Item, bool) {
	if len(stack) > 0 {
		scope := match.Scope{Sources: []match.Source{{Stack: stack}}}
		for _, hit := range scope.WithSense(match.HashSense(match.SenseKey(item.Abbreviation, item.Definition))) {
			if twin := hit.Item(); identity(&twin) == identity(item) {
				return twin, true
			}
		}
	}
	return match.Item{}, false
}

// queryItems runs a query that selects itemColumns, and then a column for each of also.
func queryItems(ctx context.Context, db sqlx.QueryerContext, also []any, query string, args ...any) iter.Seq2[match.Item, error] {
	return func(yield func(match.Item, error) bool) {
		// The driver starts a goroutine for each row of a query that can be cancelled.
		rows, err := db.QueryContext(context.WithoutCancel(ctx), query, args...)
		if err != nil {
			yield(match.Item{}, err)
			return
		}
		defer func() { _ = rows.Close() }() // rows.Err has any failure
		var item match.Item
		var o optional
		columns := append([]any{&item.ID, &item.Abbreviation, &item.Definition, &item.Popularity,
			&o.domains, &o.language, &o.notes, &o.source, &o.warning, &o.extra}, also...)
		for rows.Next() {
			item = match.Item{}
			if err = ctx.Err(); err == nil {
				err = rows.Scan(columns...)
			}
			o.packInto(&item)
			if !yield(item, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(match.Item{}, err)
		}
	}
}

func selectItems(ctx context.Context, db sqlx.QueryerContext, query string, args ...any) (items []match.Item, _ error) {
	for item, err := range queryItems(ctx, db, nil, query, args...) {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}
