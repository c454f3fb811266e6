package index

// A term's weight in a document is count × (ln((1 + N) / (1 + df)) + 1), divided
// by the Euclidean norm of the document's weights. Every write changes N, and so
// every weight: storing them would mean rewriting them all. Counts are stored
// instead, and a document's weights are worked out when asked for.

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"longform/internal/database"
	"longform/internal/fault"
	"longform/internal/paging"
	"longform/internal/text"
)

// Weights is the TF-IDF vector of one document.
type Weights struct {
	id     int64
	byTerm map[string]float64
	stems  map[string]bool // the terms less any s at their end
	held   []uint64        // a bit for each term's id
}

// TermWeight is a term's weight in a document.
type TermWeight struct {
	Term   string  `json:"term"`
	Weight float64 `json:"weight"`
}

// Weights returns the current weights of the document with this name.
func (c *Corpus) Weights(ctx context.Context, name string) (*Weights, error) {
	return c.weights.get(name, func() (*Weights, error) {
		w := &Weights{byTerm: map[string]float64{}, stems: map[string]bool{}}
		err := c.eachVector(ctx, "name = ?", name, func(v *Vocabulary, d storedCounts) {
			w.id, w.held = d.ID, make([]uint64, len(v.Terms)/64+1)
			norm := v.norm(d.Counts)
			for term, count := range eachCount(d.Counts) {
				w.byTerm[v.Terms[term].Text] = v.weight(term, count) / norm
				w.stems[strings.TrimRight(v.Terms[term].Text, "s")] = true
				w.held[term/64] |= 1 << (term % 64)
			}
		})
		if err == nil && w.id == 0 {
			err = fault.New(fault.NotFound, "there is no document named %q", name)
		}
		return w, err
	})
}

// Of returns a term's weight, which is 0 if the document lacks it.
func (w *Weights) Of(term string) float64 { return w.byTerm[term] }

// Holds reports whether the document has the term with this id. It is far cheaper than Of.
func (w *Weights) Holds(id int) bool { return id/64 < len(w.held) && w.held[id/64]&(1<<(id%64)) != 0 }

// OfPhrase returns the weight of a definition.
func (w *Weights) OfPhrase(definition string) float64 {
	// Most have no word of the document, which can be seen without listing their terms.
	for span := range text.Words(definition) {
		if w.stems[strings.TrimRight(text.Lower(definition[span.Start:span.End]), "s")] {
			return phraseWeight(text.Terms(definition), w.Of)
		}
	}
	return 0
}

// phraseWeight is the mean weight of the terms, times the share of them that is
// present: "magnetic resonance imaging" weighs little in a text on magnetic tape.
func phraseWeight(terms []string, weight func(string) float64) float64 {
	var sum, present float64
	for i, term := range terms {
		w := weight(term)
		if w == 0 && i == len(terms)-1 {
			w = weight(term + "s")
		}
		if w > 0 {
			sum, present = sum+w, present+1
		}
	}
	return sum * present / float64(max(1, len(terms)*len(terms)))
}

// Heaviest lists the terms, the heaviest first.
func (w *Weights) Heaviest(window paging.Window) paging.List[TermWeight] {
	list := make([]TermWeight, 0, len(w.byTerm))
	for term, weight := range w.byTerm {
		list = append(list, TermWeight{term, weight})
	}
	return paging.Best(list, window, func(a, b TermWeight) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.Term, b.Term))
	})
}

// MayHold reports whether each term of a definition is somewhere in the corpus.
// It is far cheaper than Corpus.Uses, which would give 0 if this is false.
func (v *Vocabulary) MayHold(definition string) bool {
	has := func(term string) bool { return v.Terms[v.ids[term]].Documents > 0 }
	return !slices.ContainsFunc(text.Terms(definition), func(term string) bool { return !has(term) && !has(term+"s") })
}

// weigh scores documents by the weight of a phrase's terms, the heaviest first.
func (c *Corpus) weigh(ctx context.Context, ids []int64, terms []string) (weighed []Weighed, _ error) {
	err := c.eachVector(ctx, "id IN (SELECT value FROM json_each(?))", database.IDList(ids), func(v *Vocabulary, d storedCounts) {
		norm := v.norm(d.Counts)
		weighed = append(weighed, Weighed{d.ID, d.Name, d.Domain, phraseWeight(terms, func(term string) float64 {
			wanted := v.ids[term]
			for id, count := range eachCount(d.Counts) {
				if id == wanted {
					return v.weight(id, count) / norm
				}
			}
			return 0
		})})
	})
	slices.SortFunc(weighed, func(a, b Weighed) int { return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.ID, b.ID)) })
	return weighed, err
}

// eachVector visits the counts of the documents that meet a condition, with the vocabulary that matches them.
func (c *Corpus) eachVector(ctx context.Context, condition string, arg any, visit func(v *Vocabulary, d storedCounts)) error {
	v, err := c.vocabulary()
	if err != nil {
		return err
	}
	c.committing.RLock() // the vocabulary changes only under this lock too
	defer c.committing.RUnlock()
	var documents []storedCounts
	err = c.db.Reader.SelectContext(ctx, &documents, "SELECT id, name, domain, counts FROM documents WHERE "+condition, arg)
	for _, d := range documents {
		visit(v, d)
	}
	return err
}

type storedCounts struct {
	ID           int64
	Name, Domain string
	Counts       []byte
}

func (v *Vocabulary) weight(term, count int) float64 {
	return float64(count) * (math.Log(float64(1+v.documents)/float64(1+v.Terms[term].Documents)) + 1)
}

func (v *Vocabulary) norm(counts []byte) float64 {
	var squares float64
	for term, count := range eachCount(counts) {
		w := v.weight(term, count)
		squares += w * w
	}
	return math.Sqrt(squares)
}
