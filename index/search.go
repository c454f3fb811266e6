package index

import (
	"context"
	"slices"

	"longform/internal/fault"
	"longform/internal/paging"
	"longform/internal/text"
)

const (
	// MaxUses is where a count of documents stops. Ranking takes its logarithm.
	MaxUses = 100
	// weighedDocuments is how many of the engine's best hits Heaviest weighs.
	weighedDocuments = 100
)

// Hit is a document that matched.
type Hit struct {
	ID       int64   `json:"id"`
	Document string  `json:"document"`
	Domain   string  `json:"domain,omitempty"`
	Score    float64 `json:"score"`
	Snippet
}

// Search finds the documents that hold every word and "quoted phrase" of typed, best first.
func (c *Corpus) Search(ctx context.Context, typed, domain string, window paging.Window) (paging.List[Hit], error) {
	typed, err := text.CleanQuery(typed)
	if err != nil {
		return paging.List[Hit]{}, err
	}
	q := parseQuery(typed)
	q.domain = cleanDomain(domain)
	var hits paging.List[Hit]
	var found []scoredID
	search := func() (err error) {
		if found, hits.Total, err = c.find(ctx, q, window); err == nil {
			hits.Results, err = c.quote(ctx, q, found)
		}
		return err
	}
	if err = search(); err == nil && len(hits.Results) < len(found) { // a hit is being replaced
		err = c.settled(search)
	}
	return hits, err
}

// Heaviest lists the documents that use a definition, scored by its TF-IDF weight in each.
// With a document named, it lists only that one.
func (c *Corpus) Heaviest(ctx context.Context, definition, document string, window paging.Window) (paging.List[Hit], error) {
	q := c.usesOf(definition)
	var found []scoredID
	if document == "" {
		best, _, err := c.find(ctx, q, paging.Window{Limit: weighedDocuments})
		if err != nil {
			return paging.List[Hit]{}, err
		}
		ids := make([]int64, len(best))
		for i, d := range best {
			ids[i] = d.id
		}
		weighed, err := c.weigh(ctx, ids, text.Terms(definition))
		if err != nil {
			return paging.List[Hit]{}, err
		}
		for _, d := range weighed {
			found = append(found, scoredID{d.ID, d.Weight})
		}
	} else {
		weights, err := c.Weights(ctx, document)
		if err != nil {
			return paging.List[Hit]{}, err
		}
		found = []scoredID{{id: weights.id, score: weights.OfPhrase(definition)}}
	}
	page := paging.Of(found, window)
	hits, err := c.quote(ctx, q, page.Results)
	if document != "" && len(hits) == 1 && len(hits[0].Highlights) == 0 {
		return paging.List[Hit]{Results: []Hit{}}, err
	}
	return paging.List[Hit]{Total: page.Total, Results: hits}, err
}

// Weighed is a definition's TF-IDF weight in a document.
type Weighed struct {
	ID       int64   `json:"id"`
	Document string  `json:"document"`
	Domain   string  `json:"domain,omitempty"`
	Weight   float64 `json:"weight"`
}

// WeightsOf weighs a definition in up to MaxUses documents that use it, the heaviest first.
func (c *Corpus) WeightsOf(ctx context.Context, definition string) ([]Weighed, error) {
	ids, err := c.matching(ctx, c.usesOf(definition), MaxUses)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return c.weigh(ctx, ids, text.Terms(definition))
}

// Uses counts the documents that hold a definition, up to MaxUses.
func (c *Corpus) Uses(ctx context.Context, definition string) (int, error) {
	return c.uses.get(definition, func() (int, error) {
		ids, err := c.matching(ctx, c.usesOf(definition), MaxUses)
		return len(ids), err
	})
}

// matching returns the documents that hold the phrase of usesOf. If there are more than atMost, which are left out is up to the engine.
func (c *Corpus) matching(ctx context.Context, q query, atMost int) ([]int64, error) {
	if len(q.phrases) == 0 || c.Len() == 0 {
		return nil, nil
	}
	index, err := c.fulltext()
	if err != nil {
		return nil, err
	}
	ids, err := index.matching(ctx, q.phrases[0], atMost)
	slices.Sort(ids) // the engine's order changes as it merges
	return ids, err
}

func (c *Corpus) find(ctx context.Context, q query, window paging.Window) ([]scoredID, int, error) {
	if len(q.phrases) == 0 || c.Len() == 0 {
		return nil, 0, nil
	}
	index, err := c.fulltext()
	if err != nil {
		return nil, 0, err
	}
	return index.search(ctx, q, window)
}

// quote gives each hit its name and snippet.
func (c *Corpus) quote(ctx context.Context, q query, found []scoredID) ([]Hit, error) {
	hits := make([]Hit, 0, len(found))
	for _, f := range found {
		d, err := c.Get(ctx, f.id)
		if fault.KindOf(err) == fault.NotFound { // deleted since the search
			continue
		} else if err != nil {
			return nil, err
		}
		hits = append(hits, Hit{f.id, d.Name, d.Domain, f.score, snippet(d.Text, q.phrases)})
	}
	return hits, nil
}
