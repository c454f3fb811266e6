package index

import (
	"github.com/blevesearch/bleve/v2/document"
	bleveIndex "github.com/blevesearch/bleve_index_api"
)

// analysedField hands an analysis to Bleve as a text field's tokens.
type analysedField struct {
	*document.TextField
	analysis    *analysis
	locations   []bleveIndex.TokenLocation
	frequencies bleveIndex.TokenFrequencies
}

func newAnalysedField(a *analysis, locations []bleveIndex.TokenLocation) *analysedField {
	options := bleveIndex.IndexField | bleveIndex.IncludeTermVectors
	return &analysedField{TextField: document.NewTextFieldWithIndexingOptions(textField, nil, nil, options), analysis: a, locations: locations}
}

// sharedLocations has a location for each position. Phrases need no byte
// offsets, so every document of a batch can point into the one table.
func sharedLocations(batch []*analysis) []bleveIndex.TokenLocation {
	longest := 0
	for _, a := range batch {
		longest = max(longest, len(a.places))
	}
	locations := make([]bleveIndex.TokenLocation, longest+1)
	for i := range locations {
		locations[i].Position = i
	}
	return locations
}

// Analyze groups the places by key. Bleve calls it on its own workers.
func (f *analysedField) Analyze() {
	a := f.analysis
	tokens := make([]bleveIndex.TokenFreq, len(a.keys))
	for _, p := range a.places {
		tokens[p.key].SetFrequency(tokens[p.key].Frequency() + 1)
	}
	f.frequencies = make(bleveIndex.TokenFrequencies, len(a.keys))
	room := make([]*bleveIndex.TokenLocation, len(a.places))
	for i, key := range a.keys {
		n := tokens[i].Frequency()
		tokens[i].Term, tokens[i].Locations, room = []byte(key), room[:0:n], room[n:]
		f.frequencies[key] = &tokens[i]
	}
	for _, p := range a.places {
		tokens[p.key].Locations = append(tokens[p.key].Locations, &f.locations[p.position])
	}
}

func (f *analysedField) AnalyzedLength() int { return len(f.analysis.places) }

func (f *analysedField) AnalyzedTokenFrequencies() bleveIndex.TokenFrequencies { return f.frequencies }
