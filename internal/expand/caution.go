package expand

// A confident wrong answer is worse than none. The ranker learned from papers and
// manuals, which have few doses, kings or foreign sentences, so these rules stand over it.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"longform/internal/text"
)

// doubtful is the most that a use may score when a rule doubts it.
const doubtful = 0.85

var unitNames = strings.Fields(`gram meter metre liter litre second minute hour day week month year mole molar hertz volt watt amp ampere ohm byte bit joule pascal
	newton unit equivalent pound ounce foot feet inch inche mile yard gallon spoon calorie degree kelvin decibel dalton gray sievert pixel lumen lux`)

func namesUnit(s *sense) bool {
	return strings.Contains(s.Definition, " per ") || slices.ContainsFunc(s.terms, func(l *lexeme) bool {
		singular := strings.TrimSuffix(l.lower, "s")
		return slices.ContainsFunc(unitNames, func(unit string) bool { return strings.HasSuffix(singular, unit) })
	})
}

// takeCare lowers the confidence of the doubtful uses, and adds the warnings that a sense's variants carry.
func (r *reader) takeCare(g *group) {
	type change struct {
		*Meaning
		doubt bool
	}
	changed := map[change]*Meaning{}
	for _, u := range g.uses {
		if u.answer.Definition == nil {
			continue
		}
		c := change{u.answer, u.answer.Sure && r.doubts(g, u)}
		if changed[c] == nil {
			if changed[c] = u.answer; c.doubt {
				changed[c] = new(*u.answer)
				changed[c].Confidence, changed[c].Sure = doubtful, false
			}
			if changed[c].Warning == "" {
				changed[c].Warning = warningFor(*u.answer.Definition, g.senses)
			}
		}
		u.answer = changed[c]
	}
}

func (r *reader) doubts(g *group, u *use) bool {
	if u.answer.Source == FromExample || u.longForm.End > 0 {
		return false
	}
	chosen := slices.IndexFunc(g.senses, func(s *sense) bool { return s.ID == u.answer.ID })
	public := chosen >= 0 && !g.senses[chosen].ownDictionary && u.answer.Source != FromDefinition
	switch {
	case u.mayBeNumeral:
		return true
	case public && r.isForeign() && strings.HasPrefix(g.senses[chosen].Language, "en"):
		return true
	case !u.unit:
		return false
	case public && utf8.RuneCountInString(g.spelling) == 1: // 5m is metres, minutes or millions
		return true
	}
	// 5 MG is more likely a dose in capitals than whatever else MG is.
	return slices.ContainsFunc(g.senses, func(s *sense) bool { return s.isUnit && s.otherCase }) && (chosen < 0 || !g.senses[chosen].isUnit || g.senses[chosen].otherCase)
}

func (r *reader) isForeign() bool { return !r.english || r.page.isForeign() }

// warningFor finds the warning of a sense that was put in other words: "daily" for "every day", or "morphine".
func warningFor(definition string, senses []*sense) string {
	for _, s := range senses {
		if s.Warning == "" || s.otherCase {
			continue
		}
		_, advice, _ := strings.Cut(s.Warning, " write ")
		if known := text.Terms(s.Definition + " " + advice); !slices.ContainsFunc(text.Terms(definition), func(term string) bool { return !slices.Contains(known, term) }) {
			return s.Warning
		}
	}
	return ""
}
