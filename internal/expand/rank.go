package expand

import (
	"cmp"
	"math"
	"slices"
)

const (
	// sureFrom is the confidence from which a reader can rely on an answer.
	sureFrom = 0.9
	// A guess below this is noise, unless the caller asked about that very span, or a dictionary lists it.
	guessFrom, askedGuessFrom = 0.1, 0.0001
	maxAlternatives           = 4
	// weighedUses is how many of a spelling's uses are weighed, spread over the text. The others follow the nearest before them.
	weighedUses, weighedSpans = 8, 200
)

var noMeaning = Meaning{Source: FromNowhere, Alternatives: []Alternative{}}

// A candidate is a meaning that a source proposes. Those with one key share their probability.
type candidate struct {
	definition, key, source string
	reason                  string
	features                vector
	logit                   float32
	probability             float64

	sense   *sense // if it is listed
	profile *profile

	// Of a phrase: where it was found, how often, and how good its present spelling is.
	document   string
	sightings  int
	merit      float32
	last       [2]int // sighting: its passage and its first word
	head, tail uint32
}

func (r *reader) answerGroup(g *group) {
	if r.Spans != nil && !slices.ContainsFunc(g.uses, func(u *use) bool { return u.asked }) {
		return
	}
	if definitions := r.definitions[singularOf(g.spelling)]; definitions != nil {
		r.answerDefined(g, definitions)
	} else {
		r.answerUndefined(g, r.minePhrases(g))
	}
	r.applyExamples(g)
}

// minePhrases looks in the text, and in the corpus too if neither the text nor a dictionary has anything likely.
func (r *reader) minePhrases(g *group) []candidate {
	m := r.newMiner(g)
	if m == nil || !slices.ContainsFunc(g.uses, func(u *use) bool { return u.asked || u.decoded == nil && !u.onlyIfKnown }) {
		return nil
	}
	m.mineText(r.isListed(g.spelling))
	best := m.best()
	if (len(best) == 0 || best[0].logit < 1) && !r.isListed(g.spelling) {
		m.mineCorpus()
		best = m.best()
	}
	return best
}

func (r *reader) answerUndefined(g *group, phrases []candidate) {
	var plain, units []*use
	for _, u := range g.uses {
		switch {
		case u.decoded != nil:
			candidates := r.appendDecoded(r.choices[:0], u)
			r.loadProfiles(candidates)
			r.answerTogether([]*use{u}, append(candidates, phrases...))
		case u.unit:
			units = append(units, u)
		default:
			plain = append(plain, u)
		}
	}
	for _, uses := range [][]*use{plain, units} {
		if len(uses) > 0 {
			candidates := r.appendListed(r.choices[:0], g, uses[0])
			r.loadProfiles(candidates)
			r.answerTogether(uses, append(r.likeliest(candidates), phrases...))
		}
	}
}

// answerTogether ranks the same candidates for some uses. A text seldom changes
// its meaning, so each use counts its own context and the mean of all alike.
func (r *reader) answerTogether(uses []*use, candidates []candidate) {
	r.choices = candidates
	listed := 0 // they are put first
	for i := range candidates {
		if candidates[i].sense != nil {
			candidates[i], candidates[listed] = candidates[listed], candidates[i]
			listed++
		}
	}
	if listed == 0 {
		answer := r.choose(uses[0], candidates, nil)
		for _, u := range uses {
			u.answer = answer
		}
		return
	}
	// Without a profile, context only nudges, and a few uses tell as much as many.
	most := weighedUses
	if !slices.ContainsFunc(candidates[:listed], func(c candidate) bool { return c.profile != nil }) {
		most = weighedUses / 4
	}
	var weighed []*use
	for i, u := range uses {
		if u.asked && len(weighed) < weighedSpans || i%((len(uses)+most-1)/most) == 0 {
			weighed = append(weighed, u)
		}
	}
	contexts, fits, mean := slices.Grow(r.contexts[:0], len(weighed))[:len(weighed)], make([]contextual, len(weighed)*listed), make([]contextual, listed)
	for i, u := range weighed {
		contexts[i].read(r.page, u.first, u.end)
		for j := range listed {
			fits[i*listed+j] = contexts[i].compare(&candidates[j])
			for f, value := range fits[i*listed+j] {
				mean[j][f] += value / float32(len(weighed))
			}
		}
	}
	r.contexts = contexts
	var answer *Meaning
	for i, u := 0, 0; u < len(uses); u++ {
		if i < len(weighed) && weighed[i] == uses[u] {
			for j := range listed {
				for f, value := range fits[i*listed+j] {
					candidates[j].features[firstContextual+feature(f)] = (value + mean[j][f]) / 2
				}
			}
			answer = r.choose(uses[u], candidates, &contexts[i])
			i++
		}
		uses[u].answer = answer
	}
}

