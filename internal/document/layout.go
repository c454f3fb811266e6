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
	inRow   int
	// declared is the pairs that the markup gave.
	declared [][2]string
}

func (l *layout) separate(by string) {
	strength := func(s string) int { return len(s) + strings.Count(s, cell) + 2*strings.Count(s, line) }
	switch {
	case l.inRow > 0 && by == cell: // the paragraph that ends a cell is no break of its own
		l.pending = cell
	case l.inRow > 0 && (l.pending == cell || l.pending == line): // nor is the one that starts it
	case strength(by) > strength(l.pending):
		l.pending = by
	}
}

func (l *layout) startRow() {
	l.separate(line)
	l.inRow++
}

func (l *layout) endRow() {
	l.inRow, l.pending = max(l.inRow-1, 0), line
}

// isCitation reports whether raised text is a reference's number. After one or two letters it is a power, as in m².
func (l *layout) isCitation(raised string) bool {
	written := l.String()[max(0, l.Len()-16):]
	word := written[len(strings.TrimRightFunc(written, unicode.IsLetter)):]
	return strings.Trim(raised, "0123456789[],–- ") == "" && !strings.HasPrefix(raised, "-") && l.pending == "" &&
		(len(word) > 2 || word == "" && strings.ContainsAny(written[max(0, len(written)-1):], ".,;)"))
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
