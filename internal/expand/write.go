package expand

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"longform/internal/contraction"
)

// Rewrite puts each sure meaning in place of its abbreviation. A definition stays as it is.
func Rewrite(s string, expansions []Expansion) string {
	return writeOut(s, expansions, func(e Expansion) string { return e.InPlace(s) })
}

// Annotate puts each sure meaning in brackets after its abbreviation, the first time that it means that.
func Annotate(s string, expansions []Expansion) string {
	last := map[string]string{}
	for _, e := range expansions {
		if _, seen := last[e.Text]; !seen && e.Defines {
			last[e.Text] = *e.Definition
		} else if !seen {
			last[e.Text] = ""
		}
	}
	return writeOut(s, expansions, func(e Expansion) string {
		if last[e.Text] == *e.Definition {
			return e.Text
		}
		if last[e.Text] = *e.Definition; e.Warning != "" {
			return e.Text + " [" + *e.Definition + ". " + e.Warning + "]"
		}
		return e.Text + " [" + *e.Definition + "]"
	})
}

func writeOut(s string, expansions []Expansion, write func(Expansion) string) string {
	var out strings.Builder
	done := 0
	for _, e := range slices.SortedStableFunc(slices.Values(expansions), func(a, b Expansion) int { return a.Start - b.Start }) {
		if e.Sure && !e.Defines && e.Bytes.Start >= done {
			out.WriteString(s[done:e.Bytes.Start])
			out.WriteString(write(e))
			done = e.Bytes.End
		}
	}
	return out.String() + s[done:]
}

// Long is the definition, or nothing, without the capital that it had for starting a sentence.
func (m *Meaning) Long() string {
	long := *cmp.Or(m.Definition, new(""))
	_, size := utf8.DecodeRuneInString(long)
	head, _, _ := strings.Cut(strings.ReplaceAll(long, "-", " "), " ")
	if (m.Source == FromDefinition || m.Source == FromText) && long[size:] == strings.ToLower(long[size:]) && contraction.IsCommonWord(head) {
		return strings.ToLower(long)
	}
	return long
}

// InPlace returns the definition as it would be written where the abbreviation stands in s.
func (e Expansion) InPlace(s string) string {
	long, before := e.Long(), s[max(0, e.Bytes.Start-8):e.Bytes.Start]
	first, size := utf8.DecodeRuneInString(long)
	own, _ := utf8.DecodeRuneInString(e.Text)
	switch gap := before[len(strings.TrimRightFunc(before, isNotAlphanumeric)):]; {
	case gap == "" && before != "": // 5mg
		long = " " + long
	case unicode.IsUpper(own) && (gap == before && len(before) == e.Bytes.Start || gapOf(gap) >= stopGap):
		long = string(unicode.ToUpper(first)) + long[size:]
	}
	// The last stop of "U.S." may have ended the sentence too.
	if rest := s[e.Bytes.End:]; strings.HasSuffix(e.Text, ".") && (strings.TrimSpace(rest[:min(len(rest), 2)]) == "" || strings.HasPrefix(rest, " The ")) {
		long += "."
	}
	return long
}

func isNotAlphanumeric(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
