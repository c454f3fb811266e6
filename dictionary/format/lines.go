package format

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"longform/internal/text"
)

// numberedLines yields a text's lines, whichever line ends it has.
func numberedLines(source string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text.WithUnixLineEnds(source)) {
			if number++; !yield(number, strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

func sampleLines(source string) []string {
	var sample []string
	for _, line := range numberedLines(source[:min(len(source), sampleBytes)]) {
		if line = withoutBullet(line); !isComment(line) && !isDecoration(line) && len(sample) < sampleRows {
			sample = append(sample, line)
		}
	}
	return sample
}

// usualDivider returns the way in which most lines are written, if there is one.
func usualDivider(source string) (divider, bool) {
	sample := sampleLines(source)
	const most, enoughEntries = 0.5, 0.3
	divides := func(divide divider, accept func(left, right string) bool) float64 {
		return share(sample, func(line string) bool {
			left, right, ok := divide(line)
			return ok && accept(strings.TrimSpace(left), strings.TrimSpace(right))
		})
	}
	short := func(left, right string) bool { return min(len(left), len(right)) <= longestShortForm }
	var best divider
	bestScore := 0.0
	for _, divide := range dividers {
		// In "RAM: memory - fast", both marks divide, but only one gives an entry.
		const clearLead = 0.1
		divided := divides(divide, short)
		if score := divided + divides(divide, resemblesEntry); divided >= most && score > bestScore+clearLead {
			best, bestScore = divide, score
		}
	}
	switch {
	case best != nil:
		return best, true
	case divides(divideAnyhow, resemblesEntry) >= most:
		return divideAnyhow, true
	case divides(atFirst("-"), fits) > max(most, divides(atSpace, fits)):
		return atFirst("-"), true
	}
	return atSpace, divides(atSpace, resemblesEntry) >= enoughEntries
}

var revisionStamp = regexp.MustCompile(`^[#\s]*\$[A-Z]\w+(:.*)?\$$`)

func isComment(line string) bool {
	return line != "" && (strings.IndexByte("#;%", line[0]) >= 0 || strings.HasPrefix(line, "//"))
}

// isDecoration reports whether a line is empty, a rule, a section's letter or
// name, or a version stamp.
func isDecoration(line string) bool {
	return strings.Trim(line, "-=_*~ ") == "" && (line == "" || len(line) >= 3 && !strings.Contains(line, " = ")) ||
		len(line) == 1 && hasLetter(line) ||
		line[0] == '[' && strings.IndexByte(line, ']') == len(line)-1 ||
		line[len(line)-1] == '$' && revisionStamp.MatchString(line)
}

func withoutBullet(line string) string {
	line = strings.TrimSpace(line)
	digits := len(line) - len(strings.TrimLeft(line, "0123456789"))
	numbered := line[:digits] + ". "
	if digits > 0 && strings.HasPrefix(line[digits:], ") ") {
		numbered = line[:digits+2]
	}
	for _, bullet := range []string{numbered, "- ", "* ", "+ ", "• ", "•\t"} {
		// In "+ = positive", the bullet is the abbreviation.
		if rest, ok := strings.CutPrefix(line, bullet); ok && strings.IndexAny(rest, "=-:–\t") != 0 {
			if _, _, divided := divideAnyhow(rest); divided {
				return strings.TrimSpace(rest)
			}
		}
	}
	return line
}

const undivided = "nothing divides an abbreviation from its definition: put a tab, a dash, a colon or = between them"

func (r *reader) readLines(source string) error {
	divide, ok := usualDivider(source)
	if !ok && r.options.Format == "" {
		r.emptyTable = onlyComments(source)
		return nil
	}
	t := &table{reader: r, uncommented: true, header: headerRare}
	var cells []string
	started := false
	for number, line := range numberedLines(source) {
		if line = withoutBullet(line); isDecoration(line) {
			continue
		}
		left, right, ok := divide(line)
		left, right = strings.TrimSpace(left), strings.TrimSpace(right)
		if isComment(line) && (!ok || !startsWithSign(left, right)) {
			continue
		}
		if !ok {
			left, right, ok = divideStray(line)
		}
		rec := record{number: number}
		switch {
		case !started && isTitle(line) && !fits(left, right) && !namesBoth([]string{left, right}):
			continue
		case ok:
			cells, started = appendCells(cells[:0], left, right), true
		case !started && strings.Contains(line, " "):
			continue // a title
		default:
			cells, rec.problem = append(cells[:0], line), undivided
		}
		rec.cells = cells
		if err := t.add(rec); err != nil {
			return err
		}
	}
	return t.flush()
}

func isTitle(line string) bool {
	return slices.ContainsFunc(headingWords(strings.ToLower(line)), func(word string) bool {
		return word == "abbreviations" || word == "acronyms" || word == "glossary"
	})
}

func onlyComments(source string) bool {
	for _, line := range numberedLines(source) {
		if line = strings.TrimSpace(line); line != "" && !isComment(line) {
			return false
		}
	}
	return true
}

// startsWithSign tells entries such as "% = percent" and "#LA = number of
// lanes" from comments, which have a space after their mark.
func startsWithSign(left, right string) bool {
	return hasLetter(right) && (!strings.Contains(left, " ") || fits(left, right))
}

// appendCells treats further tabs as starting further cells, and removes the
// quotes that a spreadsheet puts around a cell.
func appendCells(cells []string, left, right string) []string {
	cells = append(cells, left)
	for cell := range strings.SplitSeq(right, "\t") {
		if !isBlank(cell) && len(cells) <= maxColumns {
			cells = append(cells, cell)
		}
	}
	for i, cell := range cells {
		if inner, rest, ok := cutQuoted(cell); ok && rest == "" {
			cells[i] = inner
		}
	}
	return cells
}
