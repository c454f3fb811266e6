package format

import (
	"slices"
	"strings"
)

// readRecord reads a mapping of fields. One with a list of meanings gives a
// row for each.
func (t *tree) readRecord(line int, members []node) error {
	if isExported(members) {
		members = slices.DeleteFunc(members, func(m node) bool { return m.key == "id" || m.key == dictionaryHeading })
	}
	at := slices.IndexFunc(members, func(m node) bool {
		return m.kind == listNode && t.rank(m.key).namesLong() && !t.rank(m.key).namesProse() && len(m.first(1)) > 0
	})
	if at < 0 {
		return t.addRecord(line, members)
	}
	meanings := members[at]
	// Flattened once, since every meaning shares them.
	common := fieldsOf(slices.Delete(members, at, at+1))
	for meaning := range meanings.children {
		own := meaning.first(maxColumns + 1)
		if meaning.kind != mappingNode {
			own = []node{{key: meanings.key, text: flatten(meaning)}}
		}
		// Under "meanings", a key such as "text" fills the column of the plain meanings.
		if i := slices.IndexFunc(own, func(m node) bool { return t.rank(m.key).namesLong() && !t.rank(m.key).namesProse() }); i >= 0 {
			own[i].key = meanings.key
		}
		if err := t.addRecord(meaning.line, slices.Concat(common, own)); err != nil {
			return err
		}
	}
	return nil
}

// isExported reports whether a record has exactly the keys of an Entry.
func isExported(members []node) bool {
	required := 0
	for _, m := range members {
		switch m.key {
		case "id", "abbreviation", "definition", dictionaryHeading:
			required++
		case "domains", "language", "notes", "source", "popularity", "warning", "extra":
		default:
			return false
		}
	}
	return required == 4
}

func (t *tree) addRecord(line int, members []node) error {
	t.cells = t.cells[:0]
	for _, m := range fieldsOf(members) {
		at, known := t.positions[m.key]
		if !known {
			if at = len(t.positions); at == maxColumns {
				return tooManyColumns(line)
			}
			t.positions[m.key] = at
			t.records.addHeading(m.key)
		}
		for len(t.cells) <= at {
			t.cells = append(t.cells, "")
		}
		t.cells[at] = m.text
	}
	return t.records.add(record{number: line, cells: t.cells})
}

// fieldsOf makes every member a scalar, and spreads out the mapping named extra.
func fieldsOf(members []node) []node {
	if !slices.ContainsFunc(members, func(m node) bool { return m.kind != scalarNode }) {
		return members
	}
	var fields []node
	for _, m := range members {
		if m.kind != mappingNode || m.key != "extra" {
			fields = append(fields, node{key: m.key, text: flatten(m)})
			continue
		}
		for _, child := range m.first(maxColumns + 1) {
			fields = append(fields, node{key: extraPrefix + child.key, text: flatten(child)})
		}
	}
	return fields
}

// flatten writes any value as the text of one cell.
func flatten(n node) string {
	if n.kind == scalarNode {
		return n.text
	}
	var parts []string
	for child := range n.children {
		if n.kind == mappingNode {
			parts = append(parts, child.key+": "+flatten(child))
		} else {
			parts = append(parts, flatten(child))
		}
	}
	return strings.Join(parts, "; ")
}
