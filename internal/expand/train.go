package expand

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"longform/internal/text"
)

// A Trial is a choice that the ranker had to make, with the answer.
type Trial struct {
	candidates []candidate
	right      []bool // all false if the meaning was not among them
	// Weight is how much it counts.
	Weight float64
	// Fold is the half that it is held out with.
	Fold int
}

// Try returns the trial for a request with one span, or false if no ranking decided it.
func (s *Service) Try(ctx context.Context, request Request, definition string) (t Trial, ranked bool, _ error) {
	key := senseKey(definition)
	_, err := s.expand(ctx, request, &setWeights, func(u *use, candidates []candidate) {
		if len(candidates) > 0 && u.decoded == nil && (u.asked || !ranked) {
			t, ranked = Trial{slices.Clone(candidates), nil, 1, 0}, true
			for _, c := range candidates {
				t.right = append(t.right, c.key == key || c.sense != nil && request.Dictionaries == nil && isVariant(c.definition, definition))
			}
		}
	})
	return t, ranked, err
}

// isVariant is true for "application program interface" and "application programming interface", which a reader takes alike.
func isVariant(a, b string) bool {
	return slices.EqualFunc(text.Terms(a), text.Terms(b), func(x, y string) bool { return x[:min(len(x), 4)] == y[:min(len(y), 4)] })
}

// WithoutTraces drops the phrases that share a word with a long form that was hidden. A text that never had it would lack them.
func (t Trial) WithoutTraces(definition string) (_ Trial, anyLeft bool) {
	left := Trial{Weight: t.Weight, Fold: t.Fold}
	for i, c := range t.candidates {
		isTrace := func(term string) bool { return strings.Contains(text.Lower(c.definition), term[:min(len(term), 5)]) }
		if c.source != FromText || !slices.ContainsFunc(text.Terms(definition), isTrace) {
			left.candidates, left.right = append(left.candidates, c), append(left.right, t.right[i])
		}
	}
	return left, len(left.candidates) > 0
}

// Weights is a fitted ranker.
type Weights struct{ vector }

// Learned returns the weights that were fitted, in the order of their features.
func (w *Weights) Learned() []float32 { return w.vector[firstLearned:] }

// Judge returns the confidence of a trial's best answer, whether it is right, and whether any was.
func (w *Weights) Judge(t Trial) (confidence float64, right, possible bool) {
	w.weigh(t.candidates)
	best := ranked(t.candidates)[0]
	return best.probability, t.right[slices.IndexFunc(t.candidates, func(c candidate) bool { return c.key == best.key })], slices.Contains(t.right, true)
}

// Fit minimises the log loss of the right answers by AdaGrad, in a seeded order, and averages the later weights.
func Fit(trials []Trial) *Weights {
	const epochs, rate, decay = 30, 0.3, 1.0
	w, mean, random := setWeights, setWeights, rand.New(rand.NewPCG(1, 2))
	var squares [featureCount]float64
	for epoch := range epochs {
		for _, i := range random.Perm(len(trials)) {
			gradient := trials[i].gradient(&w)
			for f := firstLearned; f < featureCount; f++ {
				g := gradient[f] + decay*float64(w[f])/float64(len(trials))
				squares[f] += g * g
				w[f] -= float32(rate * g / math.Sqrt(squares[f]+0.01))
			}
		}
		for f := firstLearned; f < featureCount && epoch >= epochs/2; f++ {
			mean[f] += w[f] / (epochs / 2)
		}
	}
	return &Weights{mean}
}

func (t Trial) gradient(w *vector) (gradient [featureCount]float64) {
	w.weigh(t.candidates)
	ofRight := 1e-30
	for i, c := range t.candidates {
		ofRight += c.probability * float64(flag(t.right[i]))
	}
	for i := range t.candidates {
		c := &t.candidates[i]
		miss := t.Weight * c.probability * (1 - float64(flag(t.right[i]))/ofRight)
		for f := firstLearned; f < featureCount && math.Abs(miss) > 1e-6; f++ {
			gradient[f] += miss * float64(c.features[f])
		}
	}
	return gradient
}
