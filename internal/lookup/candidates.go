package lookup

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync"

	"longform/index"
	"longform/internal/contraction"
	"longform/internal/fault"
	"longform/internal/paging"
	"longform/internal/text"
)

// How likely a word is before its letters are looked at: a sum of three shares.
const (
	// A word of weight 0.02 in the chosen document counts as one in a thousand of running text.
	documentShare = 0.05
)

// CandidateQuery asks what a contraction could stand for.
type CandidateQuery struct {
	Text     string
	Document string
	ByTFIDF  bool // order by weight in the document alone
	Ungroup  bool // list each form of a word on its own
	paging.Window
}

// Candidate is a word that a contraction could stand for.
type Candidate struct {
	Word          string   `json:"word"`
	Score         float64  `json:"score" doc:"The natural logarithm of P(word) × P(query | word), or with rank=tfidf the weight."`
	TFIDF         float64  `json:"tfidf" doc:"The word's weight in the document; 0 without one."`
	LetterRatio   float64  `json:"letter_ratio" doc:"The query's length over the word's."`
	VowelsDropped int      `json:"vowels_dropped"`
	Forms         []string `json:"forms,omitempty" doc:"Other matching forms of the same root."`
}

type candidate struct {
	word               string
	root               int32
	weight, likelihood float64
}

// candidateScratch is reused, since a short query has thousands of candidates.
type candidateScratch struct {
	words  []contraction.Word
	all    []candidate
	bestOf []int32 // by root: 1 more than an index of all
}

var candidateScratches = sync.Pool{New: func() any { return new(candidateScratch) }}

// Candidates ranks the words that start with the query's first letter and hold its letters in order.
func (s *Service) Candidates(ctx context.Context, q CandidateQuery) (paging.List[Candidate], error) {
	short, err := text.CleanQuery(q.Text)
	if err != nil {
		return paging.List[Candidate]{}, err
	} else if q.ByTFIDF && q.Document == "" {
		return paging.List[Candidate]{}, fault.New(fault.Invalid, "ranking by TF-IDF needs a document")
	}
	short = strings.Map(dropElisionMarks, text.Lower(text.Normalize(short)))
	weights, err := s.weights(ctx, q.Document)
	if err != nil {
		return paging.List[Candidate]{}, err
	}
	scratch := candidateScratches.Get().(*candidateScratch)
	defer candidateScratches.Put(scratch)
	if err := s.findCandidates(scratch, short, weights); err != nil {
		return paging.List[Candidate]{}, err
	}
	better := func(a, b candidate) int {
		switch {
		case q.ByTFIDF && a.weight != b.weight:
			return cmp.Compare(b.weight, a.weight)
		case a.likelihood != b.likelihood:
			return cmp.Compare(b.likelihood, a.likelihood)
		}
		return strings.Compare(a.word, b.word)
	}
	shown := scratch.all
	if !q.Ungroup {
		shown = scratch.bestOfEachRoot(better)
	}
	lesser := scratch.all[len(shown):]
	page := paging.Best(shown, q.Window, better)
	results := make([]Candidate, len(page.Results))
	for i, c := range page.Results {
		results[i] = Candidate{
			Word: c.word, Score: math.Log(c.likelihood + math.SmallestNonzeroFloat64), TFIDF: c.weight, VowelsDropped: contraction.VowelsDropped(short, c.word),
			LetterRatio: letterRatio(short, c.word),
		}
		if q.ByTFIDF {
			results[i].Score = c.weight
		}
	}
	scratch.addForms(results, page.Results, lesser)
	return paging.List[Candidate]{Total: page.Total, Results: results}, nil
}

// dropElisionMarks lets "govt." and "int'l" match.
func dropElisionMarks(r rune) rune {
	if r == '.' || r == '\'' || r == '’' {
		return -1
	}
	return r
}

func (s *Service) findCandidates(scratch *candidateScratch, short string, weights *index.Weights) error {
	vocabulary := new(index.Vocabulary)
	if s.corpus != nil {
		var err error
		if vocabulary, err = s.corpus.Vocabulary(); err != nil {
			return err
		}
	}
	vocabulary.RLock()
	defer vocabulary.RUnlock()
	perUse := 1 / float64(max(vocabulary.Uses, contraction.TrustedCorpusWords))
	terms := contraction.Terms{Len: len(vocabulary.Terms), At: func(i int) string { return vocabulary.Terms[i].Text }}
	scratch.words = s.lexicon.AppendMatches(scratch.words[:0], short, terms)
	scratch.all = scratch.all[:0]
	for _, word := range scratch.words {
		c := candidate{word: word.Text, root: word.Root, likelihood: float64(word.Frequency)}
		if word.Term != 0 {
			if weights != nil && weights.Holds(int(word.Term)) {
				c.weight = weights.Of(word.Text)
			}
			c.likelihood += perUse*float64(vocabulary.Terms[word.Term].Uses) + documentShare*c.weight
		}
		if c.likelihood > 0 { // or its documents are gone
			scratch.all = append(scratch.all, c)
		}
	}
	weighLetters(short, scratch.all)
	return nil
}

// weighLetters is most of the work for a short query, so it shares a long list among the cores.
func weighLetters(short string, all []candidate) {
	const worthSharing = 500
	if len(all) > worthSharing {
		var half sync.WaitGroup
		half.Go(func() { weighLetters(short, all[:len(all)/2]) })
		weighLetters(short, all[len(all)/2:])
		half.Wait()
		return
	}
	for i := range all {
		all[i].likelihood *= contraction.Likelihood(short, all[i].word)
	}
}

// bestOfEachRoot moves the best form of each root to the front of s.all, and returns those.
func (s *candidateScratch) bestOfEachRoot(better func(a, b candidate) int) []candidate {
	n := 0
	for i, c := range s.all {
		if int(c.root) >= len(s.bestOf) {
			s.bestOf = append(s.bestOf, make([]int32, int(c.root)+1-len(s.bestOf))...)
		}
		if best := s.bestOf[c.root] - 1; best < 0 {
			s.all[i], s.all[n] = s.all[n], c
			n++
			s.bestOf[c.root] = int32(n)
		} else if better(c, s.all[best]) < 0 {
			s.all[i], s.all[best] = s.all[best], c
		}
	}
	for _, c := range s.all[:n] {
		s.bestOf[c.root] = 0
	}
	return s.all[:n]
}

// addForms lists the lesser forms under the results that share their root.
func (s *candidateScratch) addForms(results []Candidate, shown, lesser []candidate) {
	if len(lesser) == 0 {
		return
	}
	for i, c := range shown {
		s.bestOf[c.root] = int32(i + 1)
	}
	for _, c := range lesser {
		if i := s.bestOf[c.root] - 1; i >= 0 {
			results[i].Forms = append(results[i].Forms, c.word)
		}
	}
	for i, c := range shown {
		s.bestOf[c.root] = 0
		slices.Sort(results[i].Forms)
	}
}
