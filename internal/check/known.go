package check

import (
	_ "embed"
	"strings"
	"sync"
)

// wellKnownList has a comment line, and then abbreviations between spaces.
//
//go:embed well-known.txt
var wellKnownList string

var wellKnown = sync.OnceValue(func() map[string]bool {
	_, list, _ := strings.Cut(wellKnownList, "\n")
	known := map[string]bool{}
	for spelling := range strings.FieldsSeq(list) {
		known[spelling] = true
	}
	return known
})

func isWellKnown(spelling string) bool { return wellKnown()[strings.ReplaceAll(spelling, ".", "")] }
