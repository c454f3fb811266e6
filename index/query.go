package index

import (
	"cmp"
	"slices"
	"strings"

	"longform/internal/text"
)

// A query finds the documents that hold all of its phrases.
type query struct {
	phrases []phrase
	domain  string
	any     bool // one phrase is enough
}

// A phrase is keys in a row, with the keys that may stand at each place. Only the last has a choice.
type phrase [][]string

// rows returns the phrase with each of its endings.
func (p phrase) rows() (rows []inARow) {
	var row inARow
	for _, keys := range p[:len(p)-1] {
		row = append(row, keys[0])
	}
	for _, last := range p[len(p)-1] {
		rows = append(rows, append(slices.Clip(row), last))
	}
	return rows
}

// parseQuery reads words and "quoted phrases". No other character is special.
func parseQuery(typed string) (q query) {
	typed = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`).Replace(typed)
	for i, part := range strings.Split(typed, `"`) {
		pieces := []string{part}
		if quoted := i%2 == 1; !quoted {
			pieces = strings.Fields(part)
		}
		for _, piece := range pieces {
			if p := phraseOf(piece); len(p) > 0 {
				q.phrases = append(q.phrases, p)
			}
		}
	}
	return q
}

// phraseOf takes a lone IT to mean the capitals. In a longer phrase, case never matters.
func phraseOf(s string) (p phrase) {
	var last key
	for last = range keys(s) {
		p = append(p, []string{last.folded})
	}
	if len(p) == 1 {
		p[0][0] = cmp.Or(last.capitals, last.folded)
	}
	return p
}

// usesOf finds a definition as running text has it, in the singular or the plural.
func (c *Corpus) usesOf(definition string) query {
	p := phraseOf(definition)
	if len(p) == 0 {
		return query{}
	}
	last := &p[len(p)-1]
	if plural := (*last)[0] + "s"; c.mayHave(plural) { // a second phrase doubles the cost
		*last = append(*last, plural)
	}
	return query{phrases: []phrase{p}}
}

func (c *Corpus) mayHave(key string) bool {
	v, err := c.vocabulary()
	if err != nil || !text.IsASCII(key) || !text.IsTerm(key) { // the vocabulary cannot say
		return true
	}
	v.RLock()
	defer v.RUnlock()
	return v.Terms[v.ids[key]].Documents > 0
}
