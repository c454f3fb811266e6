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
	"longform/internal/paging"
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

	// Whole matches come before partial ones, so their uses are counted while the search goes on.
	whole    []ranked
	partial  [][]ranked // a part is weighed as soon as it is full
	counting bool
	work     errgroup.Group
}

func (r *ranking) addPartial(hit match.Hit) {
	const partSize = 500
	last := len(r.partial) - 1
	if last < 0 || len(r.partial[last]) == partSize {
		if last >= 0 {
			r.weigh(r.partial[last])
		}
		r.partial, last = append(r.partial, make([]ranked, 0, partSize)), last+1
	}
	r.partial[last] = append(r.partial[last], ranked{Hit: hit})
}

// countUses starts to count, once the whole matches are known.
func (r *ranking) countUses(ctx context.Context) {
	if r.counting || !r.hasDocuments() || len(r.whole) == 0 {
		return
	}
	r.counting = true
	r.work.Go(func() error {
		chosen, err := r.worthCounting(r.whole)
		var searches errgroup.Group
		searches.SetLimit(runtime.GOMAXPROCS(0))
		for _, hit := range chosen {
			searches.Go(func() (err error) { hit.uses, err = r.corpus.Uses(ctx, hit.Item().Definition); return err })
		}
		return cmp.Or(err, searches.Wait())
	})
}

// best orders the hits by what the dictionaries alone cannot know, and returns a window of them.
func (r *ranking) best(window paging.Window) ([]ranked, error) {
	if r.weigh(r.whole); len(r.partial) > 0 {
		r.weigh(r.partial[len(r.partial)-1])
	}
	if err := r.work.Wait(); err != nil {
		return nil, err
	}
	for i, hit := range r.whole {
		r.whole[i].standing = standing(hit.Popularity(), r.dictionaries.Votes(hit.Hit), hit.uses)
	}
	// Partial matches are in order already, but for those that the document weighs.
	var weighed, rest []ranked
	for _, part := range r.partial {
		for _, hit := range part {
			if hit.weight > 0 {
				weighed = append(weighed, hit)
			} else if len(rest) < window.End() {
				rest = append(rest, hit)
			}
		}
	}
	for _, part := range [][]ranked{r.whole, weighed} {
		slices.SortStableFunc(part, func(a, b ranked) int {
			return cmp.Or(
				cmp.Compare(b.weight, a.weight),
				cmp.Compare(a.Pass, b.Pass),
				cmp.Compare(r.view.Sources[b.Source].Priority, r.view.Sources[a.Source].Priority),
				cmp.Compare(b.standing, a.standing),
			)
		})
	}
	return paging.Of(slices.Concat(r.whole, weighed[:min(len(weighed), window.End())], rest), window).Results, nil
}

func (r *ranking) weigh(hits []ranked) {
	if r.weights == nil {
		return
	}
	r.work.Go(func() error {
		match.Weigh(len(hits), func(i int) match.Hit { return hits[i].Hit }, func(i int, definition string) { hits[i].weight = r.weights.OfPhrase(definition) })
		return nil
	})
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
