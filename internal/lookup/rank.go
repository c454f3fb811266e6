package lookup

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"longform/dictionary"
	"longform/dictionary/match"
	"longform/index"
)

// Within one priority, senses rank by the sum of three logarithms, so each
// doubling of popularity, votes or documents counts the same: three documents or
// three votes lift a sense of popularity 20 above one of 70.
func standing(popularity float64, votes, documents int) float64 {
	return math.Log1p(popularity) + math.Copysign(math.Log1p(math.Abs(float64(votes))), float64(votes)) + math.Log1p(float64(documents))
}

// countedSenses bounds the phrase searches of one look-up.
const countedSenses = 32

type ranked struct {
	match.Hit
	weight   float64 // in the chosen document
	standing float64
	uses     int
}

type ranking struct {
	*Service
	view    *dictionary.View
	plan    plan
	weights *index.Weights
}

// sort orders hits by what the dictionaries alone cannot know.
func (r *ranking) sort(ctx context.Context, hits []ranked) error {
	whole := slices.IndexFunc(hits, func(h ranked) bool { return !r.plan.isWhole(h.Hit) })
	if whole < 0 {
		whole = len(hits)
	}
	if err := r.countUses(ctx, hits[:whole]); err != nil {
		return err
	}
	for i := range hits {
		hit := &hits[i]
		if i < whole {
			hit.standing = standing(hit.Popularity(), r.dictionaries.Votes(hit.Hit), hit.uses)
		}
		if r.weights != nil {
			hit.weight = hit.Weigh(r.weights.OfPhrase)
		}
	}
	// Partial matches are in order already, but for those that the document weighs.
	var weighed []ranked
	rest := slices.DeleteFunc(hits[whole:], func(h ranked) bool {
		if h.weight > 0 {
			weighed = append(weighed, h)
		}
		return h.weight > 0
	})
	copy(hits[whole+len(weighed):], rest)
	copy(hits[whole:], weighed)
	for _, part := range [][]ranked{hits[:whole], hits[whole : whole+len(weighed)]} {
		slices.SortStableFunc(part, func(a, b ranked) int {
			return cmp.Or(
				cmp.Compare(b.weight, a.weight),
				cmp.Compare(a.Pass, b.Pass),
				cmp.Compare(r.view.Sources[b.Source].Priority, r.view.Sources[a.Source].Priority),
				cmp.Compare(b.standing, a.standing),
			)
		})
	}
	return nil
}

func (r *ranking) countUses(ctx context.Context, hits []ranked) error {
	if !r.hasDocuments() || len(hits) == 0 {
		return nil
	}
	chosen, err := r.worthCounting(hits)
	if err != nil {
		return err
	}
	var searches errgroup.Group
	searches.SetLimit(runtime.GOMAXPROCS(0))
	for _, hit := range chosen {
		searches.Go(func() (err error) { hit.uses, err = r.corpus.Uses(ctx, hit.Item().Definition); return err })
	}
	return searches.Wait()
}

// worthCounting picks the first senses whose words the corpus has.
func (r *ranking) worthCounting(hits []ranked) (chosen []*ranked, _ error) {
	vocabulary, err := r.corpus.Vocabulary()
	if err != nil {
		return nil, err
	}
	vocabulary.RLock()
	defer vocabulary.RUnlock()
	for i := 0; i < len(hits) && len(chosen) < countedSenses; i++ {
		if vocabulary.MayHold(hits[i].Item().Definition) {
			chosen = append(chosen, &hits[i])
		}
	}
	return chosen, nil
}
