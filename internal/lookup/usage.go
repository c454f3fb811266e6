package lookup

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"longform/dictionary"
	"longform/index"
	"longform/internal/contraction"
	"longform/internal/paging"
	"longform/internal/text"
)

// So many passages and examples are read for so many words, and so many documents are named.
const usagePassages, usageWords, usageDocuments = 60, 12, 5

// Usage is where and how a sense is used.
type Usage struct {
	Result
	ByDomain []DomainCount        `json:"by_domain,omitempty" doc:"The documents that spell it out, the commonest domain first."`
	Heaviest []index.Weighed      `json:"heaviest,omitempty" doc:"The five where it weighs most."`
	Words    []string             `json:"words,omitempty" doc:"Those that most set its passages and examples apart."`
	Examples []dictionary.Example `json:"examples,omitempty" doc:"The five latest."`
}

// DomainCount is how many documents have a domain, which may be empty.
type DomainCount struct {
	Domain    string `json:"domain"`
	Documents int    `json:"documents"`
}

// Usage describes an abbreviation's senses, in the order of a look-up.
func (s *Service) Usage(ctx context.Context, abbreviation string, filter dictionary.Filter, window paging.Window) (paging.List[Usage], error) {
	reply, err := s.Lookup(ctx, Query{Text: abbreviation, Match: "exact", Filter: filter, Window: window})
	all := paging.List[Usage]{Total: reply.Total, Results: make([]Usage, len(reply.Results))}
	for i := 0; i < len(all.Results) && err == nil; i++ {
		if all.Results[i].Result = reply.Results[i]; s.corpus != nil {
			err = cmp.Or(s.addDocuments(ctx, &all.Results[i]), s.addWords(ctx, &all.Results[i]))
		}
	}
	return all, err
}

func (s *Service) addDocuments(ctx context.Context, u *Usage) error {
	documents, err := s.corpus.WeightsOf(ctx, u.Definition)
	counts := map[string]int{}
	for _, d := range documents {
		counts[d.Domain]++
	}
	for domain, count := range counts {
		u.ByDomain = append(u.ByDomain, DomainCount{domain, count})
	}
	slices.SortFunc(u.ByDomain, func(a, b DomainCount) int {
		return cmp.Or(b.Documents-a.Documents, strings.Compare(a.Domain, b.Domain))
	})
	u.Documents, u.Heaviest = len(documents), documents[:min(len(documents), usageDocuments)]
	return err
}

func (s *Service) addWords(ctx context.Context, u *Usage) error {
	ids := []int64{u.ID}
	for _, twin := range u.Also {
		ids = append(ids, twin.ID)
	}
	examples, examplesErr := s.dictionaries.Examples(ctx, paging.Window{Limit: usagePassages}, ids...)
	passages, _, passagesErr := s.corpus.Passages(ctx, u.Definition, usagePassages, index.MaxUses)
	v, err := s.corpus.Vocabulary()
	if err = cmp.Or(examplesErr, passagesErr, err); err != nil {
		return err
	}
	u.Examples = examples.Results[:min(len(examples.Results), usageDocuments)]
	counts, own := map[string]float64{}, text.Terms(u.Abbreviation+" "+u.Definition)
	count := func(s string) {
		seen, code := map[string]bool{}, text.Verbatim(s)
		for span := range text.Words(s) {
			// A word with a capital is most often an author's name.
			if term := s[span.Start:span.End]; !seen[term] && term == text.Lower(term) && text.IsTerm(term) && !span.Within(code) && len(term) > 2 && !slices.Contains(own, strings.TrimSuffix(term, "s")) && !slices.Contains(own, term) && !strings.ContainsFunc(term, isNotLetter) {
				counts[term], seen[term] = counts[term]+1, true
			}
		}
	}
	for _, e := range examples.Results {
		count(e.Opening + " " + e.Closing)
	}
	for _, p := range passages {
		count(p.Text)
	}
	v.RLock()
	for term := range counts { // a word that is common in these documents or in English says little
		share := max(contraction.Frequency(term), 1e-7)
		if number := v.Number(term); number != 0 {
			share = max(share, float64(v.Terms[number].Uses)/float64(max(v.Uses, contraction.TrustedCorpusWords)))
		}
		counts[term] *= max(0, -math.Log(share)-6)
	}
	v.RUnlock()
	u.Words = paging.Best(slices.Collect(maps.Keys(counts)), paging.Window{Limit: usageWords}, func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), strings.Compare(a, b))
	}).Results
	return nil
}
