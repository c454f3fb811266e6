package expand

import (
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"longform/dictionary"
	"longform/index"
	"longform/internal/contraction"
	"longform/internal/paging"
	"longform/internal/text"
)

const (
	// What has been worked out is dropped when its profiles hold this many words, or it covers this many filters.
	maxRemembered, maxFilters = 3_000_000, 16
	// sampledExamples is how many of the latest examples say which words are common in them.
	sampledExamples = 10_000
	// Built-in English counts as so many words beside the documents and the examples.
	englishWords = 5_000
	// stemLetters is how much of a word decides which term it is, in any language.
	stemLetters = 6
)

// knowledge is what has been worked out about words and senses, whatever the text.
// It holds for one filter, until a dictionary or the corpus changes.
type knowledge struct {
	*Service
	closed      bool // the caller named dictionaries
	namesMined  bool
	vocabulary  *index.Vocabulary
	trustedFrom int // the size from which the corpus counts in full, in words

	viewing sync.Mutex
	view    *dictionary.View

	hasExamples  bool
	exampleWords map[string]int
	exampleUses  int

	// lexemes is looked up for every word of every text. Each spelling has two places in it, and pushes out what is there.
	lexemes    [1 << 17][2]atomic.Pointer[lexeme]
	profiles   sync.Map // by id and depth
	seed       maphash.Seed
	remembered atomic.Int64
}

func (s *Service) knowledgeFor(ctx context.Context, filter dictionary.Filter) (*knowledge, error) {
	version, key := [2]int64{s.dictionaries.Version()}, fmt.Sprintf("%#v", filter)
	if s.corpus != nil {
		version[1] = s.corpus.Version()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if k := s.known[key]; k != nil && version == s.version && k.remembered.Load() < maxRemembered {
		return k, nil
	} else if version != s.version || s.known == nil || len(s.known) >= maxFilters {
		s.version, s.known = version, map[string]*knowledge{}
	}
	k := &knowledge{Service: s, seed: maphash.MakeSeed(), closed: len(filter.Dictionaries) > 0, vocabulary: new(index.Vocabulary), trustedFrom: contraction.TrustedCorpusWords}
	k.namesMined = slices.ContainsFunc(filter.Dictionaries, func(name string) bool { return strings.EqualFold(name, dictionary.MinedName) })
	var err error
	if s.corpus != nil {
		err = k.readCorpus(ctx, &filter)
	}
	filter.WithMined = true
	if err == nil {
		k.view, err = s.dictionaries.View(filter)
	}
	if err == nil {
		s.known[key] = k
	}
	return k, err
}

func (k *knowledge) readCorpus(ctx context.Context, filter *dictionary.Filter) error {
	if k.corpus.Len() > 0 {
		go k.detector()
		go contraction.Warm()
		if err := k.corpus.Warm(); err != nil {
			return err
		}
	}
	mined, err := k.corpus.Mined()
	if filter.Mined = &mined; err != nil {
		return err
	}
	if k.vocabulary, err = k.corpus.Vocabulary(); err != nil {
		return err
	}
	if !isEnglish(k.vocabulary) { // then built-in English has nothing to add
		k.trustedFrom = 1000
	}
	examples, err := k.dictionaries.Examples(ctx, paging.Window{Limit: sampledExamples})
	k.hasExamples, k.exampleWords = examples.Total > 0, map[string]int{}
	for _, e := range examples.Results {
		for _, term := range text.Terms(e.Opening + " " + e.Closing) {
			k.exampleWords[term]++
			k.exampleUses++
		}
	}
	return err
}

func isEnglish(v *index.Vocabulary) bool {
	const sampled = 300
	v.RLock()
	defer v.RUnlock()
	english, all := 0, 0
	for _, t := range v.Terms[:min(len(v.Terms), sampled)] {
		if casingOf(t.Text) == lowerCase && len(t.Text) > 3 {
			english, all = english+t.Uses*int(flag(contraction.Frequency(t.Text) > 0)), all+t.Uses
		}
	}
	return 3*english >= all
}
