package format

import (
	"iter"
	"regexp"
	"strings"
)

// numberedLines yields a text's lines, whichever line ends it has.
func numberedLines(source string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(withUnixLineEnds(source)) {
			if number++; !yield(number, strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// divider is one way of writing an entry on a line.
type divider func(line string) (left, right string, ok bool)

// dividers lists the ways that have a mark of their own, the surest first.
var dividers = []divider{
	atFirst("\t"),
	atFirst(" = ", " => ", " -> ", " → "),
	atFirst(" - ", " – ", " — ", " -- ", "\u00a0– "),
	atFirst(": ", ":\u00a0", "："),
	atFirst("  ", " ... "),
	atFirst("="),
	atFirst("—", "–", "- ", " -"),
	atColon,
	atBrackets,
}

func atFirst(marks ...string) divider {
	return func(line string) (left, right string, ok bool) {
		for _, mark := range marks {
			// The mark may be an abbreviation too, as in "= = equals".
			if i := strings.Index(line[min(1, len(line)):], mark) + 1; i > 0 && (!ok || i < len(left)) {
				left, right, ok = line[:i], line[i+len(mark):], true
			}
		}
		return left, right, ok
	}
}

func atColon(line string) (left, right string, ok bool) {
	left, right, ok = strings.Cut(line, ":")
	return left, right, ok && left != "" && !strings.HasPrefix(right, "//")
}

// atBrackets divides "RAM (random-access memory)" and its reverse.
func atBrackets(line string) (left, right string, ok bool) {
	left, right, ok = strings.Cut(line, " (")
	right, closed := strings.CutSuffix(right, ")")
	if !ok || !closed {
		return "", "", false
	}
	return left, right, isAcronym(left) || isAcronym(right) || fits(left, right) || fits(right, left)
}

// atSpace divides after the first word, unless a mark follows it or a tab or a
// wide gap comes later.
func atSpace(line string) (left, right string, ok bool) {
	if left, right, ok = divideAnyhow(line); ok && (!strings.Contains(left, " ") && !strings.HasPrefix(right, " ") && marksFirstWord(line, left) || strings.Contains(line, "\t")) {
		return left, right, true
	}
	return atFirst(" ", "\u00a0")(line)
}

// marksFirstWord tells "IV: intravenous" from "I:E inspiratory to expiratory".
func marksFirstWord(line, word string) bool {
	after := line[len(word):]
	return strings.ContainsAny(after[:min(len(after), 2)], " \t")
}

// divideAnyhow divides a line at whichever mark comes first, preferring those
// with spaces around them.
func divideAnyhow(line string) (left, right string, ok bool) {
	const spaced = 5
	for _, group := range [][]divider{dividers[:spaced], dividers[spaced:]} {
		for _, divide := range group {
			if l, r, found := divide(line); found && (!ok || len(strings.TrimSpace(l)) < len(left)) {
				left, right, ok = strings.TrimSpace(l), strings.TrimSpace(r), true
			}
		}
		if ok {
			break
		}
	}
	return left, right, ok
}

// divideEvident divides a line of free text, if that is evidently an entry.
func divideEvident(line string) (left, right string, ok bool) {
	left, right, ok = divideAnyhow(line)
	return left, right, ok && resemblesEntry(left, right)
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
	for _, bullet := range []string{"- ", "* ", "+ ", "• ", "•\t"} {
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
	if !ok {
		r.emptyTable = onlyComments(source)
		return nil
	}
	t := &table{reader: r, uncommented: true}
	var cells []string
	started := false
	for number, line := range numberedLines(source) {
		if line = withoutBullet(line); isDecoration(line) {
			continue
		}
		left, right, ok := divide(line)
		left, right = strings.TrimSpace(left), strings.TrimSpace(right)
		if isComment(line) && !(ok && startsWithSign(left, right)) {
			continue
		}
		if !ok {
			left, right, ok = divideStray(line)
		}
		rec := record{number: number}
		switch {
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

// divideStray divides a line that is not written as the others are.
func divideStray(line string) (left, right string, ok bool) {
	if left, right, ok = divideAnyhow(line); ok && (!strings.Contains(left, " ") || resemblesEntry(left, right)) {
		return left, right, true
	}
	left, right, ok = strings.Cut(line, " ")
	return left, right, ok && fits(left, right) && (isAcronym(left) || !hasCapital(left))
}

func hasCapital(s string) bool { return s != strings.ToLower(s) }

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
