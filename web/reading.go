package web

import (
	"slices"
	"strings"

	"longform/internal/check"
	"longform/internal/expand"
	"longform/internal/text"
)

// blockLines is the most lines in a block. A browser lays out only the blocks that are in view.
const blockLines = 40

// Reading is a text cut into pieces for the reader's page. The marks are elements, so no offset reaches the browser.
type Reading struct {
	Blocks   [][]Stretch
	Cards    []Card
	Glossary []GlossaryRow
	Findings []LinkedFinding
	// Counts is how many of the glossary's rows are of each kind.
	Counts map[string]int
}

// A Stretch is plain text, or with a card a marked use.
type Stretch struct {
	Text string
	*Card
	Use int
}

// A Card explains the uses that share one meaning.
type Card struct {
	Number int
	expand.Expansion
	Row int // of the glossary
}

// Kind is how a use is marked: defined, inferred or unsure.
func (c *Card) Kind() string {
	switch {
	case !c.Sure:
		return "unsure"
	case c.Source == expand.FromDefinition:
		return "defined"
	}
	return "inferred"
}

// A GlossaryRow is an abbreviation with one meaning, described by its surest use.
type GlossaryRow struct {
	*Card
	Uses, FirstUse int
}

// A LinkedFinding is a finding with the number of its use.
type LinkedFinding struct {
	check.Finding
	Use int
}

// NewReading lays a text out. Its expansions and findings are in order.
func NewReading(s string, expansions []expand.Expansion, findings []check.Finding) *Reading {
	type meaning struct {
		text string
		*expand.Meaning
	}
	r := &Reading{Blocks: [][]Stretch{nil}, Cards: make([]Card, 0, len(expansions)), Counts: map[string]int{}}
	cards, rows, done, lines := map[meaning]*Card{}, map[[2]string]int{}, 0, 0
	for use, e := range expansions {
		card := cards[meaning{e.Text, e.Meaning}]
		if card == nil {
			r.Cards = append(r.Cards, Card{Number: len(r.Cards), Expansion: e})
			card = &r.Cards[len(r.Cards)-1]
			cards[meaning{e.Text, e.Meaning}] = card
		}
		key := [2]string{e.Text, card.Long()}
		if _, seen := rows[key]; !seen {
			rows[key], r.Glossary = len(r.Glossary), append(r.Glossary, GlossaryRow{Card: card, FirstUse: use})
		}
		row := &r.Glossary[rows[key]]
		if card.Row, row.Uses = rows[key], row.Uses+1; card.Confidence > row.Confidence {
			row.Card = card
		}
		lines = r.addPlain(s[done:e.Bytes.Start], lines)
		r.add(Stretch{e.Text, card, use})
		for done = e.Bytes.End; len(findings) > 0 && findings[0].Start <= e.Start; findings = findings[1:] {
			r.Findings = append(r.Findings, LinkedFinding{findings[0], use})
		}
	}
	r.addPlain(s[done:], lines)
	for _, row := range r.Glossary {
		r.Counts[row.Kind()]++
	}
	slices.SortStableFunc(r.Glossary, func(a, b GlossaryRow) int { return strings.Compare(text.Fold(a.Text), text.Fold(b.Text)) })
	return r
}

func (r *Reading) add(s Stretch) { r.Blocks[len(r.Blocks)-1] = append(r.Blocks[len(r.Blocks)-1], s) }

// addPlain starts a block after each blank line, and returns how many lines the last block has.
func (r *Reading) addPlain(s string, lines int) int {
	start, end := 0, 0
	for line := range strings.Lines(s) {
		blank := end > 0 && strings.TrimSpace(line) == ""
		if end += len(line); !strings.HasSuffix(line, "\n") {
			break
		} else if lines++; blank || lines >= blockLines {
			r.add(Stretch{Text: s[start:end]})
			r.Blocks, start, lines = append(r.Blocks, nil), end, 0
		}
	}
	r.add(Stretch{Text: s[start:]})
	return lines
}
