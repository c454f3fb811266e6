// Package check finds what an editor would mark in a text's use of abbreviations.
//
// A checker that cries wolf is switched off. So a rule fires only on what is
// plainly an abbreviation in running prose (names.go, prose.go), and a doubtful definition
// is enough to silence a finding but never enough to raise one.
package check

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"longform/dictionary"
	"longform/internal/contraction"
	"longform/internal/expand"
	"longform/internal/fault"
)

// Rule is one kind of finding.
type Rule struct {
	Name, Summary string
	apply         func(*checker, *abbreviation)
}

// Rules lists the rules.
func Rules() []Rule {
	return []Rule{
		{"undefined", "An abbreviation is used and never defined.", (*checker).undefined},
		{"used-before-definition", "An abbreviation is used before it is defined.", (*checker).usedBeforeDefinition},
		{"conflicting-definitions", "An abbreviation is defined with two meanings.", (*checker).conflictingDefinitions},
		{"defined-twice", "An abbreviation is defined again with the same meaning.", (*checker).definedTwice},
		{"never-used", "An abbreviation is defined and never used.", (*checker).neverUsed},
		{"differs-from-dictionary", "A definition differs from the named dictionaries.", (*checker).differsFromDictionary},
		{"error-prone", "An abbreviation is easy to misread.", (*checker).errorProne},
	}
}

// Options say what to hold a text to.
type Options struct {
	Dictionaries []string `json:"dictionaries,omitempty" query:"dictionary,explode" doc:"Definitions must agree with these dictionaries."`
	Allow        []string `json:"allow,omitempty" query:"allow,explode" doc:"Abbreviations that need no definition and raise no warning."`
	Skip         []string `json:"skip,omitempty" query:"skip,explode" doc:"Rules to leave out."`
}

// Finding is one place to change.
type Finding struct {
	File         string `json:"file,omitempty"`
	Line         int    `json:"line" doc:"From 1."`
	Column       int    `json:"column" doc:"From 1, in code points."`
	Start        int    `json:"start"`
	End          int    `json:"end"`
	Rule         string `json:"rule" enum:"undefined,used-before-definition,conflicting-definitions,defined-twice,never-used,differs-from-dictionary,error-prone"`
	Abbreviation string `json:"abbreviation"`
	Message      string `json:"message" doc:"What is wrong, and how to mend it."`
	LongForm     string `json:"long_form,omitempty" doc:"The likely long form, if there is one."`
}

// An abbreviation is the uses that share a singular.
type abbreviation struct {
	spelling    string
	uses        []use // definitions among them
	definitions []use
}

type use struct {
	expand.Expansion
	line, column int
	lineStart    int // in bytes
}

type checker struct {
	text     string
	allowed  map[string]bool
	named    *dictionary.View // nil if no dictionary is named
	rule     string
	findings []Finding

	mentions map[string]mention // made when first needed
}

// Check returns the findings in a text, in its order, given what its abbreviations mean.
func Check(ctx context.Context, store *dictionary.Store, s string, expansions []expand.Expansion, options Options) ([]Finding, error) {
	c := &checker{text: s, allowed: map[string]bool{}, findings: []Finding{}}
	if err := c.configure(store, options); err != nil {
		return nil, err
	}
	all := c.group(expansions)
	for _, rule := range Rules() {
		for i := 0; i < len(all) && !slices.Contains(options.Skip, rule.Name) && ctx.Err() == nil; i++ {
			c.rule = rule.Name
			rule.apply(c, all[i])
		}
	}
	slices.SortStableFunc(c.findings, func(a, b Finding) int { return a.Start - b.Start })
	return c.findings, ctx.Err()
}

func (c *checker) configure(store *dictionary.Store, options Options) (err error) {
	for _, spelling := range options.Allow {
		c.allowed[singularOf(strings.TrimSpace(spelling))] = true
	}
	for _, name := range options.Skip {
		if !slices.ContainsFunc(Rules(), func(r Rule) bool { return r.Name == name }) {
			return fault.New(fault.Invalid, "there is no rule named %q", name)
		}
	}
	for _, d := range store.Dictionaries() {
		if d.Starter && slices.ContainsFunc(options.Dictionaries, func(name string) bool { return strings.EqualFold(name, d.Name) }) {
			return fault.New(fault.Invalid, "%s is a starter, which is no house style: name a dictionary of your own", d.Name)
		}
	}
	if len(options.Dictionaries) > 0 {
		c.named, err = store.View(dictionary.Filter{Dictionaries: options.Dictionaries})
	}
	return err
}

func singularOf(spelling string) string {
	singular, _ := contraction.Singular(spelling, "")
	return singular
}

func (c *checker) group(expansions []expand.Expansion) (all []*abbreviation) {
	bySpelling, last := map[string]*abbreviation{}, use{line: 1, column: 1}
	for _, e := range expansions {
		u, passed := use{e, last.line, last.column, last.lineStart}, c.text[last.Bytes.Start:e.Bytes.Start]
		if i := strings.LastIndexByte(passed, '\n'); i >= 0 {
			u.line, u.column, u.lineStart, passed = u.line+strings.Count(passed, "\n"), 1, last.Bytes.Start+i+1, passed[i+1:]
		}
		u.column += utf8.RuneCountInString(passed)
		last = u
		spelling := singularOf(e.Text)
		a := bySpelling[spelling]
		if a == nil {
			a = &abbreviation{spelling: spelling}
			bySpelling[spelling], all = a, append(all, a)
		}
		if a.uses = append(a.uses, u); e.Defines {
			a.definitions = append(a.definitions, u)
		}
	}
	return all
}
