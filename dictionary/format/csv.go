package format

import (
	"slices"
	"strings"

	"longform/internal/text"
)

// encoding/csv copies every row, knows no lone CR as a line end, and lets one
// stray quote swallow the rows after it. csvScanner returns slices of the text,
// and takes a quote as opening a cell only if another one closes that cell.
type csvScanner struct {
	rest      string
	separator byte
	line      int
	ends      [256]bool // the bytes that end a cell
	cells     []string
}

func newCSVScanner(source string, separator byte) *csvScanner {
	s := &csvScanner{rest: source, separator: separator, line: 1}
	s.ends[separator], s.ends['\n'], s.ends['\r'] = true, true, true
	return s
}

// next returns the next row, whose cells last until the call after.
func (s *csvScanner) next() record {
	rec := record{number: s.line}
	s.cells = s.cells[:0]
	for {
		cell, quoted := s.quotedCell()
		if !quoted {
			cell = s.bareCell()
			if s.separator != '\t' && strings.HasPrefix(cell, `"`) && strings.Count(cell, `"`)%2 == 1 {
				rec.problem = `a cell opens a quote and does not close it: close it, and write a quote inside it as ""`
			}
		}
		if len(s.cells) < maxColumns || len(s.cells) == maxColumns && cell != "" {
			s.cells = append(s.cells, cell)
		}
		if s.rest == "" || s.rest[0] != s.separator {
			break
		}
		s.rest = s.rest[1:]
	}
	if strings.HasPrefix(s.rest, "\r") && s.line > rec.number {
		// The file's line ends were converted, inside its cells too.
		for i, cell := range s.cells {
			s.cells[i] = text.WithUnixLineEnds(cell)
		}
	}
	s.rest = strings.TrimPrefix(strings.TrimPrefix(s.rest, "\r"), "\n")
	s.line++
	rec.cells = s.cells
	return rec
}

func (s *csvScanner) bareCell() string {
	rest, end := s.rest, 0
	for end < len(rest) && !s.ends[rest[end]] {
		end++
	}
	s.rest = rest[end:]
	return rest[:end]
}

func (s *csvScanner) quotedCell() (string, bool) {
	cell, rest, ok := cutQuoted(s.rest)
	if !ok || rest != "" && !s.ends[rest[0]] {
		return "", false
	}
	s.rest = rest
	s.line += countLineEnds(cell)
	return cell, true
}

// cutQuoted reads a quoted text, in which "" is a quote, and the spaces around it.
func cutQuoted(s string) (inner, rest string, ok bool) {
	s, ok = strings.CutPrefix(strings.TrimLeft(s, " "), `"`)
	for end := 0; ok; end += len(`""`) {
		next := strings.IndexByte(s[end:], '"')
		if next < 0 {
			break
		}
		if end += next; !strings.HasPrefix(s[end:], `""`) {
			return strings.ReplaceAll(s[:end], `""`, `"`), strings.TrimLeft(s[end+1:], " "), true
		}
	}
	return "", "", false
}

func countLineEnds(s string) int {
	count := strings.Count(s, "\n")
	if returns := strings.Count(s, "\r"); returns > 0 {
		count += returns - strings.Count(s, "\r\n")
	}
	return count
}

// separators wins ties in this order: a comma is the likeliest to be part of a text.
const separators = "\t;|,"

// delimiting says how well a separator divides the start of a text.
type delimiting struct {
	separator byte
	named     bool    // it reveals headings for both main columns
	divided   float64 // the share of rows that it divides
	tight     float64 // the share where no space follows it, as one would in prose
	wide      float64 // the share with more than two filled cells
	fitting   float64 // the share that start with an abbreviation and its definition
}

func (d delimiting) score() float64 {
	score := 2*d.divided + d.tight + d.fitting
	if d.named {
		score += 4
	}
	return score
}

func measureSeparator(source string, separator byte) delimiting {
	var sample []record
	for s := newCSVScanner(source[:min(len(source), sampleBytes)], separator); s.rest != "" && len(sample) < sampleRows; {
		if rec := s.next(); rec.filled() > 0 && (!rec.isRemark() || namesBoth(rec.cells)) {
			rec.cells = slices.Clone(rec.cells)
			sample = append(sample, rec)
		}
	}
	header := findHeader(sample, Options{}, headerRare)
	divides := func(rec record) bool { return len(rec.cells) > 1 && rec.problem == "" }
	return delimiting{
		separator: separator,
		named:     header != noHeader && namesBoth(sample[header].cells),
		divided:   share(sample, divides),
		tight:     share(sample, func(rec record) bool { return divides(rec) && !strings.HasPrefix(rec.cells[1], " ") }),
		wide:      share(sample, func(rec record) bool { return rec.filled() > 2 }),
		fitting:   share(sample, pairsUp),
	}
}

func bestSeparator(source string) delimiting {
	best := delimiting{separator: ','}
	for _, separator := range []byte(separators) {
		if d := measureSeparator(source, separator); d.score() > best.score() {
			best = d
		}
	}
	return best
}

// separatorHint reads the first line that Excel understands, such as "sep=;".
func separatorHint(source string) (byte, bool) {
	rest, ok := strings.CutPrefix(source, "sep=")
	if !ok || len(rest) < 2 || rest[1] != '\r' && rest[1] != '\n' || strings.IndexByte(separators, rest[0]) < 0 {
		return 0, false
	}
	return rest[0], true
}

func (r *reader) readCSV(source string) error {
	separator, hinted := separatorHint(source)
	if !hinted {
		best := bestSeparator(source)
		// A list of "RAM - memory" lines is often saved under the name of a table.
		const few = 0.5
		if !best.named && best.tight < few && isMarked(source) {
			r.layout.Format = "lines"
			return r.readLines(source)
		}
		if best.divided == 0 {
			return nil
		}
		separator = best.separator
	}
	s := newCSVScanner(source, separator)
	if hinted {
		s.next()
	}
	t := &table{reader: r, separator: string(rune(separator))}
	for s.rest != "" {
		if err := t.add(s.next()); err != nil {
			return err
		}
	}
	return t.flush()
}
