package database

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"longform/internal/fault"
	"longform/internal/paging"
)

// SelectPage returns a window of a query's rows, and how many there are.
func SelectPage[T any](ctx context.Context, db *DB, window paging.Window, query string, args ...any) (paging.List[T], error) {
	page := paging.List[T]{Results: []T{}}
	err := db.Reader.GetContext(ctx, &page.Total, "SELECT count(*) FROM ("+query+" LIMIT ?)", append(slices.Clip(args), paging.Max)...)
	if err == nil {
		err = db.Reader.SelectContext(ctx, &page.Results, query+" LIMIT ? OFFSET ?", append(slices.Clip(args), window.Limit, window.Offset)...)
	}
	return page, err
}

// OrNotFound turns the error for a missing row into a fault with this message.
func OrNotFound(err error, format string, args ...any) error {
	if errors.Is(err, sql.ErrNoRows) {
		return fault.New(fault.NotFound, format, args...)
	}
	return err
}
