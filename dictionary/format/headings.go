package format

import (
	"slices"
	"strings"
	"unicode"

	"longform/internal/text"
)

// field is the part of Fields that a column fills.
type field int

const (
	abbreviation field = iota
	definition
	domains
	language
	notes
	provenance
	popularity
	warning
	fieldCount
	extra   = fieldCount
	dropped = fieldCount + 1
)

// fieldNames lists the fields' JSON names, which also head exported tables.
func fieldNames() []string {
	return []string{"abbreviation", "definition", "domains", "language", "notes", "source", "popularity", "warning"}
}

// extraPrefix marks a heading as a key of Extra, whatever the rest of it says.
const extraPrefix = "extra:"

// Headings in lower case and without spaces, best first.
const (
	shortHeadings = "abbreviation acronym abbr abbrev abbrv abrv abbreviated initialism shortform short shortname shorthand sf acro " +
		"contraction slang initials abkürzung abkuerzung akronym kürzel abréviation sigle acronyme abreviatura sigla acrónimo " +
		"abbreviazione acronimo afkorting förkortning skrót сокращение аббревиатура 缩写 略語 symbol code key"
	longHeadings = "standsfor whatitstandsfor expansion longform fullform fullname longname full long lf expanded expandedform " +
		"spelledout fulltext fulltitle fullterm meaning means whatitmeans sense definition def bedeutung langform signification " +
		"définition significado definición definição significato betekenis betydelse znaczenie расшифровка значение 全称 含义 意味"
	// These head the abbreviations unless a better heading does.
	eitherHeadings = "term title name word phrase begriff terme término"
	// These head the definitions only when nothing better does.
	proseHeadings = "description explanation desc beschreibung erklärung descripción descrição descrizione omschrijving"
)

// headingRanks gives each known heading its rank for each field, from 1.
var headingRanks = rankHeadings([fieldCount]string{
	abbreviation: shortHeadings + " " + eitherHeadings,
	definition:   longHeadings + " " + eitherHeadings + " value text translation " + proseHeadings,
	domains:      "domain category categories subject subjectarea topic field area tag discipline",
	language:     "language lang locale sprache langue idioma",
	notes:        "note comment remark " + proseHeadings + " usage info moreinfo detail",
	provenance:   "source reference citation url link",
	popularity:   "popularity frequency frequencies freq count occurrence weight häufigkeit fréquence",
	warning:      "warning caution",
})

func rankHeadings(lists [fieldCount]string) map[string]ranks {
	known := map[string]ranks{}
	for f, list := range lists {
		for i, heading := range strings.Fields(list) {
			r := known[heading]
			r[f] = i + 1
			known[heading] = r
		}
	}
	return known
}

// ranks says how well a heading names each field: 1 is best and 0 not at all.
type ranks [fieldCount]int

func (r ranks) namesShort() bool { return r[abbreviation] > 0 && r[definition] == 0 }
func (r ranks) namesLong() bool  { return r[definition] > 0 && r[abbreviation] == 0 }
func (r ranks) namesProse() bool { return r[definition] > 0 && r[notes] > 0 }
func (r ranks) namesPair() bool  { return r[abbreviation] > 0 || r[definition] > 0 }

// rankHeading looks a heading up whole, then by its first alternative, as in
// "Meaning (English)", then by its last word, as in "Medical abbreviation".
func rankHeading(heading string) ranks {
	const longestHeading, mostWords = 60, 3
	if len(heading) > longestHeading || strings.HasPrefix(heading, extraPrefix) {
		return ranks{}
	}
	folded := text.Fold(heading)
	first := folded
	if i := strings.IndexAny(folded, "/(["); i > 0 {
		first = folded[:i]
	}
	words := headingWords(first)
	for _, name := range []string{strings.Join(headingWords(folded), ""), strings.Join(words, "")} {
		if r := rankWord(name); r != (ranks{}) {
			return r
		}
	}
	if len(words) < 2 || len(words) > mostWords {
		return ranks{}
	}
	telling := []string{"abbreviation", "acronym", "meaning", "definition", "expansion", "description", "frequency"}
	if last := strings.TrimSuffix(words[len(words)-1], "s"); slices.Contains(telling, last) {
		return rankWord(last)
	}
	return ranks{}
}

func headingWords(folded string) []string {
	return strings.FieldsFunc(folded, func(r rune) bool { return !isAlphanumeric(r) })
}

func rankWord(word string) ranks {
	if r, ok := headingRanks[word]; ok || len(word) <= len("lfs") {
		return r
	}
	return headingRanks[strings.TrimSuffix(word, "s")]
}

// namesBoth reports whether one cell heads abbreviations and another definitions.
func namesBoth(cells []string) bool {
	roles := make([]ranks, len(cells))
	for i, cell := range cells {
		roles[i] = rankHeading(cell)
	}
	return coverBoth(roles)
}

func coverBoth(roles []ranks) bool {
	short, long, either := 0, 0, 0
	for _, r := range roles {
		switch {
		case r.namesShort():
			short = 1
		case r.namesLong():
			long = 1
		case r.namesPair():
			either++
		}
	}
	return short+long+either >= 2
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
