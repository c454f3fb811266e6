package format

import "strings"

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

// atSpace divides after the first word, unless a mark follows it or a tab comes later.
func atSpace(line string) (left, right string, ok bool) {
	if left, right, ok = divideAnyhow(line); ok && (marksFirstWord(line, left) || strings.Contains(line, "\t")) {
		return left, right, true
	}
	return atFirst(" ", "\u00a0")(line)
}

// marksFirstWord tells "IV: intravenous" from "I:E inspiratory to expiratory".
func marksFirstWord(line, word string) bool {
	after := line[len(word):]
	return !strings.Contains(word, " ") && strings.ContainsAny(after[:min(len(after), 2)], " \t")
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

// divideStray divides a line that is not written as the others are.
func divideStray(line string) (left, right string, ok bool) {
	if left, right, ok = divideAnyhow(line); ok && (!strings.Contains(left, " ") || resemblesEntry(left, right)) {
		return left, right, true
	}
	left, right, ok = strings.Cut(line, " ")
	return left, right, ok && fits(left, right) && (isAcronym(left) || !hasCapital(left))
}

func hasCapital(s string) bool { return s != strings.ToLower(s) }
