// Package starter holds the dictionaries that come with Longform, one
// tab-separated file a subject. The entries are model-written.
package starter

import "embed"

// Files holds the dictionaries. A file's name is the domain of its entries.
//
//go:embed *.tsv
var Files embed.FS
