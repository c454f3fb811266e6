package format

import "strings"

// readBib reads the entries of bib2gls, and passes over the citations,
// strings and preambles that a .bib file may also hold.
func (r *reader) readBib(source string) error {
	source = withoutBibComments(source)
	return r.emitTeX(func(yield func(texEntry) bool) {
		for line, piece := range pieces(source, '@', startsBibEntry) {
			kind := commandName(piece[1:])
			if !isGlossaryKind(strings.ToLower(kind)) {
				continue
			}
			body, _, closed := cutGroup(piece[1+len(kind):], '{')
			entry := texEntry{line: line}
			if !closed {
				_, body, _ = strings.Cut(piece, "{")
				entry.problem = unclosedBrace
			}
			label, keys, _ := strings.Cut(body, ",")
			entry.label, entry.keys = strings.TrimSpace(label), parseKeys(keys)
			if !yield(entry) {
				return
			}
		}
	})
}

func startsBibEntry(s string) bool {
	kind := commandName(s[1:])
	return kind != "" && strings.HasPrefix(strings.TrimLeft(s[1+len(kind):], " \t\n"), "{")
}

func isGlossaryKind(kind string) bool {
	return kind == "symbol" || strings.HasSuffix(kind, "entry") || strings.Contains(kind, "acronym") || strings.Contains(kind, "abbreviation")
}

// withoutBibComments empties comment lines. Elsewhere in a .bib file, % is text.
func withoutBibComments(source string) string {
	var kept strings.Builder
	kept.Grow(len(source) + 1)
	for _, line := range numberedLines(source) {
		if !strings.HasPrefix(strings.TrimSpace(line), "%") {
			kept.WriteString(line)
		}
		kept.WriteByte('\n')
	}
	return kept.String()
}
