package expand

// A use's context is compared with a sense's profile in three ways, since each fails
// somewhere: the centroid is steady but blunt, the likelihood ratio is sharp but trusts rare
// words too far, and the nearest single passage finds the same paper or template again.

import (
	"math"
	"slices"
)

const (
	contextWords, nearWords = 40, 3 // on each side
	// backgroundWords is how many ordinary words a profile is smoothed with.
	backgroundWords = 1500
)

// surroundings are the words around a use.
type surroundings struct {
	terms            []weighted // distinct
	left, right      neighbour
	topic, nearTopic topic
}

type weighted struct {
	*lexeme
	weight float32 // the terms' make a unit vector
}

type neighbour struct {
	term   uint32
	rarity float32
}

// read describes the words on both sides of a range, leaving out other uses of the range's own.
func (s *surroundings) read(p *page, first, end int) *surroundings {
	var squares float32
	s.terms = slices.Grow(s.terms[:0], contextWords)
	for i := max(0, first-contextWords); i < min(len(p.words), end+contextWords); i++ {
		w := p.words[i]
		if w.rarity > 0 && (i < first || i >= end) && w.term != p.at(first).term && !slices.ContainsFunc(s.terms, func(t weighted) bool { return t.term == w.term }) {
			s.terms, squares = append(s.terms, weighted{w.lexeme, w.rarity}), squares+w.rarity*w.rarity
		}
	}
	for i, norm := 0, float32(math.Sqrt(float64(squares))); i < len(s.terms); i++ {
		s.terms[i].weight /= norm
	}
	near := make([]weighted, 0, 2*nearWords)
	for _, w := range p.words[max(0, first-nearWords):min(len(p.words), end+nearWords)] {
		if w.term != p.at(first).term && (w.start < p.at(first).start || w.end > p.at(end-1).end) {
			near = append(near, weighted{lexeme: w.lexeme})
		}
	}
	s.topic, s.nearTopic = topicOf(s.terms), topicOf(near)
	beside := func(w word, between gap, side uint32) neighbour {
		if between >= pauseGap {
			return neighbour{pairOf(side, uint32(min(between, stopGap))), 1}
		}
		return neighbour{pairOf(side, w.term), max(1, -logOf(float64(w.share))-2)}
	}
	s.left, s.right = beside(p.at(first-1), p.at(first).before, 1), beside(p.at(end), p.at(end).before, 2)
	return s
}

// contextual is the values of the features from firstContextual on.
type contextual [featureCount - firstContextual]float32

// compare says how a context fits a sense.
func (s *surroundings) compare(c *candidate) (values contextual) {
	set := func(f feature, value float32) { values[f-firstContextual] = value }
	var matched, total float32
	for _, own := range c.sense.terms {
		if total += own.rarity; slices.ContainsFunc(s.terms, func(t weighted) bool { return t.term == own.term }) {
			matched += own.rarity
		}
	}
	set(definitionShare, matched/(total+1))
	set(definitionWords, logOf(float64(1+matched)))
	set(definitionTopic, s.topic.dot(&c.sense.topic))
	set(publicTopic, c.features[publicSense]*s.topic.dot(&c.sense.topic))
	p := c.profile
	if p == nil || p.passages == 0 {
		return values
	}
	cosines := p.cosines(s)
	ratio, sum := float32(len(s.terms))*logOf(backgroundWords/float64(backgroundWords+p.words)), float32(0)
	for _, t := range s.terms {
		if postings := p.postings[t.term]; postings != nil {
			ratio += logOf(float64(1 + float32(len(postings))/(backgroundWords*t.share)))
		}
	}
	for _, cosine := range cosines {
		sum += cosine
	}
	set(likelihoodRatio, ratio/float32(math.Sqrt(float64(len(s.terms)+4))))
	set(centroid, sum/p.centroidNorm)
	set(meanCosine, float32(math.Sqrt(float64(sum)/float64(p.passages))))
	set(nearestCosine, slices.Max(cosines))
	set(nearestRoot, float32(math.Sqrt(float64(slices.Max(cosines)))))
	set(sameTopic, s.topic.dot(&p.topic)/p.topic.length())
	set(meanTopic, s.topic.dot(&p.topic)/float32(p.passages+1))
	set(nearTopic, s.nearTopic.dot(&p.nearTopic)/p.nearTopic.length())
	for i, n := range []neighbour{s.left, s.right} {
		seen := float32(len(p.postings[n.term]))
		set(leftShare+feature(i), seen/float32(p.passages+1))
		set(leftWord+feature(i), flag(seen > 0)*n.rarity/5)
	}
	return values
}
