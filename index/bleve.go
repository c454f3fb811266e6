package index

// Bleve is given documents already analysed, and stores nothing but postings
// with positions. Its defaults would drop IT and WHO, turn C++ into "c", keep a
// second copy of every text, and take several times as long.

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/search"
	bleveQuery "github.com/blevesearch/bleve/v2/search/query"
	bleveIndex "github.com/blevesearch/bleve_index_api"

	"longform/internal/paging"
)

const (
	textField   = "text"
	domainField = "domain"
	// markKey must change when keys are made another way: an index without it is rebuilt.
	markKey = "applied, keys 2"
)

type bleveFulltext struct {
	index bleve.Index
	// persisted receives once, when the last mark is on disk.
	persisted chan error
}

func (b *bleveFulltext) apply(added []*analysis, removed []int64, done *mark) error {
	batch := b.index.NewBatch()
	for _, a := range added {
		d := document.NewDocument(strconv.FormatInt(a.id, 10)).AddField(newAnalysedField(a))
		if a.Domain != "" {
			d.AddField(document.NewTextFieldWithIndexingOptions(domainField, nil, []byte(a.Domain), bleveIndex.IndexField))
		}
		if err := batch.IndexAdvanced(d); err != nil {
			return err
		}
	}
	for _, id := range removed {
		batch.Delete(strconv.FormatInt(id, 10))
	}
	if done != nil {
		encoded, err := json.Marshal(done)
		if err != nil {
			return err
		}
		batch.SetInternal([]byte(markKey), encoded)
	}
	persisted := make(chan error, 1)
	batch.SetPersistedCallback(func(err error) { persisted <- err })
	err := b.index.Batch(batch)
	if err == nil && done != nil {
		b.persisted = persisted
	}
	return err
}

func (b *bleveFulltext) applied() (at mark, _ error) {
	encoded, err := b.index.GetInternal([]byte(markKey))
	if err == nil && encoded != nil {
		err = json.Unmarshal(encoded, &at)
	}
	return at, err
}

func (b *bleveFulltext) search(ctx context.Context, q query, window paging.Window) ([]scoredID, int, error) {
	offset := min(window.Offset, paging.Max)
	result, err := b.index.SearchInContext(ctx, bleve.NewSearchRequestOptions(toBleve(q), min(window.Limit, paging.Max-offset), offset, false))
	if err != nil {
		return nil, 0, err
	}
	hits := make([]scoredID, len(result.Hits))
	for i, hit := range result.Hits {
		hits[i].score = hit.Score
		if hits[i].id, err = strconv.ParseInt(hit.ID, 10, 64); err != nil {
			return nil, 0, err
		}
	}
	return hits, int(min(result.Total, paging.Max)), nil
}

// matching drives a searcher itself, because a search cannot stop early.
func (b *bleveFulltext) matching(ctx context.Context, q query, atMost int) (ids []int64, err error) {
	reader, err := b.reader()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, reader.Close()) }()
	searcher, err := toBleve(q).Searcher(ctx, reader, b.index.Mapping(), search.SearcherOptions{Score: "none"})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, searcher.Close()) }()
	state := &search.SearchContext{DocumentMatchPool: search.NewDocumentMatchPool(searcher.DocumentMatchPoolSize()+1, 0), IndexReader: reader}
	for len(ids) < atMost {
		hit, err := searcher.Next(state)
		if hit == nil || err != nil {
			return ids, err
		}
		name, err := reader.ExternalID(hit.IndexInternalID)
		if err != nil {
			return nil, err
		}
		id, err := strconv.ParseInt(name, 10, 64)
		if ids = append(ids, id); err != nil {
			return nil, err
		}
		state.DocumentMatchPool.Put(hit)
	}
	return ids, nil
}

func (b *bleveFulltext) reader() (bleveIndex.IndexReader, error) {
	engine, err := b.index.Advanced()
	if err != nil {
		return nil, err
	}
	return engine.Reader()
}

func (b *bleveFulltext) count() (uint64, error) { return b.index.DocCount() }

func (b *bleveFulltext) close() error {
	var err error
	if b.persisted != nil {
		select {
		case err = <-b.persisted:
		case <-time.After(10 * time.Second): // a failing disk; the next start catches up
		}
	}
	return errors.Join(err, b.index.Close())
}

func toBleve(q query) bleveQuery.Query {
	if len(q.phrases) == 0 {
		return bleve.NewMatchAllQuery()
	}
	all := bleve.NewConjunctionQuery()
	for _, p := range q.phrases {
		var row inARow
		for _, keys := range p[:len(p)-1] {
			row = append(row, keys[0])
		}
		endings := bleve.NewDisjunctionQuery()
		for _, last := range p[len(p)-1] {
			endings.AddQuery(append(slices.Clip(row), last))
		}
		if len(endings.Disjuncts) == 1 {
			all.AddQuery(endings.Disjuncts[0])
		} else {
			all.AddQuery(endings)
		}
	}
	if q.domain != "" {
		all.AddQuery(&bleveQuery.TermQuery{Term: q.domain, FieldVal: domainField})
	}
	if q.any {
		return bleve.NewDisjunctionQuery(all.Conjuncts...)
	}
	return all
}
