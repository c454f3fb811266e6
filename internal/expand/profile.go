package expand

// A sense's profile is the words around its confirmed examples and around the places where the corpus spells it out.

import (
	"cmp"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"longform/dictionary"
	"longform/internal/paging"
	"longform/internal/text"
)

// So many examples make a profile, for so many of a spelling's senses.
const profileExamples, profiledSenses = 400, 64

// A depth is how many passages make a profile, and how many documents are counted for it.
type depth struct{ passages, documents int }

// A long text has too many abbreviations for a deep search.
var unsearched, quick, deep = depth{}, depth{32, 100}, depth{100, 1000}

type profile struct {
	postings            map[uint32][]posting // of terms and neighbours
	passages, words     int
	documents, examples int
	topic, nearTopic    topic // the sums of the passages'
	centroidNorm        float32
	confirmed           map[dictionary.Use]string // to its author
}

var noProfile profile

type posting struct {
	passage int32
	weight  float32
}

func (p *profile) add(s *surroundings) {
	for _, t := range s.terms {
		p.postings[t.term] = append(p.postings[t.term], posting{int32(p.passages), t.weight})
	}
	for _, n := range []neighbour{s.left, s.right} {
		p.postings[n.term] = append(p.postings[n.term], posting{passage: int32(p.passages)})
	}
	p.topic.add(&s.topic)
	p.nearTopic.add(&s.nearTopic)
	p.passages, p.words = p.passages+1, p.words+len(s.terms)
}

// cosines returns how like each passage some surroundings are.
func (p *profile) cosines(s *surroundings) []float32 {
	cosines := make([]float32, p.passages)
	for _, t := range s.terms {
		for _, one := range p.postings[t.term] {
			cosines[one.passage] += one.weight * t.weight
		}
	}
	return cosines
}

// repeats is true for boilerplate, which would otherwise count as many witnesses.
func (p *profile) repeats(s *surroundings) bool {
	return p.passages > 0 && slices.Max(p.cosines(s)) > 0.7
}

func (r *reader) newProfile(s *sense, search depth) (*profile, error) {
	p, around := &profile{postings: map[uint32][]posting{}}, new(surroundings)
	read := func(passage string, span text.Span) {
		page := r.readPage(passage)
		defer page.release()
		if first, end := page.wordsIn(span); !p.repeats(around.read(page, first, end)) {
			p.add(around)
		}
	}
	if r.hasExamples {
		examples, err := r.dictionaries.Examples(r.ctx, paging.Window{Limit: profileExamples}, s.ids...)
		if err != nil {
			return nil, err
		}
		p.examples, p.confirmed = examples.Total, map[dictionary.Use]string{}
		for _, e := range examples.Results {
			p.confirmed[e.Use] = e.Author
			read(e.Opening+e.Abbreviation+e.Closing, text.Span{Start: len(e.Opening), End: len(e.Opening) + len(e.Abbreviation)})
		}
	}
	if search != unsearched {
		passages, documents, err := r.corpus.Passages(r.ctx, s.Definition, search.passages, search.documents)
		if p.documents = documents; err != nil {
			return nil, err
		}
		for _, passage := range passages {
			read(passage.Text, passage.Match)
		}
	}
	var squares float64
	for _, postings := range p.postings {
		var sum float64
		for _, one := range postings {
			sum += float64(one.weight)
		}
		squares += sum * sum
	}
	p.centroidNorm = float32(math.Sqrt(squares)) + 1e-9
	return p, nil
}

// loadProfile gives a candidate its profile, at once if that is known.
func (r *reader) loadProfile(work *errgroup.Group, c *candidate, search depth) {
	key := [2]int64{c.sense.ID, int64(search.passages)}
	if known, found := r.profiles.Load(key); found {
		c.profile = known.(*profile)
		return
	}
	c.profile = &noProfile
	work.Go(func() error {
		p, err := r.newProfile(c.sense, search)
		if err == nil {
			c.profile = p
			r.profiles.Store(key, p)
			r.remembered.Add(int64(p.words) + 10) // an empty one takes room too
		}
		return err
	})
}

// loadProfiles gives each listed candidate its profile, and the features of its size.
func (r *reader) loadProfiles(candidates []candidate) {
	searched, allowed := 0, quick
	if r.isThorough() {
		allowed = deep
	} else if !r.areRivals(candidates) {
		searched = profiledSenses
	}
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for i := range candidates {
		c, search := &candidates[i], unsearched
		if c.sense == nil || r.corpus == nil {
			continue
		} else if searched < profiledSenses && r.corpus.Len() > 0 && r.mayHold(c.sense.Definition) {
			search, searched = allowed, searched+1
		}
		if search != unsearched || r.hasExamples {
			r.loadProfile(&work, c, search)
		}
	}
	r.err = cmp.Or(r.err, work.Wait())
	describeProfiles(candidates)
}

func describeProfiles(candidates []candidate) {
	examples, documents := 0, 0
	for i := range candidates {
		if p := candidates[i].profile; p != nil {
			examples, documents = examples+p.examples, documents+p.documents
		}
	}
	for i := range candidates {
		if c := &candidates[i]; c.sense != nil && c.features[decoded] == 0 {
			p, f := cmp.Or(c.profile, &noProfile), &c.features
			f[exampleCount], f[documentCount] = logOf(float64(1+p.examples)), logOf(float64(1+p.documents))
			f[anyExamples], f[anyDocuments] = flag(p.examples > 0), flag(p.documents > 0)
			f[evidenceShare] = float32(p.documents+p.examples) / float32(examples+documents+1)
			f[outranked] *= 1 - f[anyExamples]
			f[exampleShare] = float32(p.examples) / float32(examples+1)
			f[dominance] = f[exampleShare] * f[exampleCount]
			if p.examples+p.documents == 0 {
				f[unseenAmongExamples], f[unseenAmongDocuments] = logOf(float64(1+examples)), logOf(float64(1+documents))
			}
		}
	}
}

// areRivals reports whether context could decide between two senses. A long text has too many abbreviations to search the corpus for the rest.
func (r *reader) areRivals(candidates []candidate) bool {
	const reach = 2.5
	best, second := float32(-100), float32(-100)
	for i := range candidates {
		logit := r.weights.dot(&candidates[i].features)
		best, second = max(best, logit), max(second, min(best, logit))
	}
	return second > max(best, 0)-reach
}

func (k *knowledge) mayHold(definition string) bool {
	k.vocabulary.RLock()
	defer k.vocabulary.RUnlock()
	return k.vocabulary.MayHold(definition)
}
