package format

import (
	"strings"
	"unicode"
)

// The most that is taken for an abbreviation where nothing marks it as one.
const (
	longestShortForm = 80
	mostShortWords   = 5
)

// fits reports whether long starts with the first letter of short and holds
// the others in order.
func fits(short, long string) bool {
	const longestCompared = 300
	if len(short) >= len(long) || len(short) > longestShortForm {
		return false
	}
	rest := strings.TrimLeftFunc(strings.ToLower(long[:min(len(long), longestCompared)]), func(r rune) bool { return !isAlphanumeric(r) })
	matched := false
	for _, r := range strings.ToLower(short) {
		if !isAlphanumeric(r) {
			continue
		}
		before, after, found := strings.Cut(rest, string(r))
		if !found || !matched && before != "" {
			return false
		}
		rest, matched = after, true
	}
	return matched
}

// isAcronym reports whether s is one word, at least half of it in capitals or
// digits, or with points between its letters.
func isAcronym(s string) bool {
	capitals, small := 0, 0
	for _, r := range s {
		switch {
		case unicode.IsSpace(r):
			return false
		case unicode.IsUpper(r) || unicode.IsDigit(r):
			capitals++
		case unicode.IsLower(r):
			small++
		}
	}
	points := strings.Count(s, ".")
	return max(capitals, points) >= max(2, small) && hasLetter(s)
}

// resemblesEntry reports whether two texts are evidently an abbreviation and
// its definition, in either order.
func resemblesEntry(left, right string) bool {
	return hasLetter(right) && !isURL(right) && (isAcronym(left) || fits(left, right) || isAcronym(right) && fits(right, left))
}

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

func isURL(s string) bool {
	return (strings.HasPrefix(s, "http://") || strings.HasPrefix(s, "https://")) && !strings.Contains(s, " ")
}
