package index

import (
	"longform/dictionary/match"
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
		short, long := p.Sense(s)
		sense := firstMinedID | int64(match.HashSense(match.SenseKey(short, detect.American(long)))%firstMinedID)
		if p.Confidence > minedAbove && !seen[sense] && detect.IsProse(short+long) {
			around := text.SentenceAround(s, text.Span{Start: min(p.Short.Start, p.Long.Start), End: max(p.Short.End, p.Long.End)})
			seen[sense], uses = true, append(uses, minedUse{sense, short, long, text.Squeeze(s[around.Start:around.End])})
		}
	}
	return uses
}
