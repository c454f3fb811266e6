package format

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"longform/internal/fault"
)

// Aliases may make a YAML file this many times its size, plus the allowance.
const (
	maxAliasGrowth = 10
	aliasAllowance = 1 << 20
)

// readYAML decodes to nodes, so that NO, ON and 010 stay as they are written.
func (r *reader) readYAML(source string) error {
	t := newTree(r)
	budget := maxAliasGrowth*len(source) + aliasAllowance
	decoder := yaml.NewDecoder(strings.NewReader(source))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			r.emptyTable = r.emptyTable || onlyComments(source)
			return t.flush()
		}
		if err != nil {
			return fault.New(fault.Invalid, "the file is not valid YAML (%s): check the indentation, and put quotes around text that holds a colon or starts with a sign; or read it with --format lines",
				strings.TrimPrefix(err.Error(), "yaml: "))
		}
		for _, root := range document.Content {
			if err := checkYAML(root, 0, &budget); err != nil {
				return err
			}
			if err := t.readDocument(yamlNode(root), false); err != nil {
				return err
			}
		}
	}
}

// checkYAML charges a value's size, with its aliases expanded, to a budget.
func checkYAML(n *yaml.Node, depth int, budget *int) error {
	if depth > maxDepth {
		return tooDeep(n.Line)
	}
	if *budget -= 1 + len(n.Value); *budget < 0 {
		return fault.New(fault.TooLarge, "aliases of line %d make the file more than %d times its size: write the entries out", n.Line, maxAliasGrowth)
	}
	if n.Alias != nil {
		return checkYAML(n.Alias, depth, budget)
	}
	for _, child := range n.Content {
		if err := checkYAML(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

func yamlNode(n *yaml.Node) node {
	result := node{line: n.Line}
	if n.Alias != nil {
		n = n.Alias
	}
	switch n.Kind {
	case yaml.SequenceNode:
		result.kind = listNode
		result.children = func(yield func(node) bool) {
			for _, item := range n.Content {
				if !yield(yamlNode(item)) {
					return
				}
			}
		}
	case yaml.MappingNode:
		result.kind = mappingNode
		result.children = func(yield func(node) bool) { yamlMembers(n, yield) }
	default:
		// NULL in capitals is more likely an abbreviation than nothing.
		if n.Style != 0 || n.Value != "null" && n.Value != "~" {
			result.text = n.Value
		}
	}
	return result
}

// yamlMembers yields a mapping's members, with those that << merges into it.
func yamlMembers(mapping *yaml.Node, yield func(node) bool) bool {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		if key.Value == "<<" && value.Alias != nil && value.Alias.Kind == yaml.MappingNode {
			if !yamlMembers(value.Alias, yield) {
				return false
			}
			continue
		}
		member := yamlNode(value)
		member.key, member.line = key.Value, key.Line
		if key.Kind != yaml.ScalarNode {
			member.key = flatten(yamlNode(key))
		}
		if !yield(member) {
			return false
		}
	}
	return true
}
