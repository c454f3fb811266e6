package contraction

import "strings"

// Singular turns "KPIs, key performance indicators" into the sense that people look up.
func Singular(short, long string) (string, string) {
	stem, plural := strings.CutSuffix(short, "s")
	stem = strings.TrimRight(stem, "'’")
	if !plural || len(stem) < 2 || stem[len(stem)-1] > 'Z' {
		return short, long
	}
	head, rest := splitHead(long)
	if !strings.HasSuffix(head, "s") {
		head, rest = long, ""
	}
	start := strings.LastIndexAny(head, " -") + 1
	return stem, head[:start] + singularWord(head[start:]) + rest
}

// splitHead cuts "point of interest" after the word that takes the plural.
func splitHead(long string) (head, rest string) {
	head, _, _ = strings.Cut(long, " of ")
	return head, long[len(head):]
}

func singularWord(word string) string {
	if lower := strings.ToLower(word); strings.HasSuffix(lower, "ss") || lower == "species" || lower == "series" || lower == "status" {
		return word
	}
	for _, change := range [][2]string{{"yses", "ysis"}, {"oses", "osis"}, {"dices", "dex"}, {"ices", "ix"}, {"ies", "y"}, {"s", ""}, {"es", ""}} {
		if base, fits := strings.CutSuffix(word, change[0]); fits && IsWord(base+change[1]) && len(base) > 1 {
			return base + change[1]
		}
	}
	return strings.TrimSuffix(word, "s")
}

// Plural returns a long form's plural, or the long form if no listed word is that.
func Plural(long string) string {
	head, rest := splitHead(long)
	start := strings.LastIndexAny(head, " -") + 1
	for _, change := range [][2]string{{"sis", "ses"}, {"y", "ies"}, {"", "s"}, {"", "es"}} {
		if base, fits := strings.CutSuffix(head[start:], change[0]); fits && IsWord(base+change[1]) {
			return head[:start] + base + change[1] + rest
		}
	}
	return long
}
