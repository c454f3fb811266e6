package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Columns are chosen by the user's word, then by their headings, then by their
// content. Headings alone are not enough: Term holds the abbreviations in one
// file and what they stand for in the next.

// column is what is known about one column of a table.
type column struct {
	label string // its heading, or its number when it has none
	key   string // its key in Extra
	ranks ranks
	field field
}

// columns maps the cells of a table's rows to fields.
type columns struct {
	list   []column
	chosen [fieldCount]int // each field's column, or unchosen
}

const unchosen = -1

func newColumns() *columns {
	c := &columns{}
	for f := range c.chosen {
		c.chosen[f] = unchosen
	}
	return c
}

// add appends a column, which stays an extra one until a field chooses it.
func (c *columns) add(heading string) {
	number := strconv.Itoa(len(c.list) + 1)
	label := strings.TrimSpace(heading)
	key, prefixed := strings.CutPrefix(heading, extraPrefix)
	switch {
	case label == "":
		label, key = number, "column "+number
	case !prefixed:
		key = label
	}
	c.list = append(c.list, column{label: label, key: key, ranks: rankHeading(label), field: extra})
}

func (c *columns) choose(f field, i int) {
	c.chosen[f], c.list[i].field = i, f
}

// find returns the column with this heading or number, or unchosen.
func (c *columns) find(name string) int {
	if i := slices.IndexFunc(c.list, func(col column) bool { return strings.EqualFold(col.label, name) }); i >= 0 {
		return i
	}
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(c.list) {
		return n - 1
	}
	return unchosen
}

// named lists the free columns whose headings suit f, best first, or only the
// column that f already has.
func (c *columns) named(f field) []int {
	if c.chosen[f] != unchosen {
		return []int{c.chosen[f]}
	}
	var found []int
	for i, col := range c.list {
		if col.field == extra && col.ranks[f] > 0 {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(c.list[a].ranks[f], c.list[b].ranks[f]) })
	return found
}

// mostCandidates bounds the columns whose content is compared pair by pair.
const mostCandidates = 12

// choosePair picks the abbreviation and definition columns, and reports
// whether headings or the user named both.
func (c *columns) choosePair(sample []record) bool {
	shorts, longs := c.named(abbreviation), c.named(definition)
	short, long := c.pairByHeading(shorts, longs, sample)
	byHeading := short != unchosen
	if !byHeading {
		short, long = pairByContent(c.candidates(abbreviation, ranks.namesShort), c.candidates(definition, ranks.namesLong), sample)
	}
	if short != unchosen {
		c.choose(abbreviation, short)
		c.choose(definition, long)
	}
	return byHeading
}

// pairByHeading takes the best headings, unless the letters fit another named
// pair far better: beside Acronym and Term, Definition often holds prose.
func (c *columns) pairByHeading(shorts, longs []int, sample []record) (short, long int) {
	const clearLead = 0.4
	short, long = unchosen, unchosen
	toBeat := -1.0
	for _, s := range shorts[:min(len(shorts), mostCandidates)] {
		for _, l := range longs[:min(len(longs), mostCandidates)] {
			if s == l || short != unchosen && c.list[l].ranks.namesProse() && l != long {
				continue
			}
			if share := fittingShare(sample, s, l); share > toBeat {
				short, long, toBeat = s, l, share+clearLead
			}
		}
	}
	return short, long
}

// candidates lists the columns among which content decides for f.
func (c *columns) candidates(f field, certain func(ranks) bool) []int {
	if named := c.named(f); c.chosen[f] != unchosen || len(named) > 0 && certain(c.list[named[0]].ranks) {
		return named[:1]
	}
	var free []int
	for i, col := range c.list {
		if col.field == extra && len(free) < mostCandidates && (col.ranks == ranks{} || col.ranks.namesPair() || len(c.list) == 2) {
			free = append(free, i)
		}
	}
	return free
}

// pairByContent keeps to the earlier columns unless later ones are a tenth better.
func pairByContent(shorts, longs []int, sample []record) (short, long int) {
	short, long = unchosen, unchosen
	best := -1
	for _, s := range shorts {
		for _, l := range longs {
			if score := pairScore(sample, s, l); s != l && score > best+best/10 {
				short, long, best = s, l, score
			}
		}
	}
	return short, long
}

func pairScore(sample []record, shortColumn, longColumn int) int {
	const (
		forFilled  = 1 // a full column beats a sparse one
		forShorter = 1 // decides "Sodium, Na"
		forFit     = 2 // an abbreviation beats a row number
		reversal   = 2 // "NULL, no" alone does not put the long form first
	)
	score := 0
	for _, rec := range sample {
		short, long := rec.trimmed(shortColumn), rec.trimmed(longColumn)
		if short == "" || !hasLetter(long) || isURL(long) {
			continue
		}
		score += forFilled
		if len(short) < len(long) && hasLetter(short) {
			score += forShorter
		}
		if fits(short, long) {
			score += forFit
		}
	}
	if shortColumn > longColumn {
		return max(0, score-reversal)
	}
	return score
}

func fittingShare(sample []record, short, long int) float64 {
	return share(sample, func(rec record) bool { return fits(rec.trimmed(short), rec.trimmed(long)) })
}

// share returns the fraction of items that pass a test.
func share[T any](items []T, passes func(T) bool) float64 {
	count := 0
	for _, item := range items {
		if passes(item) {
			count++
		}
	}
	return float64(count) / float64(max(1, len(items)))
}

// chooseOthers gives each remaining field the best column named for it.
func (c *columns) chooseOthers() {
	for f := domains; f < fieldCount; f++ {
		if named := c.named(f); len(named) > 0 {
			c.choose(f, named[0])
		}
	}
}

func (c *columns) labels() []string {
	labels := make([]string, len(c.list))
	for i, col := range c.list {
		labels[i] = col.label
	}
	return labels
}
