package format

import (
	"cmp"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"longform/internal/text"
)

// texEntry is an entry of a LaTeX or bib2gls file, still in markup.
type texEntry struct {
	line    int
	label   string
	keys    map[string]string
	short   string
	long    string
	problem string
}

const unclosedBrace = "an argument is missing, or a brace is not closed"

func (r *reader) readLaTeX(source string) error {
	source = withoutTeXComments(source)
	return r.emitTeX(func(yield func(texEntry) bool) {
		for line, command := range pieces(source, '\\', func(s string) bool { return texArguments(commandName(s[1:])) != "" }) {
			entry, used := parseTeXCommand(command)
			if entry.line = line; used && !yield(entry) {
				return
			}
		}
	})
}

// texArguments spells a defining command's arguments: l is the label, s the
// short form, d the long form and k a list of keys. Capitals are optional.
func texArguments(command string) string {
	switch command {
	case "newacronym", "newabbreviation":
		return "Klsd"
	case "acro", "acrodef", "newacro":
		return "lSd"
	case "DeclareAcronym", "newglossaryentry":
		return "lk"
	case "nomenclature":
		return "Lsd"
	}
	return ""
}

var texParameter = regexp.MustCompile(`(^|[^\\])#\d`)

// parseTeXCommand reports whether a command is used, and not merely named or
// made part of a macro.
func parseTeXCommand(command string) (texEntry, bool) {
	name := commandName(command[1:])
	rest := command[1+len(name):]
	var entry texEntry
	if next := strings.TrimSpace(rest); next == "" || next[0] != '{' && next[0] != '[' {
		return entry, false
	}
	for _, argument := range texArguments(name) {
		optional, opening := argument < 'a', byte('{')
		if optional {
			opening = '['
		}
		value, after, ok := cutGroup(rest, opening)
		if !ok && !optional {
			entry.short, entry.problem = cmp.Or(entry.short, entry.label), unclosedBrace
			return entry, true
		}
		rest = after
		switch argument {
		case 'l', 'L':
			entry.label = value
		case 's', 'S':
			entry.short = cmp.Or(value, entry.label)
		case 'd':
			entry.long = value
		default:
			entry.keys = parseKeys(value)
		}
	}
	return entry, !strings.Contains(entry.label, "#") || !texParameter.MatchString(entry.label)
}

// pieces cuts a text before each mark that starts an entry, and yields the
// pieces with their lines. An unclosed brace thus spoils only its own entry.
func pieces(source string, mark byte, starts func(string) bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, startLine, line := -1, 0, 1
		for i := range len(source) {
			if source[i] == '\n' {
				line++
			}
			if source[i] != mark || !starts(source[i:]) {
				continue
			}
			if start >= 0 && !yield(startLine, source[start:i]) {
				return
			}
			start, startLine = i, line
		}
		if start >= 0 {
			yield(startLine, source[start:])
		}
	}
}

// emitTeX goes through the entries twice if one refers to another by its label.
func (r *reader) emitTeX(entries iter.Seq[texEntry]) error {
	var shorts map[string]string
	converter := texConverter{shortOf: func(label string) string {
		if shorts == nil {
			shorts = map[string]string{}
			for e := range entries {
				if short := e.shortForm(); len(short) <= longestShortForm {
					shorts[e.label] = texConverter{}.plain(short)
				}
			}
		}
		return shorts[label]
	}}
	for e := range entries {
		if err := r.emit(e.row(converter)); err != nil {
			return err
		}
	}
	return nil
}

func (e texEntry) shortForm() string {
	return cmp.Or(e.short, e.keys["short"], e.keys["name"], e.label)
}

