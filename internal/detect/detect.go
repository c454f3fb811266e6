// Package detect finds the abbreviations in a text, and the long forms that define them.
//
// One cheap pass proposes short forms (scan.go, chunks.go, brackets.go). Where punctuation
// beside one could frame a definition (frames.go, quick.go), the words there are aligned
// with its letters (align.go), and a linear model chooses a long form or none
// (longs.go). A second model then decides which proposals are abbreviations
// (mentions.go).
//
// A tagger that labels every token is the obvious alternative. It spends nearly
// all its time on words that are far from any abbreviation, and cannot see that
// a phrase's initials spell the word in the bracket.
package detect

import (
	"cmp"
	"slices"
	"sync"

	"longform/internal/text"
)

// Found is what a text holds, in its order, with offsets in bytes.
type Found struct {
	Mentions []text.Span
	Pairs    []Pair
	// Spelled is the phrases whose initials spell an abbreviation nearby, with nothing to say that they define it.
	Spelled []text.Span
}

// Pair is a definition.
type Pair struct {
	Short, Long text.Span
	Confidence  float64
}

// A search is the working state for one text.
type search struct {
	*Model
	text     string
	language language
	shorts   []short
	defined  map[string]bool

	window   window
	longs    []long
	features features
	atoms    []text.Span
}

var searches = sync.Pool{New: func() any { return &search{defined: map[string]bool{}} }}

func (m *Model) start(s string) *search {
	x := searches.Get().(*search)
	x.Model, x.text, x.language, x.shorts = m, s, guessLanguage(s), x.shorts[:0]
	return x
}

func (x *search) release() {
	clear(x.defined)
	x.Model, x.text = nil, ""
	if cap(x.shorts) < 1<<16 { // or one huge text would hold its memory
		searches.Put(x)
	}
}

// Find returns the abbreviations and definitions in s, with any pairs that its markup declared.
func (m *Model) Find(s string, declared ...[2]string) Found {
	x := m.start(s)
	defer x.release()
	x.propose()
	found := x.decide(0, len(x.shorts))
	found.Spelled = x.findSpelled(found)
	found.declare(s, declared)
	return found
}

// Pairs returns only the definitions, which spares judging every mention.
func (m *Model) Pairs(s string) []Pair {
	x := m.start(s)
	defer x.release()
	x.scan(m.lexicon)
	x.define()
	var pairs []Pair
	for start, end := range x.clusters() {
		if slices.ContainsFunc(x.shorts[start:end], func(c short) bool { return c.isDefined() }) {
			pairs = append(pairs, x.decide(start, end).Pairs...)
		}
	}
	return withoutRivals(pairs)
}

// propose lists the short forms, each with its best long form.
func (x *search) propose() {
	x.scan(x.lexicon)
	x.define()
	x.proposeDefinedElsewhere()
}

func (x *search) define() {
	for i := range x.shorts {
		c := &x.shorts[i]
		if x.proposeLongs(c) {
			if c.long, c.confidence = x.chooseLong(); c.isDefined() {
				x.defined[x.at(c.Span)] = true
			}
		}
	}
}

func (x *search) at(span text.Span) string { return x.text[span.Start:span.End] }

// clusters yields the runs of proposals that overlap.
func (x *search) clusters() func(func(start, end int) bool) {
	return func(yield func(start, end int) bool) {
		for start := 0; start < len(x.shorts); {
			end, reach := start+1, x.shorts[start].End
			for ; end < len(x.shorts) && x.shorts[end].Start < reach; end++ {
				reach = max(reach, x.shorts[end].End)
			}
			if !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// decide judges some whole clusters of proposals. Of those that overlap, the likeliest wins.
func (x *search) decide(from, to int) (found Found) {
	var accepted []*short
	settle := func() {
		if len(accepted) > 1 {
			slices.SortStableFunc(accepted, func(a, b *short) int { return cmp.Compare(b.score, a.score) })
			kept := accepted[:1]
			for _, c := range accepted[1:] {
				if !slices.ContainsFunc(kept, func(k *short) bool { return overlap(k.Span, c.Span) }) {
					kept = append(kept, c)
				}
			}
			accepted = kept
			slices.SortFunc(accepted, func(a, b *short) int { return a.Start - b.Start })
		}
		for _, c := range accepted {
			if found.Mentions = append(found.Mentions, c.Span); c.isDefined() {
				found.Pairs = append(found.Pairs, Pair{c.Span, c.long, float64(c.confidence)})
			}
		}
		accepted = accepted[:0]
	}
	reach := 0
	found.Mentions = make([]text.Span, 0, (to-from)/2)
	for i := from; i < to; i++ {
		c := &x.shorts[i]
		if c.score = x.mentionFeatures(c) + x.score(x.features); c.score <= 0 {
			continue
		}
		if c.Start >= reach {
			settle()
		}
		accepted, reach = append(accepted, c), max(reach, c.End)
	}
	settle()
	found.Pairs = withoutRivals(found.Pairs)
	return found
}

// withoutRivals keeps the surer of two neighbours that claim the same words, as in "A, alpha; B, beta".
func withoutRivals(pairs []Pair) []Pair {
	kept := pairs[:0]
	for _, p := range pairs {
		switch last := len(kept) - 1; {
		case last < 0 || !areRivals(kept[last], p):
			kept = append(kept, p)
		case p.Confidence > kept[last].Confidence:
			kept[last] = p
		}
	}
	return kept
}

// areRivals is false for a definition inside another's long form.
func areRivals(a, b Pair) bool {
	return overlap(a.Long, b.Long) && !overlap(a.Short, b.Long) && !overlap(b.Short, a.Long) ||
		overlap(a.Short, b.Long) && overlap(b.Short, a.Long)
}

func overlap(a, b text.Span) bool { return a.Start < b.End && b.Start < a.End }
