package text

import (
	"regexp"
	"slices"
	"strings"
)

// inlineReach is the longest stretch of code or mathematics within a paragraph, in bytes.
const inlineReach = 400

// Verbatim returns the stretches of s that are not prose, in order: code and mathematics as
// Markdown, reStructuredText, Org and LaTeX mark them, URLs, addresses and the targets of links.
func Verbatim(s string) (spans []Span) {
	prose := 0
	for start := 0; start < len(s); {
		end := lineEnd(s, start)
		if from, to := blockAt(s, start, end); to > 0 {
			spans = append(appendInline(spans, s, prose, from), Span{from, to})
			prose, end = to, to
		}
		start = end
	}
	return appendInline(spans, s, prose, len(s))
}

func lineEnd(s string, start int) int {
	if i := strings.IndexByte(s[start:], '\n'); i >= 0 {
		return start + i + 1
	}
	return len(s)
}

// proseDirectives are those of reStructuredText whose body is for people.
var proseDirectives = strings.Fields("note warning admonition caution attention important tip hint danger seealso topic sidebar glossary rubric table list-table flat-table")

var (
	codeElements = []string{"code", "pre", "kbd", "samp", "script", "style"}
	linkTarget   = regexp.MustCompile(`^\[[^]^]+\]:\s*\S*[/.#]\S*(\s+".*")?$`)
)

// blockAt returns the block that a line opens, which may start after it; to is 0 if it opens none.
func blockAt(s string, start, end int) (from, to int) {
	line := strings.TrimSpace(s[start:end])
	if len(line) < 2 {
		return 0, 0
	}
	until := func(closing string) (int, int) {
		for at := end; at < len(s); at = lineEnd(s, at) {
			if next := strings.TrimLeft(s[at:lineEnd(s, at)], " \t>"); len(next) >= len(closing) && strings.EqualFold(next[:len(closing)], closing) {
				return start, lineEnd(s, at)
			}
		}
		return start, len(s)
	}
	switch {
	case isFence(s, start, line):
		return until(line[:len(line)-len(strings.TrimLeft(line, line[:1]))])
	case line[0] == '[' && linkTarget.MatchString(line):
		return start, end
	case line[0] == '<' && !strings.Contains(line, "</"):
		if name := line[1:strings.IndexAny(line+">", "> ")]; slices.Contains(codeElements, name) && strings.Contains(s[end:min(len(s), end+1<<16)], "</"+name+">") {
			return start, lineEnd(s, end+strings.Index(s[end:], "</"+name+">"))
		}
	case line == "$$":
		return until("$$")
	case line == `\[`:
		return until(`\]`)
	case line[0] == '#' && strings.HasPrefix(strings.ToLower(line), "#+begin_src"):
		return until("#+end_src")
	case strings.HasPrefix(line, `\begin{`):
		name, _, _ := strings.Cut(line[len(`\begin{`):], "}")
		if slices.Contains(strings.Fields("verbatim lstlisting minted equation align gather multline eqnarray displaymath tikzpicture"), strings.TrimSuffix(name, "*")) &&
			!strings.Contains(line, `\end{`) {
			return until(`\end{` + name)
		}
	case strings.HasPrefix(line, ".. "): // a directive, a link's target or a comment
		if name, _, _ := strings.Cut(line[3:], "::"); !slices.Contains(proseDirectives, name) && line[3] != '[' {
			return start, indentedEnd(s, end, indentOf(s[start:end]))
		}
	case strings.HasSuffix(line, "::"):
		if to := indentedEnd(s, end, indentOf(s[start:end])); to > end {
			return end, to
		}
	}
	return 0, 0
}

// isFence tells a fence from the underline of a heading, which has no name after it and follows a line of its own length.
func isFence(s string, start int, line string) bool {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return false
	}
	name := strings.TrimLeft(line, line[:1])
	above := strings.TrimRight(s[max(0, start-len(line)-80):max(0, start-1)], "\r")
	above = strings.TrimSpace(above[strings.LastIndexByte(above, '\n')+1:])
	return !strings.Contains(name, line[:1]) && (name != "" || len(line) <= 4 && (above == "" || len(above) > len(line)))
}

