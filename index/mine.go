package index

import (
	"strings"

	"longform/dictionary/match"
	"longform/internal/contraction"
	"longform/internal/detect"
	"longform/internal/text"
)

const (
	// minedAbove is stricter than extraction: a wrong pair here would stay in everyone's look-ups.
	minedAbove = 0.8
	// firstMinedID is above any entry's id, and the ids that follow are still exact in JavaScript.
	firstMinedID = 1 << 52
)

// IsMined reports whether an id is a mined sense's and not an entry's.
func IsMined(id int64) bool { return id >= firstMinedID }

type minedUse struct {
	sense                              int64
	abbreviation, definition, sentence string
}

// mine returns the first definition of each sense in s.
func mine(model *detect.Model, s string) (uses []minedUse) {
	seen := map[int64]bool{}
	for _, p := range model.Pairs(s) {
		short, long := singular(text.Squeeze(s[p.Short.Start:p.Short.End]), unwrap(s[p.Long.Start:p.Long.End]))
		sense := firstMinedID | int64(match.HashSense(match.SenseKey(short, long))%firstMinedID)
		if p.Confidence > minedAbove && !seen[sense] && !strings.ContainsFunc(short+long, isNoProse) {
			around := text.SentenceAround(s, text.Span{Start: min(p.Short.Start, p.Long.Start), End: max(p.Short.End, p.Long.End)})
			seen[sense], uses = true, append(uses, minedUse{sense, short, long, text.Squeeze(s[around.Start:around.End])})
		}
	}
	return uses
}

func isNoProse(r rune) bool {
	return r < ' ' || r >= 0x7f && r < 0xa0 || strings.ContainsRune("_={};|\\", r)
}

// unwrap puts a long form on one line. A hyphen that ends a line goes if it split a word.
func unwrap(long string) string {
	var joined string
	for line := range strings.Lines(long) {
		line = strings.Trim(line, " \t\r\n*#>") // the margin of a comment or a quotation
		start, broken := strings.CutSuffix(joined, "-")
		rest, _, _ := strings.Cut(line, " ")
		switch first := start[strings.LastIndexAny(start, " -")+1:]; {
		case !broken:
			joined += " " + line
		case contraction.IsCommonWord(first+rest) || !contraction.IsCommonWord(first) || !contraction.IsCommonWord(rest):
			joined = start + line
		default:
			joined += line
		}
	}
	return text.Squeeze(strings.NewReplacer("*", "", "`", "").Replace(joined))
}

// singular turns "KPIs, key performance indicators" into the sense that people look up.
func singular(short, long string) (string, string) {
	stem, plural := strings.CutSuffix(short, "s")
	stem = strings.TrimRight(stem, "'’")
	if !plural || len(stem) < 2 || stem[len(stem)-1] > 'Z' || !strings.HasSuffix(long, "s") {
		return short, long
	}
	for _, change := range [][2]string{{"ies", "y"}, {"yses", "ysis"}, {"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"}, {"uses", "us"}} {
		base, fits := strings.CutSuffix(long, change[0])
		if lastWord := long[strings.LastIndexAny(long, " -")+1 : len(long)-1]; fits && (change[1] == "ysis" || !contraction.IsCommonWord(lastWord)) {
			return stem, base + change[1]
		}
	}
	if strings.HasSuffix(long, "ss") {
		return stem, long
	}
	return stem, long[:len(long)-1]
}
