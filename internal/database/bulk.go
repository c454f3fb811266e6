package database

import (
	"context"
	"strconv"
	"strings"

	"github.com/jmoiron/sqlx"
)

// rowsPerStatement spreads the cost of a call into SQLite, well below its limit of 32,766 variables.
const rowsPerStatement = 250

// InsertRows runs statement for n rows, many at a time. In statement, "VALUES ?"
// stands for the rows, and row is the placeholder for one, such as "(?, ?)".
// The values function appends the values of row i.
func InsertRows(ctx context.Context, tx *sqlx.Tx, statement, row string, n int, values func(to []any, i int) []any) error {
	var prepared *sqlx.Stmt // closed with the transaction
	var args []any
	for start := 0; start < n; start += rowsPerStatement {
		err := ctx.Err()
		count := min(rowsPerStatement, n-start)
		if err == nil && (prepared == nil || count < rowsPerStatement) {
			prepared, err = tx.Preparex(strings.Replace(statement, "VALUES ?", "VALUES "+row+strings.Repeat(","+row, count-1), 1))
		}
		if err != nil {
			return err
		}
		args = args[:0]
		for i := start; i < start+count; i++ {
			args = values(args, i)
		}
		if _, err := prepared.Exec(args...); err != nil {
			return err
		}
	}
	return nil
}

// IDList writes ids as a JSON array, for "IN (SELECT value FROM json_each(?))".
func IDList(ids []int64) string {
	list := []byte{'['}
	for i, id := range ids {
		if i > 0 {
			list = append(list, ',')
		}
		list = strconv.AppendInt(list, id, 10)
	}
	return string(append(list, ']'))
}

// LastID returns the highest id that an AUTOINCREMENT table has ever given.
func LastID(tx *sqlx.Tx, table string) (id int64, err error) {
	err = tx.Get(&id, "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?", table)
	return id, err
}
