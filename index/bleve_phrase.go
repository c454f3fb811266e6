package index

// One look-up counts the uses of dozens of phrases, and most have none. Bleve's searchers open every
// key in every segment first, and cannot stop early. Here a segment is left at the first key that
// it lacks, and a common word's positions are read only where the rarer words already fit.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/blevesearch/bleve/v2/index/scorch"
	segment "github.com/blevesearch/scorch_segment_api/v2"
)

func (b *bleveFulltext) matching(ctx context.Context, p phrase, atMost int) (ids []int64, err error) {
	reader, err := b.reader()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, reader.Close()) }()
	m, rows := phraseMatcher{atMost: atMost}, p.rows()
	for _, s := range reader.Segments() {
		dictionary, err := s.Segment().Dictionary(textField)
		for _, row := range rows {
			if err = cmp.Or(err, ctx.Err()); err == nil && len(m.ids) < atMost && m.open(dictionary, row) {
				m.scan(s)
			}
		}
		if err = cmp.Or(err, m.err); err != nil {
			return nil, err
		}
	}
	return m.ids, nil
}

type phraseMatcher struct {
	keys   []keyCursor // the rarest first
	starts []uint64
	ids    []int64
	atMost int
	err    error // the first
}

// A keyCursor walks the documents of a segment that hold one key. Its parts are reused for the next.
type keyCursor struct {
	place              int // in the row
	list               segment.PostingsList
	documents, records segment.PostingsIterator
	at                 segment.Posting // nil at the end
	reading            bool            // records is of this list
}

// open is false if the segment lacks a key.
func (m *phraseMatcher) open(dictionary segment.TermDictionary, row inARow) bool {
	m.keys = slices.Grow(m.keys[:0], len(row))[:len(row)]
	for place, key := range slices.Backward(row) { // a plural is the likeliest to be missing
		k := &m.keys[place]
		list, err := dictionary.PostingsList([]byte(key), nil, k.list)
		if m.err = cmp.Or(m.err, err); err != nil || list.Count() == 0 {
			return false
		}
		k.place, k.list, k.reading = place, list, false
	}
	slices.SortFunc(m.keys, func(a, b keyCursor) int { return cmp.Compare(a.list.Count(), b.list.Count()) })
	for i := range m.keys {
		k := &m.keys[i]
		k.documents = k.list.Iterator(false, false, false, k.documents)
		k.at = m.checked(k.documents.Next())
	}
	return true
}

func (m *phraseMatcher) checked(p segment.Posting, err error) segment.Posting {
	if m.err = cmp.Or(m.err, err); err != nil {
		return nil
	}
	return p
}

func (m *phraseMatcher) scan(s *scorch.SegmentSnapshot) {
	for rarest := &m.keys[0]; rarest.at != nil && len(m.ids) < m.atMost; rarest.at = m.checked(rarest.documents.Next()) {
		number := rarest.at.Number()
		if s.Deleted() != nil && s.Deleted().ContainsInt(int(number)) || !m.allReach(number) || len(m.keys) > 1 && !m.areInARow(number) {
			continue
		}
		id, err := idIn(s, number)
		if m.err = cmp.Or(m.err, err); !slices.Contains(m.ids, id) { // it may have both endings
			m.ids = append(m.ids, id)
		}
	}
}

// allReach moves each key on to a document, and reports whether they are all in it.
func (m *phraseMatcher) allReach(number uint64) bool {
	for i := range m.keys {
		k := &m.keys[i]
		if k.at != nil && k.at.Number() < number {
			k.at = m.checked(k.documents.Advance(number))
		}
		if k.at == nil || k.at.Number() != number {
			return false
		}
	}
	return true
}

func (m *phraseMatcher) areInARow(number uint64) bool {
	m.starts = m.starts[:0]
	for i := range m.keys {
		k := &m.keys[i]
		if !k.reading {
			k.records, k.reading = k.list.Iterator(true, false, true, k.records), true
		}
		record := m.checked(k.records.Advance(number))
		if record == nil {
			return false
		} else if m.starts = narrow(m.starts, k.place, record.Locations()[0].ArrayPositions()); len(m.starts) == 0 {
			return false
		}
	}
	return true
}
