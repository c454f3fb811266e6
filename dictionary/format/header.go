package format

import (
	"slices"
	"strings"
)

const noHeader = -1

// headerOdds says how to take a first row that does not name both main columns.
type headerOdds int

const (
	headerPossible headerOdds = iota // as in CSV
	headerRare                       // as in plain lines
	headerUsual                      // as above the rule of a Markdown table
)

// findHeader returns the position in a sample of its row of headings.
func findHeader(sample []record, options Options, odds headerOdds) int {
	if options.Header == "no" {
		return noHeader
	}
	// Export details or group names may fill a few rows above the headings.
	const mostRowsAbove = 5
	first, above := noHeader, 0
	for i, rec := range sample {
		if rec.filled() < 2 {
			continue
		}
		if namesBoth(rec.cells) && (above == 0 || !pairsUp(rec)) || namesOverride(rec, options) {
			return i
		}
		if rec.isRemark() {
			continue
		}
		if first == noHeader {
			first = i
		}
		if above++; above > mostRowsAbove || pairsUp(rec) {
			break
		}
	}
	if first != noHeader && (options.Header == "yes" || resemblesHeader(sample[first], sample[first+1:], odds)) {
		return first
	}
	return noHeader
}

func namesOverride(rec record, options Options) bool {
	for _, name := range options.Columns {
		if hasLetter(name) && slices.ContainsFunc(rec.cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) }) {
			return true
		}
	}
	return false
}

// pairsUp reports whether a row starts as an entry does, like "def, definition".
func pairsUp(rec record) bool {
	return fits(rec.trimmed(0), rec.trimmed(1)) || fits(rec.trimmed(1), rec.trimmed(0))
}

// resemblesHeader judges a first row that does not name both main columns: it
// may name one, or stand as text above a column of numbers.
func resemblesHeader(first record, rest []record, odds headerOdds) bool {
	if pairsUp(first) || odds == headerRare {
		return false
	}
	if odds == headerUsual {
		return true
	}
	const nearlyAll = 0.9
	for i, cell := range first.cells {
		if slices.ContainsFunc(rest, func(rec record) bool {
			return rec.trimmed(i) == first.trimmed(i) && !slices.Equal(rec.cells, first.cells)
		}) {
			continue // a value such as "acronym" in a column of kinds
		}
		// "SF, Bay Area" and "K, key" are entries.
		if rankHeading(cell).namesPair() && len(strings.TrimSpace(cell)) > len("key") && len(first.trimmed(0)) != 1 {
			return true
		}
		numeric := share(rest, func(rec record) bool {
			_, ok := parseNumber(rec.trimmed(i), false)
			return ok
		})
		if hasLetter(cell) && numeric >= nearlyAll && !isAcronym(first.trimmed(0)) {
			return true
		}
	}
	return false
}
