package check

// The vocabulary knows how many documents use a word, but only in lower case. So
// the commonest terms that are no words are looked at where they stand, and those
// that the rule "undefined" would report there are kept. Recording every mention
// while indexing would slow every document down for the sake of one page.

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"longform/dictionary"
	"longform/dictionary/match"
	"longform/index"
	"longform/internal/contraction"
	"longform/internal/expand"
	"longform/internal/paging"
)

// The list stops at so many, or when so many terms have been looked at, in so many documents each.
const longestToDo, mostTerms, sampledDocuments = 100, 1500, 3

// Undefined is an abbreviation that documents use and nothing defines.
type Undefined struct {
	Abbreviation string    `json:"abbreviation"`
	Documents    int       `json:"documents" doc:"How many hold it, in any letter case."`
	Uses         int       `json:"uses"`
	Guess        string    `json:"guess,omitempty" doc:"A phrase of the documents that fits its letters."`
	Example      index.Hit `json:"example"`
}

// ToDo lists what an editor could define next.
type ToDo struct {
	Dictionaries *dictionary.Store
	Corpus       *index.Corpus
	Expander     *expand.Service

	mu      sync.Mutex
	version int64
	judged  map[index.Term]*Undefined // nil if the term is no abbreviation
}

// List returns the undefined abbreviations, those in the most documents first.
func (t *ToDo) List(ctx context.Context, window paging.Window) (paging.List[Undefined], error) {
	all, err := t.First(ctx, longestToDo)
	return paging.Of(all, window), err
}

// First returns the start of the list, which is far quicker.
func (t *ToDo) First(ctx context.Context, limit int) ([]Undefined, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if version := t.Corpus.Version(); t.judged == nil || version != t.version {
		earlier := t.judged
		t.version, t.judged = version, map[index.Term]*Undefined{}
		for term, found := range earlier { // an example's document may have gone, but a word stays a word while its counts do
			if found == nil && len(earlier) < 10*mostTerms {
				t.judged[term] = nil
			}
		}
	}
	terms, err := t.unlistedTerms()
	var all []Undefined
	for i := 0; i < len(terms) && len(all) < limit && err == nil; i++ {
		found, known := t.judged[terms[i]]
		if !known {
			if found, err = t.judge(ctx, terms[i]); err == nil {
				t.judged[terms[i]] = found
			}
		}
		if found != nil {
			all = append(all, *found)
		}
	}
	return all, err
}

func (t *ToDo) unlistedTerms() ([]index.Term, error) {
	mined, err := t.Corpus.Mined()
	if err != nil {
		return nil, err
	}
	view, err := t.Dictionaries.View(dictionary.Filter{Mined: &mined})
	if err != nil {
		return nil, err
	}
	v, err := t.Corpus.Vocabulary()
	if err != nil {
		return nil, err
	}
	v.RLock()
	terms := slices.DeleteFunc(slices.Clone(v.Terms), func(term index.Term) bool {
		return term.Uses < 2 || utf8.RuneCountInString(term.Text) > 5 || strings.ContainsFunc(term.Text, isNotLetter)
	})
	v.RUnlock()
	terms = slices.DeleteFunc(terms, func(term index.Term) bool {
		_, listed := view.First(match.Abbreviation, term.Text)
		_, plural := view.First(match.Abbreviation, strings.TrimSuffix(term.Text, "s"))
		return listed || plural || contraction.Frequency(term.Text) > 1e-7
	})
	return paging.Best(terms, paging.Window{Limit: mostTerms}, func(a, b index.Term) int {
		return cmp.Or(b.Documents-a.Documents, b.Uses-a.Uses, strings.Compare(a.Text, b.Text))
	}).Results, nil
}

// judge takes a term for an abbreviation if most of some snippets have it in capitals, and one in prose.
func (t *ToDo) judge(ctx context.Context, term index.Term) (*Undefined, error) {
	hits, err := t.Corpus.Search(ctx, term.Text, "", paging.Window{Limit: sampledDocuments})
	inCapitals := slices.DeleteFunc(slices.Clone(hits.Results), func(hit index.Hit) bool {
		return len(hit.Highlights) == 0 || !strings.ContainsFunc(string([]rune(hit.Snippet.Snippet)[hit.Highlights[0][0]+1:hit.Highlights[0][1]]), unicode.IsUpper)
	})
	if err != nil || 2*len(inCapitals) <= len(hits.Results) {
		return nil, err
	}
	for _, hit := range inCapitals {
		expanded, err := t.Expander.Expand(ctx, expand.Request{Text: hit.Snippet.Snippet})
		if err != nil {
			return nil, err
		}
		findings, err := Check(ctx, t.Dictionaries, hit.Snippet.Snippet, expanded.Expansions, Options{})
		if i := slices.IndexFunc(findings, func(f Finding) bool { return f.Rule == "undefined" && strings.EqualFold(f.Abbreviation, term.Text) }); i >= 0 {
			return &Undefined{singularOf(findings[i].Abbreviation), term.Documents, term.Uses, findings[i].LongForm, hit}, err
		} else if err != nil {
			return nil, err
		}
	}
	return nil, nil
}
