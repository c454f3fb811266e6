package lookup

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"longform/dictionary"
	"longform/dictionary/match"
	"longform/internal/fault"
)

const (
	inAbbreviation = "abbreviation"
	inDefinition   = "definition"
)

// A way is how the hits of one pass are shown.
type way struct {
	label     string
	closeness float64
}

// A plan is the passes of a look-up, in the order in which their hits rank.
type plan struct {
	passes []match.Pass
	ways   []way
	// missed is set when auto has no exact or plural match.
	missed bool
}

func (p *plan) add(field match.Field, query string, tests ...match.Test) {
	for _, test := range tests {
		p.passes, p.ways = append(p.passes, match.Pass{Field: field, Test: test, Query: query}), append(p.ways, wayOf(test))
	}
}

func wayOf(test match.Test) way {
	switch test {
	case match.Joined:
		return way{"variant", 0.95} // COVID19: COVID-19
	case match.Prefix:
		return way{"prefix", 0.7} // bk: bkgd
	case match.WordPrefix:
		return way{"substring", 0.6} // copy: read-copy update
	case match.Substring:
		return way{"substring", 0.5} // kg: bkgd
	case match.Contraction:
		return way{"subsequence", 0.3} // bgd: bkgd
	case match.Subsequence:
		return way{"subsequence", 0.2} // kd: bkgd
	default:
		return way{"exact", 1}
	}
}

func (p *plan) isWhole(hit match.Hit) bool { return p.passes[hit.Pass].Test <= match.Joined }

func planFor(q Query, view *dictionary.View) (p plan, _ error) {
	if q.In != "" && q.In != inAbbreviation && q.In != inDefinition {
		return p, fault.New(fault.Invalid, "in must be abbreviation or definition")
	}
	nested := []match.Test{match.Spelled, match.Equal, match.Prefix, match.WordPrefix, match.Substring, match.Contraction, match.Subsequence}
	switch q.Match {
	case "", "auto":
		return blend(q, view), nil
	case "exact":
		nested = []match.Test{match.Spelled, match.Exact}
	case "prefix":
		nested = nested[:3]
	case "substring":
		nested = nested[:5]
	case "subsequence":
	default:
		return p, fault.New(fault.Invalid, "match must be auto, exact, prefix, substring or subsequence")
	}
	p.passes, p.ways = make([]match.Pass, 0, len(nested)), make([]way, 0, len(nested))
	p.add(fieldsOf(cmp.Or(q.In, inAbbreviation))[0], q.Text, nested...)
	return p, nil
}

// blend is auto: each test in turn, on abbreviations and then on definitions.
func blend(q Query, view *dictionary.View) (p plan) {
	fields := fieldsOf(q.In)
	for _, field := range fields {
		p.add(field, q.Text, match.Spelled, match.Exact)
	}
	for _, field := range fields {
		p.add(field, q.Text, match.Joined)
	}
	if fields[0] == match.Abbreviation {
		for _, singular := range singulars(q.Text) {
			p.add(match.Abbreviation, singular, match.Spelled, match.Exact)
			copy(p.ways[len(p.ways)-2:], []way{{"plural", 0.9}, {"plural", 0.9}})
		}
	}
	p.missed = true
	for range view.Search(p.passes...) {
		p.missed = false
		break
	}
	for _, test := range []match.Test{match.Prefix, match.WordPrefix, match.Substring, match.Contraction, match.Subsequence} {
		for _, field := range fields {
			// A few letters are scattered through most definitions. That is worth showing only
			// as a contraction, and only for want of better, unless definitions were asked for.
			if field == match.Abbreviation || len(fields) == 1 || test < match.Contraction || test == match.Contraction && p.missed {
				p.add(field, q.Text, test)
			}
		}
	}
	return p
}

// singulars returns what KPIs, KPI's or OSes could be the plural of.
func singulars(query string) (found []string) {
	for _, ending := range []string{"'s", "’s", "s", "es"} {
		stem, plural := strings.CutSuffix(query, ending)
		if ending == "es" && !slices.ContainsFunc([]string{"S", "X", "Z"}, func(last string) bool { return strings.HasSuffix(stem, last) }) {
			continue
		}
		if plural && utf8.RuneCountInString(stem) >= 2 {
			found = append(found, stem)
		}
	}
	return found
}

func fieldsOf(in string) []match.Field {
	switch in {
	case inAbbreviation:
		return []match.Field{match.Abbreviation}
	case inDefinition:
		return []match.Field{match.Definition}
	}
	return []match.Field{match.Abbreviation, match.Definition}
}

func fieldName(field match.Field) string {
	if field == match.Definition {
		return inDefinition
	}
	return inAbbreviation
}
