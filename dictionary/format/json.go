package format

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"longform/internal/fault"
	"longform/internal/text"
)

// encoding/json checks the syntax and undoes escapes. The values are then cut
// out of the valid text, because decoding them loses the order of keys, keys
// that repeat and line numbers, and holds every row at once.

// readJSON reads one value, or several in a row.
func (r *reader) readJSON(source string) error {
	if yield, count := r.yield, 0; !strings.ContainsAny(strings.TrimSpace(source), "\r\n") {
		r.yield = func(row Row) error { // on one line, only its place tells a row from the others
			count++
			row.Number = count
			return yield(row)
		}
	}
	t := newTree(r)
	c := jsonCursor{rest: text.WithUnixLineEnds(source), line: 1}
	for count := 0; c.skip(""); count++ {
		line := c.line
		raw, depth := c.cutValue()
		if err := checkJSON(raw, depth, line); err != nil {
			return err
		}
		if err := t.readDocument(jsonNode(raw, line), count > 0 || c.skip("")); err != nil {
			return err
		}
	}
	return t.flush()
}

// readJSONLines rejects a broken line and carries on.
func (r *reader) readJSONLines(source string) error {
	if first, _, _ := strings.Cut(strings.TrimSpace(source), "\n"); strings.HasPrefix(first, "[") || strings.TrimSpace(first) == "{" {
		return r.readJSON(source)
	}
	t := newTree(r)
	for number, line := range numberedLines(source) {
		if line = strings.TrimSpace(line); line == "" || isComment(line) {
			continue
		}
		c := jsonCursor{rest: line}
		_, depth := c.cutValue()
		var err error
		if depth > maxDepth || !json.Valid([]byte(line)) {
			err = r.emit(Row{Number: number, Fields: Fields{Abbreviation: line}, Problem: "is not valid JSON, or is nested too deeply: check its quotes, commas and brackets"})
		} else {
			err = t.readDocument(jsonNode(line, number), true)
		}
		if err != nil {
			return err
		}
	}
	return t.flush()
}

func checkJSON(raw string, depth, line int) error {
	if depth > maxDepth {
		return tooDeep(line)
	}
	if json.Valid([]byte(raw)) {
		return nil
	}
	err := json.Unmarshal([]byte(raw), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line += strings.Count(raw[:max(0, syntax.Offset-1)], "\n")
	}
	return fault.New(fault.Invalid, "line %d is not valid JSON (%v): check its quotes, commas and brackets, and remove any comments", line, err)
}

func tooDeep(line int) error {
	return fault.New(fault.TooLarge, "the value at line %d is nested more than %d deep: put the entries in one flat list", line, maxDepth)
}

// jsonNode wraps a valid value.
func jsonNode(raw string, line int) node {
	n := node{line: line}
	switch raw[0] {
	case '[':
		n.kind = listNode
	case '{':
		n.kind = mappingNode
	default:
		n.text = jsonText(raw)
		return n
	}
	n.children = func(yield func(node) bool) {
		for c := (jsonCursor{rest: raw[1 : len(raw)-1], line: line}); c.skip(","); {
			start, key := c.line, ""
			if raw[0] == '{' {
				quoted, _ := c.cutValue()
				key = jsonText(quoted)
				c.skip(":")
			}
			valueLine := c.line
			value, _ := c.cutValue()
			child := jsonNode(value, valueLine)
			if child.key, child.line = key, start; !yield(child) {
				return
			}
		}
	}
	return n
}

func jsonText(raw string) string {
	switch {
	case raw == "null":
		return ""
	case raw[0] != '"':
		return raw
	case strings.Contains(raw, `\`):
		var unescaped string
		if json.Unmarshal([]byte(raw), &unescaped) == nil {
			return unescaped
		}
	}
	return raw[1 : len(raw)-1]
}

type jsonCursor struct {
	rest string
	line int
}

// skip passes white space and punctuation, and reports whether anything is left.
func (c *jsonCursor) skip(punctuation string) bool {
	for ; c.rest != ""; c.rest = c.rest[1:] {
		switch b := c.rest[0]; {
		case b == '\n':
			c.line++
		case b != ' ' && b != '\t' && c.rest[:1] != punctuation:
			return true
		}
	}
	return false
}

// cutValue takes the next value, valid or not, and says how deeply it nests.
func (c *jsonCursor) cutValue() (raw string, deepest int) {
	s, end := c.rest, 1
	if strings.IndexByte(`"[{`, s[0]) < 0 {
		for end < len(s) && strings.IndexByte(",]} \t\n", s[end]) < 0 {
			end++
		}
		c.rest = s[end:]
		return s[:end], 0
	}
	depth := 0
	for end = 0; end < len(s) && (end == 0 || depth > 0); end++ {
		switch s[end] {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth--
		case '\n':
			c.line++
		case '"':
			for end++; end < len(s) && s[end] != '"'; end++ {
				if s[end] == '\\' {
					end++
				}
			}
		}
	}
	end = min(end, len(s))
	c.rest = s[end:]
	return s[:end], deepest
}

func writeJSON(w io.Writer, table Table) error {
	before := "\n"
	return table.writeEach(w, "[", "\n]\n", func(e Entry) (string, error) {
		line, err := jsonLine(e)
		line, before = before+strings.TrimSuffix(line, "\n"), ",\n"
		return line, err
	})
}

func writeJSONLines(w io.Writer, table Table) error { return table.writeEach(w, "", "", jsonLine) }

func jsonLine(e Entry) (string, error) {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(e)
	return line.String(), err
}
