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

// mine returns the first definition of each sense in a document.
func mine(model *detect.Model, d Document) (uses []minedUse) {
	s, declared := d.Text, detect.Declared(d.Text, d.Declared)
	seen := map[int64]bool{}
	for _, p := range append(declared, model.Pairs(s)...) {
		short, long := singular(text.Squeeze(s[p.Short.Start:p.Short.End]), unwrap(s[p.Long.Start:p.Long.End]))
		sense := firstMinedID | int64(match.HashSense(match.SenseKey(short, american.Replace(text.Fold(long))))%firstMinedID)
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
		switch start, broken := strings.CutSuffix(joined, "-"); {
		case !broken:
			joined += " " + line
		case contraction.HasOwnHyphen(start, line):
			joined += line
		default:
			joined = start + line
		}
	}
	return text.Squeeze(strings.NewReplacer("*", "", "`", "").Replace(joined))
}

// singular turns "KPIs, key performance indicators" into the sense that people look up.
func singular(short, long string) (string, string) {
	stem, plural := strings.CutSuffix(short, "s")
	stem = strings.TrimRight(stem, "'’")
	if !plural || len(stem) < 2 || stem[len(stem)-1] > 'Z' {
		return short, long
	}
	head, rest, _ := strings.Cut(long, " of ") // "points of interest"
	if !strings.HasSuffix(head, "s") {
		head, rest = long, ""
	} else if rest != "" {
		rest = " of " + rest
	}
	start := strings.LastIndexAny(head, " -") + 1
	return stem, head[:start] + singularWord(head[start:]) + rest
}

func singularWord(word string) string {
	if lower := strings.ToLower(word); strings.HasSuffix(lower, "ss") || lower == "species" || lower == "series" || lower == "status" {
		return word
	}
	for _, change := range [][2]string{{"yses", "ysis"}, {"oses", "osis"}, {"dices", "dex"}, {"ices", "ix"}, {"ies", "y"}, {"s", ""}, {"es", ""}} {
		if base, fits := strings.CutSuffix(word, change[0]); fits && contraction.IsWord(base+change[1]) && len(base) > 1 {
			return base + change[1]
		}
	}
	return strings.TrimSuffix(word, "s")
}

// american folds British spellings, for the key that variants share.
var american = strings.NewReplacer("our", "or", "isation", "ization", "ise", "ize", "ising", "izing", "yse", "yze", "ae", "e", "oe", "e", "centre", "center", "programme", "program")
