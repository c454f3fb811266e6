package document

// LaTeX is not parsed. Its dressing is overwritten, byte for byte, with the asterisks that
// the detector already steps over, so that every offset is still the file's.

import (
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"longform/internal/text"
)

var (
	latexDressing = regexp.MustCompile(`\\(?:emph|text(?:bf|it|sc|rm|sf|sl|up)|underline|mbox)\{([^{}]*)\}`)
	latexAcronym  = regexp.MustCompile(`(?:\\new(?:acronym|abbreviation)(?:\[(?:[^]{]|\{[^}]*\})*\])?\s*\{[^{}]*\}|\\(?:acro|acrodef|newacro))\s*\{([^{}]+)\}(?:\[[^]]*\])?\s*\{([^{}]+)\}`)
	latexDash     = regexp.MustCompile(`\pL--\pL`)
	// latexCode is an escaped sign, code, or as its one group a comment or a reference.
	latexCode = regexp.MustCompile(`(?m)\\[%\\]|\\verb(?:\|[^|\n]*\||\+[^+\n]*\+|![^!\n]*!)|\\(?:url|texttt|[gG]ls[a-z]*|ac[slfp]*)\*?\{[^{}]*\}|` +
		`(%.*$|\\(?:[a-z]*cite[a-z]*|[a-zA-Z]*ref|label|input|include[a-z]*|usepackage|documentclass|bibliography[a-z]*)\*?(?:\[[^]]*\])*\{[^{}]*\})`)
)

func isLaTeX(name string) bool { return strings.EqualFold(filepath.Ext(name), ".tex") }

func latexSource(source string) Text {
	t := Text{Text: source}
	for _, at := range latexCode.FindAllStringIndex(source, -1) {
		if source[at[0]] == '%' || at[1]-at[0] > 2 { // not an escaped sign
			t.Code = append(t.Code, text.Span{Start: at[0], End: at[1]})
		}
	}
	t.undressed = strings.ReplaceAll(source, "~", " ")
	for range 2 { // one command within another
		t.undressed = latexDressing.ReplaceAllStringFunc(t.undressed, func(command string) string {
			start := strings.IndexByte(command, '{') + 1
			return overwrite(command[:start]) + command[start:len(command)-1] + "*"
		})
	}
	t.undressed = latexAcronym.ReplaceAllStringFunc(t.undressed, func(command string) string {
		at := latexAcronym.FindStringSubmatchIndex(command)
		return overwrite(command[:at[2]]) + command[at[2]:at[3]] + overwrite(command[at[3]:at[4]-1]) + "(" + command[at[4]:at[5]] + ")"
	})
	t.undressed = latexDash.ReplaceAllStringFunc(t.undressed, func(words string) string { return strings.Replace(words, "--", "-*", 1) })
	return t
}

// overwrite keeps the white space, and the number of both bytes and code points.
func overwrite(markup string) string {
	return strings.Map(func(r rune) rune {
		if r > ' ' && r < utf8.RuneSelf {
			return '*'
		}
		return r
	}, markup)
}

// readLaTeX leaves out the dressing, the comments and the references.
func readLaTeX(source string) Text {
	undressed, done := latexSource(source).Prose(), 0
	var prose strings.Builder
	for _, at := range append(latexCode.FindAllStringSubmatchIndex(source, -1), []int{2: len(source), 3: len(source)}) {
		for ; done < at[2]; done++ {
			if undressed[done] != '*' || source[done] == '*' {
				prose.WriteByte(undressed[done])
			}
		}
		done = max(done, at[3])
	}
	return Text{Text: prose.String()}
}
