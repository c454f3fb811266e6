package format

import (
	"iter"
	"slices"
)

type nodeKind int

const (
	scalarNode nodeKind = iota
	listNode
	mappingNode
)

// node is a JSON or YAML value. Its children are parsed when they are asked
// for, and those of a list have no key.
type node struct {
	kind     nodeKind
	line     int
	key      string
	text     string // of a scalar
	children iter.Seq[node]
}

// first returns a node's children, up to a limit.
func (n node) first(limit int) []node {
	var found []node
	if n.kind == scalarNode {
		return nil
	}
	for child := range n.children {
		if found = append(found, child); len(found) == limit {
			break
		}
	}
	return found
}

// tree finds the entries in nested lists and mappings. It feeds a table for
// each of the three shapes that they have.
type tree struct {
	pairs   *table // "RAM": "random-access memory"
	lists   *table // ["RAM", "random-access memory"]
	records *table // {"short": "RAM", "long": "random-access memory"}

	positions map[string]int   // of the records' keys among their columns
	ranked    map[string]ranks // a cache, since records repeat their keys
	cells     []string
}

func newTree(r *reader) *tree {
	return &tree{
		pairs:     &table{reader: r, headed: true},
		lists:     &table{reader: r},
		records:   &table{reader: r, headed: true},
		positions: map[string]int{},
		ranked:    map[string]ranks{},
	}
}

func (t *tree) flush() error {
	for _, each := range []*table{t.records, t.lists, t.pairs} {
		if err := each.flush(); err != nil {
			return err
		}
	}
	return nil
}

func (t *tree) rank(key string) ranks {
	r, ok := t.ranked[key]
	if !ok {
		r = rankHeading(key)
		if len(t.ranked) < maxColumns {
			t.ranked[key] = r
		}
	}
	return r
}

// A mapping with more keys than this is a glossary, not a record or a wrapper.
const mostRecordKeys = 100

// readDocument reads a file's top value, or one of several.
func (t *tree) readDocument(n node, several bool) error {
	members := n.first(mostRecordKeys + 1)
	switch {
	case n.kind == scalarNode && (n.text == "" || !several):
		return nil
	case n.kind == scalarNode || several && (n.kind == mappingNode || len(members) > 0 && members[0].kind == scalarNode):
		return t.readItem(n)
	case n.kind == mappingNode && t.namesBoth(members) && t.isRecord(members):
		return t.readRecord(n.line, members)
	}
	return t.readCollection(n)
}

func (t *tree) readCollection(n node) error {
	read, empty := t.readItem, true
	if n.kind == mappingNode {
		read = t.readMember
		if members := n.first(mostRecordKeys + 1); len(members) <= mostRecordKeys && slices.ContainsFunc(members, t.isCollection) {
			read = t.readWrapped
		}
	}
	for child := range n.children {
		if err := read(child); err != nil {
			return err
		}
		empty = false
	}
	t.pairs.reader.emptyTable = t.pairs.reader.emptyTable || empty
	return nil
}

// readItem reads an item of a list.
func (t *tree) readItem(n node) error {
	members := n.first(maxColumns + 1)
	switch {
	case n.kind == scalarNode:
		if left, right, ok := divideAnyhow(n.text); ok {
			return t.addPair(n.line, left, right)
		}
		return t.addPair(n.line, n.text, "")
	case len(members) == 0:
		return nil
	case n.kind == listNode && members[0].kind == scalarNode:
		t.cells = t.cells[:0]
		for _, member := range members {
			t.cells = append(t.cells, flatten(member))
		}
		return t.lists.add(record{number: n.line, cells: t.cells})
	// Among one-pair mappings, "CODE: …" is an entry and no record.
	case n.kind == mappingNode && t.isRecord(members) && (len(members) > 1 || members[0].kind != scalarNode || len(t.positions) > 0):
		return t.readRecord(n.line, members)
	}
	return t.readCollection(n)
}

// readWrapped reads a member of a mapping that wraps the glossary, and may
// also describe it.
func (t *tree) readWrapped(n node) error {
	switch {
	case slices.Contains(describingKeys, n.key) && !isEntry(n):
		return nil
	case n.kind == scalarNode && !isEntry(n):
		return t.pairs.add(record{number: n.line, cells: []string{n.key, n.text}, problem: "stands beside the list of entries: if it is one, move it into that list"})
	}
	return t.readMember(n)
}

// readMember reads a key with its meanings, or with the glossary that it wraps.
func (t *tree) readMember(n node) error {
	if t.isCollection(n) {
		return t.readCollection(n)
	}
	if n.kind != listNode {
		return t.readMeaning(n.key, n)
	}
	if len(n.first(1)) == 0 {
		return t.addPair(n.line, n.key, "")
	}
	for meaning := range n.children {
		if err := t.readMeaning(n.key, meaning); err != nil {
			return err
		}
	}
	return nil
}

func (t *tree) readMeaning(key string, n node) error {
	members := n.first(maxColumns + 1)
	if n.kind != mappingNode || isSplitMeaning(key, members) {
		return t.addPair(n.line, key, flatten(n))
	}
	return t.readRecord(n.line, append([]node{{key: "key", text: key}}, members...))
}

func (t *tree) addPair(line int, left, right string) error {
	t.cells = append(t.cells[:0], left, right)
	return t.pairs.add(record{number: line, cells: t.cells})
}
