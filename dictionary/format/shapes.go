package format

import (
	"slices"
	"strings"
)

// A mapping in JSON or YAML may be a record, a glossary, a wrapper around one,
// or one meaning of its key. These tests tell them apart by their keys.

var (
	wrappingKeys = strings.Fields("acronyms abbreviations glossary dictionary terms entries items data records results")
	// Beside a glossary, these describe it.
	describingKeys = strings.Fields(`$schema meta metadata info version title name description author authors license licence
		date created updated language lang source url count total comment category letter id`)
)

func isEntry(member node) bool { return resemblesEntry(member.key, member.text) }

func isWrapper(member node) bool {
	return member.kind != scalarNode && slices.Contains(wrappingKeys, strings.ToLower(member.key))
}

// role ranks a member's key as a heading, unless the member is an entry such
// as "abbr": "abbreviation" or "term": "terminal".
func (t *tree) role(member node) ranks {
	r := t.rank(member.key)
	if r.namesPair() && len(member.key) <= len("abbr") && (isAcronym(member.key) || !strings.Contains(member.text, " ")) && fits(member.key, member.text) {
		return ranks{}
	}
	return r
}

func (t *tree) hasRole(members []node, names func(ranks) bool) bool {
	return slices.ContainsFunc(members, func(m node) bool { return m.kind != mappingNode && names(t.role(m)) })
}

// namesBoth reports whether keys name an abbreviation and a definition.
func (t *tree) namesBoth(members []node) bool {
	var roles []ranks
	for _, m := range members {
		roles = append(roles, t.role(m))
	}
	return len(members) <= mostRecordKeys && coverBoth(roles) && share(members, isEntry) < 0.5
}

// isRecord tells a list item that has fields from one that has entries.
func (t *tree) isRecord(members []node) bool {
	switch {
	case slices.ContainsFunc(members, t.isCollection):
		return !slices.ContainsFunc(members, isWrapper) && (t.hasRole(members, ranks.namesShort) || t.namesBoth(members))
	case len(members) == 1:
		_, seen := t.positions[members[0].key]
		return seen || len(members[0].key) > len("abbr") && t.hasRole(members, ranks.namesPair)
	}
	return t.hasRole(members, ranks.namesPair) || share(members, isEntry) < 0.5
}

// isCollection reports whether a member holds entries, and not the meanings of its key.
func (t *tree) isCollection(n node) bool {
	if n.kind == scalarNode || isWrapper(n) {
		return isWrapper(n)
	}
	const enoughToTell = 20
	members := n.first(enoughToTell)
	if len(members) == 0 || t.rank(n.key).namesLong() && n.kind == listNode && !t.namesBoth(members[0].first(enoughToTell)) {
		return false
	}
	if n.kind == listNode {
		if members[0].kind != mappingNode {
			return members[0].kind == listNode
		}
		if members = members[0].first(enoughToTell); t.namesBoth(members) && !expands(n.key, members) {
			return true
		}
		if isSplitMeaning(n.key, members) {
			return false
		}
	}
	return slices.ContainsFunc(members, isWrapper) || !t.describes(n.key, members)
}

// describes reports whether members are the fields of one meaning of key.
func (t *tree) describes(key string, members []node) bool {
	return t.hasRole(members, ranks.namesLong) || expands(key, members) || isAcronym(key) && t.hasRole(members, ranks.namesPair)
}

// isSplitMeaning reports whether a colon in unquoted YAML made a mapping of a meaning.
func isSplitMeaning(key string, members []node) bool {
	return len(members) == 1 && isAcronym(key) && strings.Contains(members[0].key, " ") && fits(key, members[0].key)
}

// expands reports whether a member that is no entry itself spells key out.
func expands(key string, members []node) bool {
	return slices.ContainsFunc(members, func(m node) bool {
		// A single letter more often names a section.
		return fits(key, m.text) && !isEntry(m) && (len(key) > 1 || m.key == "name")
	})
}
