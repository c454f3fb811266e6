package document

import (
	"strings"
	"unicode"
)

// What may come between two pieces of text, from the weakest.
const (
	space     = " "
	cell      = "\t"
	line      = "\n"
	paragraph = "\n\n"
)

// A layout joins the text of marked-up elements. Of the breaks between two
// pieces only the strongest is written, so a table row or a list's term and
// definition come out as "term<TAB>definition", which the detector reads.
type layout struct {
	strings.Builder
	pending string
	inRow   int // inside a row, paragraphs are only spaces
}

func (l *layout) separate(by string) {
	strength := func(s string) int { return len(s) + strings.Count(s, cell) + 2*strings.Count(s, line) }
	if l.inRow > 0 && strings.Contains(by, line) {
		by = space
	}
	if strength(by) > strength(l.pending) {
		l.pending = by
	}
}

func (l *layout) startRow() {
	l.separate(line)
	l.inRow++
}

func (l *layout) endRow() {
	l.inRow = max(l.inRow-1, 0)
	l.separate(line)
}

// add writes text in which any run of white space is one space.
func (l *layout) add(s string) {
	for s != "" {
		end := strings.IndexFunc(s, unicode.IsSpace)
		if end < 0 {
			end = len(s)
		}
		l.addAsItIs(s[:end])
		if rest := strings.TrimLeftFunc(s[end:], unicode.IsSpace); end < len(s) {
			l.separate(space)
			s = rest
		} else {
			return
		}
	}
}

func (l *layout) addAsItIs(s string) {
	if s == "" {
		return
	} else if l.Len() > 0 {
		l.WriteString(l.pending)
	}
	l.pending = ""
	l.WriteString(strings.ReplaceAll(s, "\u00ad", "")) // a soft hyphen would split its word
}