// weigh sets the candidates' probabilities, against a "none of these" that scores 0.
func (v *vector) weigh(candidates []candidate) {
	highest := float32(0)
	for i := range candidates {
		candidates[i].logit = v.dot(&candidates[i].features)
		highest = max(highest, candidates[i].logit)
	}
	total := math.Exp(-float64(highest))
	for i := range candidates {
		candidates[i].probability = math.Exp(float64(candidates[i].logit - highest))
		total += candidates[i].probability
	}
	for i := range candidates {
		candidates[i].probability /= total
	}
}

// ranked returns one candidate for each key, the likeliest first. A listed one speaks for a phrase that agrees with it.
func ranked(candidates []candidate) (best []*candidate) {
	for i := range candidates {
		c := &candidates[i]
		if c.sense == nil {
			if same := slices.IndexFunc(best, func(other *candidate) bool { return other.key == c.key }); same >= 0 {
				best[same].probability += c.probability
				continue
			}
		}
		best = append(best, c)
	}
	slices.SortStableFunc(best, func(a, b *candidate) int { return cmp.Compare(b.probability, a.probability) })
	return best
}

func (r *reader) choose(u *use, candidates []candidate, context *surroundings) *Meaning {
	if r.observe != nil {
		r.observe(u, candidates)
	}
	for i := range candidates {
		candidates[i].features[modelAgrees] = flag(r.modelSays != "" && candidates[i].key == r.modelSays)
	}
	r.weights.weigh(candidates)
	best := ranked(candidates)
	if len(best) == 0 || best[0].probability < leastWorthSaying(u, best[0]) {
		return &noMeaning
	}
	switch c := best[0]; {
	case c.sense != nil:
		c.reason = r.explain(c, context)
	case c.source == FromContraction:
		c.reason = "It has this word’s letters, and the word fits the sentence."
	case c.source == FromModel:
		c.reason = "A chat model says so, and it fits the letters."
	default:
		c.reason = explainPhrase(c)
	}
	if c := best[0]; c.features[modelAgrees] > 0 && c.source != FromModel {
		c.reason += " A chat model agrees."
	}
	return answerOf(best)
}

func leastWorthSaying(u *use, c *candidate) float64 {
	switch {
	case c.sense != nil && (u.asked || !u.onlyIfKnown):
		return 0
	case u.asked:
		return askedGuessFrom
	}
	return guessFrom
}

// settle answers with a candidate that needs no ranking. The others share the doubt that is left.
func (r *reader) settle(winner candidate, confidence float64, others []candidate) *Meaning {
	others = slices.DeleteFunc(others, func(c candidate) bool { return c.key == winner.key })
	r.weights.weigh(others)
	for i := range others {
		others[i].probability *= 1 - confidence
	}
	winner.probability = confidence
	return answerOf(append([]*candidate{&winner}, ranked(others)...))
}

func answerOf(best []*candidate) *Meaning {
	describe := func(c *candidate) Alternative {
		a := Alternative{Definition: c.definition, Confidence: math.Floor(1000*c.probability) / 1000, Source: c.source}
		if c.sense != nil {
			a.Warning = c.sense.Warning
		}
		return a
	}
	top := describe(best[0])
	answer := &Meaning{
		Definition: &top.Definition, Confidence: top.Confidence, Sure: top.Confidence >= sureFrom, Source: top.Source,
		Evidence: best[0].reason, Warning: top.Warning, Alternatives: []Alternative{},
	}
	if best[0].sense != nil {
		answer.ID = best[0].sense.ID
	}
	for _, c := range best[1:] {
		// A reader who corrects an answer picks from these, so a listed sense is offered however unlikely, and a dangerous one always.
		listed := c.sense != nil && !c.sense.otherCase || c.source == FromDefinition
		if len(answer.Alternatives) < maxAlternatives && (listed || c.probability >= 0.02) || listed && c.sense != nil && c.sense.Warning != "" && len(answer.Alternatives) < 2*maxAlternatives {
			answer.Alternatives = append(answer.Alternatives, describe(c))
		}
	}
	return answer
}
