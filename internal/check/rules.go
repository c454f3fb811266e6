package check

import (
	"fmt"
	"slices"
	"strings"

	"longform/dictionary/match"
	"longform/internal/expand"
	"longform/internal/text"
)

// isLikely reports whether a meaning is worth suggesting. The text's own words are the better guess at equal odds.
func isLikely(u use) bool {
	return u.Confidence >= 0.8 || u.Source == expand.FromText && u.Confidence >= 0.6
}

func (c *checker) report(u use, long, format string, args ...any) {
	c.findings = append(c.findings, Finding{
		Line: u.line, Column: u.column, Start: u.Start, End: u.End, Rule: c.rule, Abbreviation: u.Text, Message: fmt.Sprintf(format, args...), LongForm: long,
	})
}

func (c *checker) passes(a *abbreviation) bool {
	fails := func(spelling string) bool {
		return !c.allowed[spelling] && !isWellKnown(strings.TrimLeft(spelling, "0123456789-"))
	} // 16-CPU
	return !fails(a.spelling) || !slices.ContainsFunc(strings.Split(a.spelling, "/"), fails) // TCP/IP
}

func (c *checker) undefined(a *abbreviation) {
	first := slices.IndexFunc(a.uses, c.isInProse)
	if first < 0 || a.uses[first].Source == expand.FromDefinition || c.passes(a) || !c.isAbbreviation(a) || slices.ContainsFunc(a.uses, c.isExplained) {
		return
	}
	switch u, listed := a.uses[first], c.listedFor(a); {
	case len(listed) == 1:
		c.report(u, listed[0], "%s is not defined. Write “%s (%s)” here.", a.spelling, listed[0], a.spelling)
	case u.Sure:
		c.report(u, u.Long(), "%s is not defined. Write “%s (%s)” here.", a.spelling, u.Long(), u.Text)
	case isLikely(u) && (u.Source != expand.FromDictionary || a.spelling == strings.ToUpper(a.spelling)): // NfL is not the NFL
		c.report(u, u.Long(), "%s is not defined. Spell it out here, perhaps as “%s (%s)”.", a.spelling, u.Long(), u.Text)
	default:
		c.report(u, "", "%s is not defined. Spell it out here, with the abbreviation in brackets.", a.spelling)
	}
}

func (c *checker) usedBeforeDefinition(a *abbreviation) {
	if len(a.definitions) == 0 || c.passes(a) || !c.isFirm(a.definitions[0]) || slices.ContainsFunc(a.definitions, c.isInGlossary) {
		return
	}
	d := a.definitions[0]
	if first := slices.IndexFunc(a.uses, c.isInProse); first >= 0 && a.uses[first].Bytes.End <= min(d.Bytes.Start, d.LongForm.Start) {
		c.report(a.uses[first], d.Long(), "%s is used before line %d defines it. Move “%s (%s)” here.", a.spelling, d.line, d.Long(), d.Text)
	}
}

func (c *checker) firmDefinitions(a *abbreviation) []use {
	return slices.DeleteFunc(slices.Clone(a.definitions), func(d use) bool { return !c.isFirm(d) })
}

func (c *checker) conflictingDefinitions(a *abbreviation) {
	definitions := c.firmDefinitions(a)
	for i, d := range definitions {
		if first := definitions[0]; i > 0 && !areAlike(d.Long(), first.Long()) && !areAlike(d.Long(), *definitions[i-1].Definition) {
			c.report(d, first.Long(), "%s is “%s” here, but “%s” on line %d. Give it one meaning.", a.spelling, d.Long(), first.Long(), first.line)
		}
	}
}

// areAlike is true also for other endings, and if one only has more at its start, which is often a guess.
func areAlike(a, b string) bool {
	x, y := text.Terms(a), text.Terms(b)
	n := min(len(x), len(y))
	sameStem := func(v, w string) bool {
		shared := 0
		for shared < min(len(v), len(w)) && v[shared] == w[shared] {
			shared++
		}
		return shared >= 4 && shared >= min(len(v), len(w))-2
	}
	return expand.SameSense(a, b) || n > 1 && slices.EqualFunc(x[len(x)-n:], y[len(y)-n:], func(v, w string) bool { return v == w || sameStem(v, w) })
}

// definedTwice lets a heading, a glossary and an abstract define what the text defines too, since each is read on its own.
func (c *checker) definedTwice(a *abbreviation) {
	definitions := slices.DeleteFunc(c.firmDefinitions(a), func(d use) bool {
		return c.isInHeading(d) || c.isInGlossary(d) || c.isInTable(d) || c.isInList(d) || c.isInAbstract(d)
	})
	for i := 1; i < len(definitions); i++ {
		if d, earlier := definitions[i], definitions[i-1]; areAlike(d.Long(), *earlier.Definition) {
			c.report(d, d.Long(), "%s is already defined on line %d. Write just “%s” here.", a.spelling, earlier.line, d.Text)
		}
	}
}

func (c *checker) neverUsed(a *abbreviation) {
	if len(a.uses) != 1 || len(a.definitions) != 1 || c.passes(a) {
		return
	}
	// If the short form comes first, it is the long form that is the aside. A reader who meets it in code is helped too.
	d := a.definitions[0]
	if c.isFirm(d) && d.LongForm.Start < d.Bytes.Start && c.isInSentence(d) && !c.isInList(d) && c.mentionOf(a.spelling).count <= 1 {
		c.report(d, d.Long(), "%s is never used after this. Drop it, and keep “%s”.", a.spelling, d.Long())
	}
}

// listedFor returns the named dictionaries' senses, in their own case.
func (c *checker) listedFor(a *abbreviation) (senses []string) {
	if c.named != nil {
		for hit := range c.named.Search(match.Pass{Field: match.Abbreviation, Test: match.Spelled, Query: a.spelling}) {
			senses = append(senses, hit.Item().Definition)
		}
	}
	return senses
}

func (c *checker) differsFromDictionary(a *abbreviation) {
	const shown = 3
	listed := c.listedFor(a)
	for _, d := range c.firmDefinitions(a) {
		if len(listed) > 0 && !slices.ContainsFunc(listed, func(sense string) bool { return areAlike(sense, d.Long()) }) {
			c.report(d, listed[0], "%s is “%s” here. The dictionary has “%s”.", a.spelling, d.Long(), strings.Join(listed[:min(len(listed), shown)], "” or “"))
		}
	}
}

func (c *checker) errorProne(a *abbreviation) {
	for _, u := range a.uses {
		if u.Warning != "" && !c.allowed[a.spelling] && !c.isQuoted(u) && !c.isInTable(u) && (u.Confidence >= 0.5 || u.Confidence >= 0.15 && c.followsNumber(u) && !c.isInList(u)) {
			c.report(u, u.Long(), "%s", u.Warning)
		}
	}
}
