// Package migrations holds the numbered SQL files that build the database.
// A released file never changes; a change to the schema is a new file.
package migrations

import "embed"

// Files holds the migrations, for goose.
//
//go:embed *.sql
var Files embed.FS
