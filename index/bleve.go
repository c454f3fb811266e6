package index

// Bleve is given documents already analysed, and stores nothing but postings
// with positions. Its defaults would drop IT and WHO, turn C++ into "c", keep a
// second copy of every text, and take several times as long.

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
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

func (b *bleveFulltext) reader() (*scorch.IndexSnapshot, error) {
	engine, err := b.index.Advanced()
	if err != nil {
		return nil, err
	}
	reader, err := engine.Reader()
	snapshot, _ := reader.(*scorch.IndexSnapshot) // createBleve chose the engine
	return snapshot, err
}

// idIn returns the id of the document that has a number in a segment.
func idIn(s *scorch.SegmentSnapshot, number uint64) (int64, error) {
	name, err := s.DocID(number)
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(string(name), 10, 64)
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
	all := bleve.NewConjunctionQuery()
	for _, p := range q.phrases {
		endings := bleve.NewDisjunctionQuery()
		for _, row := range p.rows() {
			endings.AddQuery(row)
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
