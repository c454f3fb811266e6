package expand

import (
	"slices"

	"longform/dictionary"
)

// applyExamples lets an editor's word on a sentence stand, and carries it to the uses that nothing else settles.
func (r *reader) applyExamples(g *group) {
	if !r.hasExamples || len(g.senses) == 0 {
		return
	}
	candidates := r.appendListed(nil, g, g.uses[0])
	r.loadProfiles(candidates)
	candidates = r.likeliest(candidates)
	if !slices.ContainsFunc(candidates, func(c candidate) bool { return c.profile.examples > 0 }) {
		return
	}
	confirmed := map[*use]bool{}
	var carried *Meaning
	agree := true
	for _, u := range g.uses {
		sentence := dictionary.UseAt(r.Text, u.Span)
		for _, c := range candidates {
			if author, found := c.profile.confirmed[sentence]; found {
				c.source, c.reason = FromExample, "Confirmed for this sentence by "+author+"."
				u.answer, confirmed[u] = r.settle(c, 0.99, slices.Clone(candidates)), true
				c.reason = "Confirmed for another sentence of this text by " + author + "."
				agree = agree && (carried == nil || carried.ID == c.sense.ID)
				carried = r.settle(c, 0.95, slices.Clone(candidates))
			}
		}
	}
	for _, u := range g.uses {
		if carried != nil && agree && !confirmed[u] && u.answer.Source != FromDefinition {
			u.answer = carried
		}
	}
}
