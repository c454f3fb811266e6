// Package lookup answers the questions that people ask: it ranks senses and
// candidate words, from the dictionaries and the corpus together.
package lookup

import (
	"cmp"
	"context"

	"longform/dictionary"
	"longform/dictionary/match"
	"longform/index"
	"longform/internal/contraction"
	"longform/internal/fault"
	"longform/internal/paging"
	"longform/internal/text"
)

// Service looks things up.
type Service struct {
	dictionaries *dictionary.Store
	corpus       *index.Corpus // nil if the caller may not read it
	lexicon      *contraction.Lexicon
}

// New returns a service. With a nil corpus, no answer depends on any document.
func New(dictionaries *dictionary.Store, corpus *index.Corpus) *Service {
	return &Service{dictionaries, corpus, new(contraction.Lexicon)}
}

// Query is a look-up.
type Query struct {
	Text     string
	Match    string // exact, prefix, substring, subsequence, or auto if empty
	In       string // abbreviation, definition, or empty
	Document string
	dictionary.Filter
	paging.Window
}

// Result is a sense that matched.
type Result struct {
	dictionary.Entry
	Match     string             `json:"match" enum:"exact,variant,plural,prefix,substring,subsequence" doc:"The closest way in which it matched."`
	In        string             `json:"in" enum:"abbreviation,definition"`
	Score     float64            `json:"score" doc:"How close the match is, 1 for exact. With a document: the TF-IDF weight, plus 1 for an exact or plural match. It never rises down the list."`
	TFIDF     *float64           `json:"tfidf,omitempty" doc:"The definition's weight in the document, if one was named."`
	Documents int                `json:"documents,omitempty" doc:"For an exact or plural match, how many documents use the definition, counted up to 100."`
	Votes     int                `json:"votes,omitempty" doc:"Up-votes less down-votes."`
	Mined     *Mining            `json:"mined,omitempty" doc:"Present if documents define this sense. If no dictionary has it too, the dictionary is mined."`
	Also      []dictionary.Entry `json:"also,omitempty" doc:"Entries that differ from this one only in case, hyphens or spacing."`

	test match.Test
}

const evidenceShown = 3

// Mining is what the documents say of a sense.
type Mining struct {
	ID        int64            `json:"id" doc:"For promoting or rejecting it."`
	Documents int              `json:"documents" doc:"How many documents define it."`
	Evidence  []index.Evidence `json:"evidence,omitempty" doc:"Up to three defining sentences, unless the match is only partial."`
}

// Reply is the answer to a look-up.
type Reply struct {
	paging.List[Result]
	DidYouMean []string `json:"did_you_mean,omitempty" doc:"Spellings one typo away, when auto finds no exact match."`
}

// Lookup returns the senses that match a query, best first.
func (s *Service) Lookup(ctx context.Context, q Query) (Reply, error) {
	var err error
	if q.Text, err = text.CleanQuery(q.Text); err != nil {
		return Reply{}, err
	}
	if s.hasDocuments() { // a cold process loads the parts side by side
		if err := s.corpus.Warm(); err != nil {
			return Reply{}, err
		}
	}
	view, err := s.view(q.Filter)
	if err != nil {
		return Reply{}, err
	}
	r := &ranking{Service: s, view: view}
	if r.weights, err = s.weights(ctx, q.Document); err != nil {
		return Reply{}, err
	}
	if r.plan, err = planFor(q, view); err != nil {
		return Reply{}, err
	}
	// Hits come in order, except that the corpus and votes can move those at the head of the list.
	movable := r.weights != nil || s.hasDocuments() || s.dictionaries.HasVotes()
	if r.weights == nil {
		view.Ranked = q.End() + 1
	}
	rest := make([]ranked, 0, min(q.Limit, 20))
	var reply Reply
	for hit := range view.Search(r.plan.passes...) {
		if movable && r.plan.isWhole(hit) {
			r.whole = append(r.whole, ranked{Hit: hit})
		} else if r.countUses(ctx); r.weights != nil {
			r.addPartial(hit)
		} else if q.Holds(reply.Total) {
			rest = append(rest, ranked{Hit: hit})
		}
		reply.Total++
	}
	if r.countUses(ctx); len(r.whole)+len(r.partial) > 0 {
		head, err := r.best(q.Window)
		if err != nil {
			return Reply{}, err
		}
		rest = append(head, rest...)
	}
	reply.Results = make([]Result, len(rest))
	for i, hit := range rest {
		if err := r.describe(ctx, &reply.Results[i], hit); err != nil {
			return Reply{}, err
		}
	}
	if r.plan.missed {
		reply.DidYouMean = didYouMean(view, q)
	}
	return reply, nil
}

func (r *ranking) describe(ctx context.Context, result *Result, hit ranked) (err error) {
	pass, way := r.plan.passes[hit.Pass], r.plan.ways[hit.Pass]
	*result = Result{
		Entry: r.view.Entry(hit.Hit), Match: way.label, In: fieldName(pass.Field), Score: way.closeness,
		Documents: hit.uses, Votes: r.dictionaries.Votes(hit.Hit), test: pass.Test,
	}
	if r.weights != nil {
		if result.TFIDF, result.Score = new(hit.weight), hit.weight; r.plan.isWhole(hit.Hit) {
			result.Score++
		}
	}
	mined := result.Entry
	for _, twin := range r.view.Twins(hit.Hit) {
		entry := r.view.Entry(twin)
		if index.IsMined(entry.ID) {
			mined = entry
		} else if index.IsMined(result.ID) { // an entry says more than a mined pair, and can be edited
			result.Entry, entry = entry, result.Entry
		}
		// A warning must not be lost because a twin without one ranks first.
		result.Also, result.Warning = append(result.Also, entry), cmp.Or(result.Warning, entry.Warning)
	}
	if index.IsMined(mined.ID) {
		if result.Mined = (&Mining{ID: mined.ID, Documents: int(mined.Popularity)}); result.IsWhole() {
			result.Mined.Evidence, err = r.corpus.Evidence(ctx, mined.ID, evidenceShown)
		}
	}
	return err
}

// view adds the mined senses to what a filter sees, for a caller who may read the corpus.
func (s *Service) view(filter dictionary.Filter) (*dictionary.View, error) {
	if s.corpus != nil {
		mined, err := s.corpus.Mined()
		if filter.Mined = &mined; err != nil {
			return nil, err
		}
	}
	return s.dictionaries.View(filter)
}

// Highlights returns the stretches of the matched field that a query matched.
func (r Result) Highlights(query string) []text.Span {
	matched := r.Abbreviation
	if r.In == inDefinition {
		matched = r.Definition
	}
	return match.Highlight(matched, text.Squeeze(query), r.test)
}

// IsWhole reports whether the query was all of the abbreviation or definition, not a part.
func (r Result) IsWhole() bool { return r.test <= match.Joined }

func (s *Service) hasDocuments() bool { return s.corpus != nil && s.corpus.Len() > 0 }

// weights returns nil if no document is named.
func (s *Service) weights(ctx context.Context, document string) (*index.Weights, error) {
	switch {
	case document == "":
		return nil, nil
	case s.corpus == nil:
		return nil, fault.New(fault.Unauthorized, "reading documents needs a token")
	}
	return s.corpus.Weights(ctx, document)
}