func (e texEntry) row(c texConverter) Row {
	row := Row{Number: e.line, Problem: e.problem}
	row.Abbreviation = c.plain(e.shortForm())
	row.Definition = c.plain(cmp.Or(e.long, e.keys["long"]))
	row.Notes = c.plain(e.keys["description"])
	if row.Definition == "" {
		row.Definition, row.Notes = row.Notes, ""
	}
	for key, value := range e.keys {
		if strings.ContainsAny(key, " \n{}") {
			row.Problem = cmp.Or(row.Problem, "has stray text between its keys: remove it, or put it in braces")
		}
		switch key {
		case "short", "long", "name", "description":
		case "tag", "class":
			row.Domains = SplitDomains(c.plain(e.keys["tag"] + "," + e.keys["class"]))
		default:
			if value = c.plain(value); value != "" {
				row.setExtra(key, value)
			}
		}
	}
	return row
}

func withoutTeXComments(source string) string {
	var kept strings.Builder
	kept.Grow(len(source) + 1)
	for _, line := range numberedLines(source) {
		for i := 0; i < len(line); i++ {
			switch line[i] {
			case '\\':
				i++
			case '%':
				line = line[:i]
			}
		}
		kept.WriteString(line)
		kept.WriteByte('\n')
	}
	return kept.String()
}

// cutGroup takes an argument in braces or square brackets. Without one, rest is s.
func cutGroup(s string, opening byte) (inner, rest string, ok bool) {
	group := strings.TrimLeft(s, " \t\n")
	if group == "" || group[0] != opening {
		return "", s, false
	}
	closing := byte('}')
	if opening == '[' {
		closing = ']'
	}
	end := indexOutsideBraces(group[1:], closing)
	if end < 0 {
		return "", s, false
	}
	return group[1 : 1+end], group[2+end:], true
}

func indexOutsideBraces(s string, wanted byte) int {
	for i, depth := 0, 0; i < len(s); i++ {
		switch {
		case s[i] == wanted && depth == 0:
			return i
		case s[i] == '\\':
			i++
		case s[i] == '{':
			depth++
		case s[i] == '}':
			depth--
		}
	}
	return -1
}

// parseKeys reads `short = RAM, long = {random-access memory}`.
func parseKeys(list string) map[string]string {
	if isBlank(list) {
		return nil
	}
	keys := map[string]string{}
	for len(keys) < maxColumns {
		key, rest, ok := strings.Cut(list, "=")
		if !ok {
			break
		}
		key = key[strings.LastIndexByte(key, ',')+1:]
		rest = strings.TrimSpace(rest)
		closing := byte(',')
		if strings.HasPrefix(rest, `"`) && strings.Contains(rest[1:], `"`) {
			rest, closing = rest[1:], '"'
		}
		end := indexOutsideBraces(rest, closing)
		if end < 0 {
			end = len(rest)
		}
		keys[strings.ToLower(strings.TrimSpace(key))], list = strings.TrimSpace(rest[:end]), rest[end:]
	}
	return keys
}

// writeLaTeX writes commands for the glossaries package.
func writeLaTeX(w io.Writer, table Table) error {
	escaper := strings.NewReplacer(
		`\`, `\textbackslash{}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`,
		"|", `\textbar{}`, `"`, `\textquotedbl{}`, "`", `\textasciigrave{}`, "---", "-{}-{}-{}", "--", "-{}-{}", "''", "'{}'{}",
		"{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "%", `\%`,
	)
	braced := func(s string) string { return "{" + escaper.Replace(text.Squeeze(s)) + "}" }
	uses := map[string]int{}
	return table.writeEach(w, "", "", func(e Entry) (string, error) {
		label := texLabel(e.Abbreviation)
		if uses[label]++; uses[label] > 1 {
			label += "-" + strconv.Itoa(uses[label])
		}
		options := ""
		if e.Notes != "" {
			options = "[description=" + braced(e.Notes) + "]"
		}
		return `\newacronym` + options + "{" + label + "}" + braced(e.Abbreviation) + braced(e.Definition) + "\n", nil
	})
}

// texLabel keeps only what every TeX engine accepts in a label.
func texLabel(short string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(short)), "entry")
}