func indentOf(line string) (width int) {
	for i := 0; i < len(line) && (line[i] == ' ' || line[i] == '\t'); i++ {
		if width++; line[i] == '\t' {
			width = (width + 7) &^ 7
		}
	}
	return width
}

// indentedEnd returns the end of the lines from start that are blank or indented deeper than depth.
func indentedEnd(s string, start, depth int) int {
	for start < len(s) {
		end := lineEnd(s, start)
		if line := s[start:end]; indentOf(line) <= depth && strings.TrimSpace(line) != "" {
			break
		}
		start = end
	}
	return start
}

var opensInline = [256]bool{'`': true, '$': true, ':': true, '@': true, ']': true, '\\': true, '<': true}

func appendInline(spans []Span, s string, done, end int) []Span {
	for i := done; i < end; i++ {
		if !opensInline[s[i]] {
			continue
		}
		if back, length := inlineAt(s[max(done, i-inlineReach):i], s[i:min(end, i+5*inlineReach)]); length > 0 {
			spans = append(spans, Span{i - back, i + length})
			done, i = i+length, i+length-1
		}
	}
	return spans
}

// inlineAt returns how far a stretch reaches back and on from the sign that starts rest.
func inlineAt(before, rest string) (back, length int) {
	through := func(opening int, closing string) int {
		paragraph := rest[opening:min(len(rest), inlineReach)]
		if i := strings.Index(paragraph, closing); i > 0 && !strings.Contains(paragraph[:i], "\n\n") {
			return opening + i + len(closing)
		}
		return 0
	}
	address := func() (int, int) {
		return len(before) - 1 - strings.LastIndexAny(before, " \t\n(<[\""), len(strings.TrimRight(rest[:strings.IndexAny(rest+" ", " \t\r\n<>\"")], ".,;:)"))
	}
	switch {
	case len(rest) < 3:
	case rest[0] == '`':
		ticks := len(rest) - len(strings.TrimLeft(rest[:3], "`")) - len(rest[3:])
		if quote := through(ticks, "''"); ticks == 2 && quote > 0 && !strings.Contains(rest[2:quote], "`") { // LaTeX's quotation marks
			return 0, 2
		}
		return 0, through(ticks, rest[:ticks])
	case strings.HasPrefix(rest, "$$"):
		return 0, through(2, "$$")
	case rest[0] == '$': // as Pandoc has it, so that "$5 or $6" is money
		if n := through(1, "$"); n > 0 && rest[1] > ' ' && rest[n-2] > ' ' && (n == len(rest) || rest[n]-'0' > 9) {
			return 0, n
		}
	case strings.HasPrefix(rest, `\(`):
		return 0, through(2, `\)`)
	case strings.HasPrefix(rest, "]("):
		return 0, LinkTarget(rest)
	case strings.HasPrefix(rest, "<!--"):
		return 0, through(4, "-->")
	case strings.HasPrefix(rest, "]["):
		return 0, through(1, "]")
	case rest[0] == '<' && rest[1]-'a' < 26:
		name := rest[1:strings.IndexAny(rest+">", "> \n")]
		if slices.Contains(codeElements, name) {
			return 0, through(1, "</"+name+">")
		} else if tag := through(1, ">"); strings.Contains(rest[:tag], `="`) {
			return 0, tag
		}
	case strings.HasPrefix(rest, "://"), rest[0] == '@' && IsWordRune(rune(rest[1])):
		return address()
	}
	return 0, 0
}

// LinkTarget returns the length of the "](target)" of a Markdown link that s starts with, or 0.
func LinkTarget(s string) int {
	if !strings.HasPrefix(s, "](") {
		return 0
	}
	for i, depth := 1, 0; i < min(len(s), inlineReach) && !strings.HasPrefix(s[i:], "\n\n"); i++ {
		switch s[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// Within reports whether a span touches any of some spans, which are in order.
func (span Span) Within(spans []Span) bool {
	i, _ := slices.BinarySearchFunc(spans, span.Start, func(other Span, start int) int { return other.End - 1 - start })
	return i < len(spans) && spans[i].Start < span.End
}
