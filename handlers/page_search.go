package handlers

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"longform/dictionary"
	"longform/index"
	"longform/internal/access"
	"longform/internal/lookup"
	"longform/internal/paging"
	"longform/internal/text"
)

// How much of each kind the search page shows.
const (
	sensesOnPage      = 30
	candidatesOnPage  = 6
	sensesWithQuotes  = 4
	documentsOnPage   = 3
	documentsInPicker = 300
	headwordsOnPage   = 120
)

type searchView struct {
	Query string
	LookupOptions
	Dictionaries []dictionary.Dictionary
	Documents    []index.Summary

	lookup.Reply
	Groups     [][]sense // the exact and plural matches, by abbreviation
	Near       []sense
	Candidates []lookup.Candidate
	Mentions   paging.List[index.Hit]
	Heaviest   float64 // the largest weight shown, which fills a bar
	Pager      pager
}

type sense struct {
	lookup.Result
	Quotes []index.Hit
}

func scopeOf(c echo.Context) Scope {
	return Scope{Dictionary: slices.Clone(c.QueryParams()["dictionary"]), Domain: c.QueryParam("domain"), Language: c.QueryParam("language")}
}

func (s *server) searchPage(c echo.Context) error {
	view, err := s.search(c)
	if err != nil {
		return err
	}
	return s.render(c, "search", view)
}

// searchResults is the part of the search page that changes as one types.
func (s *server) searchResults(c echo.Context) error {
	view, err := s.search(c)
	if err != nil {
		return err
	}
	return s.renderPart(c, http.StatusOK, "search", "results", view)
}

func (s *server) search(c echo.Context) (*searchView, error) {
	ctx := c.Request().Context()
	v := &searchView{Query: strings.TrimSpace(c.QueryParam("q")), Dictionaries: s.Dictionaries.Dictionaries(), LookupOptions: LookupOptions{
		Match: c.QueryParam("match"), In: c.QueryParam("in"), Document: c.QueryParam("document"), Scope: scopeOf(c), Window: windowOf(c, sensesOnPage),
	}}
	v.Dictionary = v.filter().Dictionaries
	readsCorpus := callerOf(ctx).Role >= access.Reader && s.Corpus.Len() > 0
	if readsCorpus {
		listed, err := s.Corpus.List(ctx, index.Listing{}, paging.Window{Limit: documentsInPicker})
		if err != nil {
			return nil, err
		}
		v.Documents = listed.Results
		if v.Document != "" && !slices.ContainsFunc(v.Documents, func(d index.Summary) bool { return d.Name == v.Document }) {
			v.Documents = append(v.Documents, index.Summary{Name: v.Document})
		}
	}
	if v.Query == "" {
		return v, nil
	}
	var err error
	if v.Reply, err = s.lookups(ctx).Lookup(ctx, v.query(v.Query)); err != nil {
		return nil, err
	}
	v.Pager = pagerOf(c, "/", v.Window, v.List)
	if err := s.groupSenses(ctx, v, readsCorpus); err != nil || v.Offset > 0 {
		return v, err
	}
	if err := s.addCandidates(ctx, v); err != nil || !readsCorpus {
		return v, err
	}
	v.Mentions, err = s.Corpus.Search(ctx, v.Query, "", paging.Window{Limit: documentsOnPage})
	return v, err
}

func (s *server) groupSenses(ctx context.Context, v *searchView, readsCorpus bool) error {
	quoted := 0
	for _, result := range v.Results {
		shown := sense{Result: result}
		if result.TFIDF != nil {
			v.Heaviest = max(v.Heaviest, *result.TFIDF)
		}
		if !result.IsWhole() {
			v.Near = append(v.Near, shown)
			continue
		}
		if readsCorpus && result.Documents > 0 && (result.Mined == nil || v.Document != "") && quoted < sensesWithQuotes {
			quotes, err := s.Corpus.Heaviest(ctx, result.Definition, v.Document, paging.Window{Limit: 1})
			if err != nil {
				return err
			}
			shown.Quotes, quoted = quotes.Results, quoted+1
		}
		if last := len(v.Groups) - 1; last >= 0 && text.Fold(v.Groups[last][0].Abbreviation) == text.Fold(result.Abbreviation) {
			v.Groups[last] = append(v.Groups[last], shown)
		} else {
			v.Groups = append(v.Groups, []sense{shown})
		}
	}
	return nil
}

func (s *server) addCandidates(ctx context.Context, v *searchView) error {
	if len(v.Groups) > 0 && v.Query != strings.ToLower(v.Query) || len(v.Query) < 2 {
		return nil // a known acronym is no contraction
	}
	found, err := s.lookups(ctx).Candidates(ctx, lookup.CandidateQuery{Text: v.Query, Document: v.Document, Window: paging.Window{Limit: candidatesOnPage}})
	v.Candidates = slices.DeleteFunc(found.Results, func(c lookup.Candidate) bool { return c.LetterRatio == 1 })
	for _, c := range v.Candidates {
		v.Heaviest = max(v.Heaviest, c.TFIDF)
	}
	return err
}

func (s *server) browsePage(c echo.Context) error {
	letter, window, scope := strings.ToUpper(cmp.Or(c.QueryParam("letter"), "A")), windowOf(c, headwordsOnPage), scopeOf(c)
	list, err := s.lookups(c.Request().Context()).Browse(letter, scope.filter(), window)
	if err != nil {
		return err
	}
	return s.render(c, "browse", map[string]any{
		"Letter": letter, "Letters": strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ"+lookup.OtherInitials, ""),
		"Dictionary": c.QueryParam("dictionary"), "Headwords": list.Results, "Pager": pagerOf(c, "/browse", window, list),
	})
}
