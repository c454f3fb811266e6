package detect

import (
	"slices"
	"strings"

	"longform/internal/text"
)

// Each declared pair costs a search of the text, so their number and the bytes searched are bounded.
const (
	maxDeclared = 2000
	maxSearched = 1 << 30
)

// Declared finds pairs that are known already, such as an HTML abbr's title,
// where the text has them as "short (long)" or "short<TAB>long".
func Declared(s string, pairs [][2]string) (found []Pair) {
	for _, pair := range pairs[:min(len(pairs), maxDeclared, maxSearched/max(len(s), 1))] {
		for _, between := range []string{" (", "\t"} {
			if at := strings.Index(s, pair[0]+between+pair[1]); at >= 0 && pair[0] != "" && pair[1] != "" {
				long := at + len(pair[0]) + len(between)
				found = append(found, Pair{text.Span{Start: at, End: at + len(pair[0])}, text.Span{Start: long, End: long + len(pair[1])}, 1})
				break
			}
		}
	}
	return found
}

// declare puts declared pairs in place of what was guessed at the same spot.
func (f *Found) declare(s string, pairs [][2]string) {
	declared := Declared(s, pairs)
	if len(declared) == 0 {
		return
	}
	isTaken := func(span text.Span) bool {
		return slices.ContainsFunc(declared, func(d Pair) bool { return overlap(d.Short, span) })
	}
	f.Mentions = slices.DeleteFunc(f.Mentions, isTaken)
	f.Pairs = append(slices.DeleteFunc(f.Pairs, func(p Pair) bool { return isTaken(p.Short) }), declared...)
	for _, d := range declared {
		f.Mentions = append(f.Mentions, d.Short)
	}
	slices.SortFunc(f.Mentions, func(a, b text.Span) int { return a.Start - b.Start })
	slices.SortFunc(f.Pairs, func(a, b Pair) int { return a.Short.Start - b.Short.Start })
	f.Mentions, f.Pairs = slices.Compact(f.Mentions), slices.Compact(f.Pairs)
}
