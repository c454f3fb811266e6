package format

import (
	"regexp"
	"strings"

	"longform/internal/fault"
)

// Blocks are found line by line and only their text goes to goldmark, whose
// tree of a whole document takes some hundred bytes for each cell.
type markdown struct {
	reader *reader
	inline inlineParser
	pairs  *table // every entry outside a table
	table  *table // the open one

	term  string // a heading, line or item whose meanings may follow
	state termState
	line  int // of the term
	depth int // its indentation

	afterPair bool // the last text was an entry
	cells     []string
}

type termState int

const (
	noTerm termState = iota
	headingTerm
	paragraphTerm
	itemTerm    // rejected unless a meaning follows
	definedTerm // has a meaning, and may have more
)

var (
	tableRule     = regexp.MustCompile(`^\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?$`)
	listMarker    = regexp.MustCompile(`^([-*+•]|\d{1,9}[.)])[ \t]+`)
	referenceLine = regexp.MustCompile(`^\[[^\]]+\]:\s`)
	onlyLink      = regexp.MustCompile(`^\[[^\]]*\]\([^)]*\)$`)
)

func (r *reader) readMarkdown(source string) error {
	m := &markdown{reader: r, inline: newInlineParser(), pairs: &table{reader: r, headed: true}}
	// Each line is read when the next is known, since a rule marks the headings above it.
	held, heldNumber, closing := "", 0, ""
	for number, line := range numberedLines(source) {
		trimmed := strings.TrimSpace(line)
		switch {
		case closing != "":
			if strings.Contains(trimmed, closing) {
				closing = ""
			}
			continue
		case number == 1 && trimmed == "---" && strings.Contains(source[min(len(source), 3):], "\n---"):
			closing = "---" // front matter
			continue
		case strings.HasPrefix(trimmed, "<!--") && !strings.Contains(trimmed, "-->"):
			closing = "-->"
			continue
		}
		if isTableRule(trimmed) && strings.Contains(held, "|") {
			if err := m.startTable(held); err != nil {
				return err
			}
		}
		if err := m.readLine(heldNumber, held); err != nil {
			return err
		}
		held, heldNumber = line, number
	}
	if closing != "" {
		return fault.New(fault.Invalid, "a comment that opens after line %d is never closed: end it with -->", heldNumber)
	}
	if err := m.readLine(heldNumber, held); err != nil {
		return err
	}
	if err := m.endTable(); err != nil {
		return err
	}
	if err := m.setTerm(noTerm, "", 0, 0); err != nil {
		return err
	}
	return m.pairs.flush()
}

func isTableRule(line string) bool {
	return strings.Trim(line, "|-: \t") == "" && strings.Contains(line, "|") && tableRule.MatchString(line)
}

func (m *markdown) startTable(aboveRule string) error {
	err := m.endTable()
	m.table = &table{reader: m.reader, several: true, uncommented: true}
	if (record{cells: m.tableCells(aboveRule)}).filled() > 1 {
		m.table.header = headerUsual
	}
	return err
}

func (m *markdown) endTable() error {
	open := m.table
	if m.table = nil; open == nil {
		return nil
	}
	return open.flush()
}

func (m *markdown) readLine(number int, line string) error {
	depth := len(line) - len(strings.TrimLeft(line, " \t"))
	line = strings.TrimSpace(line)
	if m.table == nil && strings.HasPrefix(line, "|") {
		if err := m.startTable(""); err != nil {
			return err
		}
	}
	switch {
	case line == "" || isTableRule(line):
		// A table goes on after an empty line, as its author meant it to.
		return nil
	case m.table != nil && (line[0] == '|' || strings.Contains(line, "|") && !strings.HasPrefix(line, "##") && !listMarker.MatchString(line)):
		return m.table.add(record{number: number, cells: m.tableCells(line)})
	case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") || isDecoration(line) || line[0] == '[' && referenceLine.MatchString(line):
		return nil
	}
	if short, long, ok := strings.Cut(line, "]:"); ok && strings.HasPrefix(short, "*[") {
		return m.addPair(number, short[len("*["):], long)
	}
	if heading := strings.TrimLeft(line, "#"); heading != line && strings.HasPrefix(heading, " ") {
		return m.readHeading(number, strings.TrimSpace(heading), len(line)-len(heading))
	}
	if marker := listMarker.FindString(line[:min(len(line), 16)]); marker != "" {
		return m.readItem(number, line[len(marker):], depth)
	}
	return m.readParagraph(number, strings.TrimLeft(line, "> "))
}

