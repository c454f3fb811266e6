package index

import (
	"context"
	"sync"
	"sync/atomic"

	"longform/internal/detect"
	"longform/internal/text"
)

// maxTermBytes keeps encoded images and the like out of the vocabulary.
const maxTermBytes = 200

// An analysis is all that is needed of a text, from one pass over it.
type analysis struct {
	Document
	id     int64
	terms  []termCount
	keys   []string
	places []place // in the text's order
	mined  []minedUse
}

type termCount struct {
	term  string
	count int
}

// A place says that keys[key] stands at a position, counted in keys from 1.
type place struct{ key, position int32 }

// analyzer works out the term and keys of each distinct spelling once, so the
// cost of a token is one look-up in a small map.
type analyzer struct {
	spellings map[string]spelling
	keyNumber map[string]int32
	termIndex map[string]int32
	steps     []place // of all spellings; position is how far to move first
	parts     []key
}

type spelling struct{ term, firstStep, endStep int32 }

func (z *analyzer) analyze(a *analysis) {
	if z.spellings == nil || len(z.spellings) > 1<<12 { // clearing costs what the largest text needed
		z.spellings, z.keyNumber, z.termIndex = map[string]spelling{}, map[string]int32{}, map[string]int32{}
	}
	clear(z.spellings)
	clear(z.keyNumber)
	clear(z.termIndex)
	z.steps = z.steps[:0]
	a.places = make([]place, 0, len(a.Text)/6)
	var position int32
	for token := range tokens(a.Text) {
		spelled := a.Text[token.Start:token.End]
		s, known := z.spellings[spelled]
		if !known {
			s = z.learn(a, spelled)
			z.spellings[spelled] = s
		}
		if s.term >= 0 {
			a.terms[s.term].count++
		}
		for _, step := range z.steps[s.firstStep:s.endStep] {
			position += step.position
			a.places = append(a.places, place{step.key, position})
		}
	}
}

func (z *analyzer) learn(a *analysis, token string) spelling {
	s := spelling{term: -1, firstStep: int32(len(z.steps))}
	hasSymbol := len(token) > 1 && token[1] < 0x80 && !text.IsWordRune(rune(token[1]))
	if term := text.Lower(token); !hasSymbol && len(term) <= maxTermBytes && text.IsTerm(term) {
		var known bool
		if s.term, known = z.termIndex[term]; !known {
			s.term = int32(len(a.terms))
			z.termIndex[term], a.terms = s.term, append(a.terms, termCount{term: term})
		}
	}
	step := func(key string, move int32) {
		number, known := z.keyNumber[key]
		if !known {
			number = int32(len(a.keys))
			z.keyNumber[key], a.keys = number, append(a.keys, key)
		}
		z.steps = append(z.steps, place{number, move})
	}
	z.parts = appendKeys(z.parts[:0], token)
	for _, k := range z.parts {
		if step(k.folded, 1); k.capitals != "" {
			step(k.capitals, 0)
		}
	}
	s.endStep = int32(len(z.steps))
	return s
}

// analyzeAll uses every core. With a model, it mines the texts too. It stops early if ctx ends.
func (c *Corpus) analyzeAll(ctx context.Context, batch []*analysis, model *detect.Model) {
	var workers sync.WaitGroup
	var next atomic.Int64
	for range min(cap(c.cores), len(batch)) {
		workers.Go(func() {
			defer c.takeCore()()
			var z analyzer
			for i := int(next.Add(1)) - 1; i < len(batch) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if z.analyze(batch[i]); model != nil {
					batch[i].mined = mine(model, batch[i].Document)
				}
			}
		})
	}
	workers.Wait()
}

// takeCore keeps indexing to as many goroutines as there are cores, or look-ups would queue behind them all.
func (c *Corpus) takeCore() (release func()) {
	c.cores <- struct{}{}
	return func() { <-c.cores }
}
