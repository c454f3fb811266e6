package expand

import (
	"fmt"
	"slices"
	"strings"

	"longform/internal/contraction"
	"longform/internal/detect"
	"longform/internal/text"
)

// A definition is a pair that the text gives.
type definition struct {
	detect.Pair
	short, long string // as written
	singular    string // the long form's
	line        int
	// paragraph is where its paragraph starts.
	paragraph int
}

// singularOf is the spelling that KPI, KPIs and KPI's share.
func singularOf(spelling string) string {
	singular, _ := contraction.Singular(spelling, "")
	return singular
}

func (r *reader) readDefinitions(pairs []detect.Pair) {
	r.definitions = map[string][]definition{}
	done, line, paragraph := 0, 1, 0
	for _, p := range pairs {
		passed := r.Text[done:p.Short.Start]
		if i := max(strings.LastIndex(passed, "\n\n"), strings.LastIndex(passed, "\n\r\n")); i >= 0 {
			paragraph = done + i
		}
		done, line = p.Short.Start, line+strings.Count(passed, "\n")
		d := definition{Pair: p, line: line, paragraph: paragraph}
		if d.short, d.long = p.Spelling(r.Text); detect.IsProse(d.short + d.long) {
			key, singular := contraction.Singular(d.short, d.long)
			d.singular = singular
			r.definitions[key] = append(r.definitions[key], d)
		}
	}
}

func (r *reader) isDefined(spelling string) bool {
	return len(r.definitions) > 0 && r.definitions[singularOf(spelling)] != nil
}

func (r *reader) definesAt(span text.Span) bool {
	if len(r.definitions) == 0 {
		return false
	}
	_, found := slices.BinarySearchFunc(r.definitions[singularOf(r.Text[span.Start:span.End])], span.Start, func(d definition, start int) int { return d.Short.Start - start })
	return found
}

// nearest returns the last definition before a use, unless the use's own paragraph has one only further on.
func nearest(definitions []definition, u *use) *definition {
	next, here := slices.BinarySearchFunc(definitions, u.Start, func(d definition, start int) int { return d.Short.Start - start })
	if here || next == 0 || next < len(definitions) && definitions[next].paragraph <= u.Start && definitions[next-1].paragraph < definitions[next].paragraph {
		return &definitions[next]
	}
	return &definitions[next-1]
}

// answerDefined answers for a group that the text defines.
func (r *reader) answerDefined(g *group, definitions []definition) {
	answers := map[*definition]*Meaning{}
	for _, u := range g.uses {
		d := nearest(definitions, u)
		if answers[d] == nil {
			answers[d] = r.answerFrom(g, d, definitions)
		}
		if u.answer = answers[d]; d.Short == u.Span {
			u.longForm = d.Long
		}
	}
}

func (r *reader) answerFrom(g *group, d *definition, all []definition) *Meaning {
	candidates := r.likeliest(r.appendListed(r.choices[:0], g, g.uses[0]))
	propose := func(d *definition) candidate {
		c := candidate{definition: d.long, key: senseKey(d.singular), source: FromDefinition}
		if g.spelling != d.short {
			if c.definition = d.singular; singularOf(g.spelling) != g.spelling {
				c.definition = contraction.Plural(d.singular)
			}
		}
		return c
	}
	own := propose(d)
	for i := range all[:min(len(all), maxAlternatives+1)] {
		if other := propose(&all[i]); other.key != own.key {
			candidates = append(candidates, other)
		}
	}
	// The detector's doubt is mostly about where a long form starts, which a dictionary that agrees settles.
	confidence := (1 + d.Confidence) / 2
	if i := slices.IndexFunc(candidates, func(c candidate) bool { return c.key == own.key && c.sense != nil }); i >= 0 {
		if own.sense, confidence = candidates[i].sense, max(confidence, 0.99); r.closed {
			own.definition = candidates[i].definition
		}
	}
	own.reason = fmt.Sprintf("The text defines it on line %d.", d.line)
	return r.settle(own, confidence, candidates)
}