func (m *markdown) tableCells(line string) []string {
	m.cells = m.cells[:0]
	line = strings.TrimPrefix(line, "|")
	for start, i := 0, 0; i <= len(line) && len(m.cells) <= maxColumns; i++ {
		switch {
		case i == len(line) || line[i] == '|':
			m.cells = append(m.cells, m.inline.plain(strings.TrimSpace(line[start:i])))
			start = i + 1
		case line[i] == '\\' && i+1 < len(line):
			i++
		}
	}
	return m.cells
}

func (m *markdown) readHeading(number int, heading string, level int) error {
	if left, right, ok := m.divide(heading); ok && level > 1 && (fits(left, right) || fits(right, left)) {
		return m.addPair(number, left, right)
	}
	if term := m.inline.plain(heading); level > 1 && isAcronym(term) {
		return m.setTerm(headingTerm, term, number, -1)
	}
	return m.setTerm(noTerm, "", 0, 0)
}

func (m *markdown) readItem(number int, item string, depth int) error {
	left, right, ok := m.divide(item)
	ok = ok && right != "" && !isURL(right)
	evident := ok && resemblesEntry(left, right)
	switch {
	case item == "" || item[0] == '[' && onlyLink.MatchString(item) && !evident:
		return nil // a table of contents
	case m.state >= itemTerm && depth > m.depth && isAcronym(m.term) && !evident,
		m.state != noTerm && depth > m.depth && !ok && fits(m.term, m.inline.plain(item)):
		return m.addMeaning(number, item)
	case evident || ok && len(strings.Fields(left)) <= mostShortWords:
		if m.state == itemTerm && depth > m.depth {
			m.state = noTerm // it names a group
		}
		return m.addPair(number, left, right)
	}
	term := m.inline.plain(item)
	if left, right, ok = divideStray(term); ok && resemblesEntry(left, right) {
		return m.addPair(number, left, right)
	}
	return m.setTerm(itemTerm, strings.TrimSuffix(term, ":"), number, depth)
}

// readParagraph passes over prose, and takes only what is evidently an entry.
func (m *markdown) readParagraph(number int, line string) error {
	if meaning, ok := strings.CutPrefix(line, ": "); ok && m.state != noTerm {
		return m.addMeaning(number, meaning)
	}
	left, right, ok := m.divide(line)
	if ok && right != "" && resemblesEntry(left, right) && left != m.term && (m.state != headingTerm || !fits(m.term, m.inline.plain(line))) {
		return m.addPair(number, left, right)
	}
	plain := m.inline.plain(line)
	if m.state == headingTerm || (m.state == paragraphTerm || m.state == itemTerm) && isAcronym(m.term) && fits(m.term, plain) {
		err := m.addMeaning(number, line)
		m.state = noTerm
		return err
	}
	if ok && hasLetter(right) && !isURL(right) && !strings.Contains(left, " ") && strings.ContainsFunc(left, isAlphanumeric) {
		if m.afterPair {
			return m.addPair(number, left, right)
		}
		return m.pairs.add(record{number: number, cells: []string{left, right}, problem: "may be prose: if it is an entry, make it an item of a list"})
	}
	return m.setTerm(paragraphTerm, plain, number, -1)
}

// divide splits text after a bold or code lead, or else at a mark.
func (m *markdown) divide(markup string) (left, right string, ok bool) {
	for _, mark := range []string{"**", "__", "`"} {
		if inner, found := strings.CutPrefix(markup, mark); found {
			if left, right, ok = strings.Cut(inner, mark); ok && !isBlank(right) {
				left = strings.TrimSuffix(m.inline.plain(mark+strings.TrimSpace(left)+mark), ":")
				right = m.inline.plain(strings.TrimLeft(right, " \t:=-–—\u00a0"))
				if _, inner, bracketed := atBrackets(left + " " + right); bracketed && strings.HasPrefix(right, "(") {
					right = inner
				}
				return left, right, true
			}
		}
	}
	return divideAnyhow(m.inline.plain(markup))
}

func (m *markdown) setTerm(state termState, term string, line, depth int) error {
	var err error
	if m.state == itemTerm {
		err = m.pairs.add(record{number: m.line, cells: []string{m.term}, problem: undivided})
	}
	m.state, m.term, m.line, m.depth, m.afterPair = state, term, line, depth, false
	return err
}

func (m *markdown) addMeaning(number int, markup string) error {
	m.state = definedTerm
	return m.pairs.add(record{number: number, cells: []string{m.term, m.inline.plain(markup)}})
}

func (m *markdown) addPair(number int, left, right string) error {
	if err := m.setTerm(noTerm, "", 0, 0); err != nil {
		return err
	}
	m.afterPair = true
	m.cells = append(m.cells[:0], left, strings.TrimSpace(right))
	return m.pairs.add(record{number: number, cells: m.cells})
}
