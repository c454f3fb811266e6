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
	latexAcronym  = regexp.MustCompile(`\\(?:newacronym|newabbreviation)(?:\[[^]]*\])?\{[^{}]*\}\{([^{}]+)\}\{([^{}]+)\}|\\(?:acro|acrodef|newacro)\{([^{}]+)\}\{([^{}]+)\}`)
	latexDash     = regexp.MustCompile(`\pL--\pL`)
	// latexCode is a comment, or a command whose argument is not for readers.
	latexCode = regexp.MustCompile(`(?m)\\[%\\]|%.*$|\\(?:[a-z]*cite[a-z]*|[a-zA-Z]*ref|label|url|texttt|input|include[a-z]*|usepackage|documentclass|bibliography[a-z]*|[gG]ls[a-z]*|ac[slfp]*)\b\*?(?:\[[^]]*\])*\{[^{}]*\}`)
)

func isLaTeX(name string) bool { return strings.EqualFold(filepath.Ext(name), ".tex") }

func latexSource(source string) Text {
	t := Text{Text: source}
	for _, at := range latexCode.FindAllStringIndex(source, -1) {
		if source[at[0]] == '%' || at[1]-at[0] > 2 { // not an escaped sign
			t.Code = append(t.Code, text.Span{Start: at[0], End: at[1]})
		}
	}
	stars := func(n int) string { return strings.Repeat("*", n) }
	t.undressed = strings.ReplaceAll(source, "~", " ")
	for range 2 { // one command within another
		t.undressed = latexDressing.ReplaceAllStringFunc(t.undressed, func(command string) string {
			start := strings.IndexByte(command, '{') + 1
			return stars(start) + command[start:len(command)-1] + "*"
		})
	}
	t.undressed = latexAcronym.ReplaceAllStringFunc(t.undressed, func(command string) string {
		parts := latexAcronym.FindStringSubmatch(command)
		pair := parts[1] + parts[3] + " (" + parts[2] + parts[4] + ")"
		return strings.Map(starUnlessWide, command[:len(command)-len(pair)]) + pair
	})
	t.undressed = latexDash.ReplaceAllStringFunc(t.undressed, func(words string) string { return strings.Replace(words, "--", "-*", 1) })
	return t
}

// starUnlessWide keeps the number of both bytes and code points.
func starUnlessWide(r rune) rune {
	if r < utf8.RuneSelf && r != '\n' {
		return '*'
	}
	return r
}

// readLaTeX leaves out the dressing, the comments and the references.
func readLaTeX(source string) Text {
	t := latexSource(source)
	var prose strings.Builder
	done := 0
	for _, code := range append(t.Code, text.Span{Start: len(source)}) {
		for i := done; i < code.Start; i++ {
			if t.undressed[i] != '*' || source[i] == '*' {
				prose.WriteByte(t.undressed[i])
			}
		}
		done = code.End
	}
	return Text{Text: prose.String()}
}
