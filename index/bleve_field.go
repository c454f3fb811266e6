package index

// Bleve would keep a record of five numbers for every word of a text, and building those was a third
// of indexing. Here each key of a document has one record, whose list of array positions
// holds the gaps between the key's places. Phrases are matched from those lists.

import (
	"context"
	"slices"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/blevesearch/bleve/v2/search"
	bleveQuery "github.com/blevesearch/bleve/v2/search/query"
	"github.com/blevesearch/bleve/v2/search/searcher"
	bleveIndex "github.com/blevesearch/bleve_index_api"
)

// analysedField hands an analysis to Bleve as a text field's tokens.
type analysedField struct {
	*document.TextField
	analysis    *analysis
	frequencies bleveIndex.TokenFrequencies
}

func newAnalysedField(a *analysis) *analysedField {
	options := bleveIndex.IndexField | bleveIndex.IncludeTermVectors
	return &analysedField{TextField: document.NewTextFieldWithIndexingOptions(textField, nil, nil, options), analysis: a}
}

// Analyze groups the places by key. Bleve calls it on its own workers.
func (f *analysedField) Analyze() {
	a := f.analysis
	tokens := make([]struct {
		bleveIndex.TokenFreq
		record      bleveIndex.TokenLocation
		records     [1]*bleveIndex.TokenLocation
		count, last int32
	}, len(a.keys))
	for _, p := range a.places {
		tokens[p.key].count++
	}
	f.frequencies = make(bleveIndex.TokenFrequencies, len(a.keys))
	room := make([]uint64, len(a.places))
	for i, key := range a.keys {
		t := &tokens[i]
		t.SetFrequency(int(t.count))
		t.record.ArrayPositions, room = room[:0:t.count], room[t.count:]
		t.records[0], t.Locations, f.frequencies[key] = &t.record, t.records[:], &t.TokenFreq
	}
	for _, p := range a.places {
		t := &tokens[p.key]
		t.record.ArrayPositions, t.last = append(t.record.ArrayPositions, uint64(p.position-t.last)), p.position
	}
}

func (f *analysedField) AnalyzedLength() int { return len(f.analysis.places) }

func (f *analysedField) AnalyzedTokenFrequencies() bleveIndex.TokenFrequencies { return f.frequencies }

// inARow is a query for keys that follow one another.
type inARow []string

// Searcher implements Bleve's Query.
func (keys inARow) Searcher(ctx context.Context, reader bleveIndex.IndexReader, m mapping.IndexMapping, options search.SearcherOptions) (search.Searcher, error) {
	all := bleveQuery.NewConjunctionQuery(nil)
	for _, key := range keys {
		all.AddQuery(&bleveQuery.TermQuery{Term: key, FieldVal: textField})
	}
	if len(keys) == 1 {
		return all.Conjuncts[0].Searcher(ctx, reader, m, options)
	}
	options.IncludeTermVectors = true
	holders, err := all.Searcher(ctx, reader, m, options)
	if err != nil {
		return nil, err
	}
	var starts []uint64
	return searcher.NewFilteringSearcher(ctx, holders, func(_ *search.SearchContext, d *search.DocumentMatch) bool {
		starts = keys.starts(starts[:0], d.FieldTermLocations)
		d.FieldTermLocations = d.FieldTermLocations[:0]
		return len(starts) > 0
	}), nil
}

// starts appends the positions at which the row starts, given a document's record for each key.
func (keys inARow) starts(starts []uint64, records []search.FieldTermLocation) []uint64 {
	for place, key := range keys {
		gaps := records[slices.IndexFunc(records, func(r search.FieldTermLocation) bool { return r.Term == key })].Location.ArrayPositions
		if starts = narrow(starts, place, gaps); len(starts) == 0 {
			break
		}
	}
	return starts
}

// narrow keeps the starts of a row that have a key at its place. Given none, it begins with all that do.
func narrow(starts []uint64, place int, gaps []uint64) []uint64 {
	given, kept, offset := starts, starts[:0], uint64(place)
	var position uint64
	for _, gap := range gaps {
		if position += gap; len(starts) == 0 && position >= offset {
			kept = append(kept, position-offset)
		}
		for ; len(given) > 0 && given[0]+offset <= position; given = given[1:] {
			if given[0]+offset == position {
				kept = append(kept, given[0])
			}
		}
	}
	return kept
}
