package detect

import (
	"strings"

	"longform/internal/contraction"
	"longform/internal/text"
)

// Spelling returns a pair's two forms, each on one line and without markup.
func (p Pair) Spelling(s string) (short, long string) {
	return text.Squeeze(s[p.Short.Start:p.Short.End]), Unwrap(s[p.Long.Start:p.Long.End])
}

// Sense is Spelling in the singular, as a dictionary would list it.
func (p Pair) Sense(s string) (short, long string) { return contraction.Singular(p.Spelling(s)) }

// Unwrap puts a long form on one line. A hyphen that ends a line goes if it split a word.
func Unwrap(long string) string {
	if !strings.ContainsAny(long, "\n*`#>") {
		return text.Squeeze(long)
	}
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
	return text.Squeeze(emphasis.Replace(joined))
}

var emphasis = strings.NewReplacer("*", "", "`", "")

// IsProse is false for a pair that is more likely to be code.
func IsProse(spelled string) bool {
	return !strings.ContainsFunc(spelled, func(r rune) bool { return r < ' ' || r >= 0x7f && r < 0xa0 || strings.ContainsRune("_={};|\\", r) })
}

// American folds a long form, British spellings included, for the key that its variants share.
func American(long string) string { return american.Replace(text.Fold(long)) }

var american = strings.NewReplacer("our", "or", "isation", "ization", "ise", "ize", "ising", "izing", "yse", "yze", "ae", "e", "oe", "e", "centre", "center", "sulph", "sulf", "programme", "program")

// IsRoman is true for numerals up to XXXIX. Those with L, C, D or M are more often abbreviations.
func IsRoman(s string) bool {
	switch strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(s, "X"), "X"), "X") {
	case "", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX":
		return true
	}
	return false
}

// IsSmallWord reports whether a word is an article, a preposition or the like in one of the
// languages that the detector knows, and whether it is one that joins the words of a name.
func IsSmallWord(word string) (small, joins bool) {
	part := smallWords()[hashLower(word)].part
	return part != contentWord, part != contentWord && part != smallWord
}

// GuessLanguage judges by the small words at the start of a text. One that has none passes for English.
func GuessLanguage(s string) (isEnglish, isGerman bool) {
	guess := guessLanguage(s)
	return guess == english, guess == german
}
