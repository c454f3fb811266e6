package detect

// Both models are fitted by AdaGrad, on examples in a seeded order, so the same
// files always give the same weights. Long forms come first, because whether a
// proposal has one is evidence that it is an abbreviation.

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"longform/internal/text"
)

const (
	trainingEpochs = 8
	// A faster rate remembers more of the very words, which pays only within one field.
	generalRate = 0.05
	fieldRate   = 0.12
	// dropout hides a share of the features at each step, so that none is relied on alone.
	dropout = 0.25
	// smallestWeight keeps the file small.
	smallestWeight = 0.004
)

// Example is a labelled text, with offsets in bytes.
type Example struct {
	Text          string
	Shorts, Longs []text.Span
	// Pairs is the definitions as strings, if the labels give them.
	Pairs [][2]string
	// OnlyPairs is set if short forms that the text does not define may be unlabelled.
	OnlyPairs bool
	// Partial is set if definitions may be unlabelled too.
	Partial bool
}

// A choice is some alternatives, of which one or none is right.
type choice struct {
	options []features
	prior   float32 // added to every option's score
	right   int     // from 1; 0 for none
}

// Fit returns a model that starts from base and has learned from examples.
// It leans on what carries over to other fields.
func Fit(ctx context.Context, base *Model, examples []Example) (*Model, error) {
	return fitAt(ctx, base, examples, generalRate)
}

func fitAt(ctx context.Context, base *Model, examples []Example, rate float32) (*Model, error) {
	m := &Model{weights: new(*base.weights), lexicon: learnLexicon(base, examples), judgesMentions: base.judgesMentions}
	var choices []choice
	for _, e := range examples {
		choices = m.appendLongChoices(choices, e)
	}
	if err := m.fit(ctx, choices, trainingEpochs, rate); err != nil {
		return nil, err
	}
	choices = nil
	for _, e := range examples {
		if !e.OnlyPairs && !e.Partial {
			m.judgesMentions = true
			choices = m.appendMentionChoices(choices, e)
		}
	}
	return m, m.fit(ctx, choices, trainingEpochs, rate)
}

// learnLexicon adds the labelled short forms that scan would pass by, if they are labelled a fair share of the time.
func learnLexicon(base *Model, examples []Example) *lexicon {
	labelled, seen := map[string]int{}, map[string]int{}
	for _, e := range examples {
		for _, span := range e.Shorts {
			if word := e.Text[span.Start:wordEnd(e.Text[:span.End], span.Start)]; !e.OnlyPairs && !e.Partial && word != "" && !shapeOf(word).isSeed() {
				labelled[word]++
			}
		}
	}
	for _, e := range examples {
		for span := range text.Words(e.Text) {
			if word := e.Text[span.Start:span.End]; labelled[word] > 0 {
				seen[word]++
			}
		}
	}
	words := slices.Collect(maps.Keys(base.lexicon.words))
	for word, n := range labelled {
		if 8*n >= seen[word] {
			words = append(words, word)
		}
	}
	return newLexicon(words)
}

func (m *Model) appendLongChoices(to []choice, e Example) []choice {
	x := m.start(e.Text)
	defer x.release()
	x.scan(m.lexicon)
	type claim struct{ choice, score int }
	claims := map[text.Span]claim{}
	for i := range x.shorts {
		c := &x.shorts[i]
		labelled := slices.Contains(e.Shorts, c.Span)
		if !labelled && e.Partial || !x.proposeLongs(c) {
			continue
		}
		ch := x.choiceWhere(func(l long) bool { return labelled && slices.Contains(e.Longs, l.Span) })
		best := x.longs[ch.right].claim()
		// Labels do not say which short form a long one belongs to: it is the one that it fits best.
		if span := x.longs[ch.right].Span; ch.right > 0 {
			if rival, taken := claims[span]; taken && rival.score >= best {
				ch.right = 0
			} else if claims[span] = (claim{len(to), best}); taken {
				to[rival.choice].right = 0
			}
		} else if nearest := x.longs[1]; labelled && !nearest.frame.isWeak() &&
			(e.Partial || slices.ContainsFunc(e.Longs, func(span text.Span) bool { return overlap(span, nearest.Span) })) {
			continue // its long form is unlabelled or is not among the choices, which does not mean that it has none
		}
		to = append(to, ch)
	}
	return to
}

// choiceWhere copies out the search's choices. The right one is that which fits best of those that pass a test.
func (x *search) choiceWhere(isRight func(long) bool) (ch choice) {
	for n, l := range x.longs[1:] {
		ch.options = append(ch.options, slices.Clone(x.featuresOf(n+1)))
		if isRight(l) && (ch.right == 0 || l.claim() > x.longs[ch.right].claim()) {
			ch.right = n + 1
		}
	}
	return ch
}

// claim is how strongly a short form holds this long form against another that it could belong to.
func (l long) claim() int { return int(l.score) + 8*int(flag(!l.frame.isWeak())) }

func (m *Model) appendMentionChoices(to []choice, e Example) []choice {
	x := m.start(e.Text)
	defer x.release()
	x.propose()
	for i := range x.shorts {
		prior := x.mentionFeatures(&x.shorts[i])
		to = append(to, choice{[]features{slices.Clone(x.features)}, prior, int(flag(slices.Contains(e.Shorts, x.shorts[i].Span)))})
	}
	return to
}

// fit minimises the log loss of a softmax over each choice's options and "none".
func (m *Model) fit(ctx context.Context, choices []choice, epochs int, rate float32) error {
	random := rand.New(rand.NewPCG(1, 2))
	squares := make([]float32, len(m.weights))
	gradient := map[uint32]float32{}
	var odds []float64
	for range epochs {
		random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
		for _, ch := range choices {
			if err := ctx.Err(); err != nil {
				return err
			}
			// A feature's place in the list is its template, so one mask hides the same ones in every option.
			var hidden uint64
			for bit := range 64 {
				hidden |= uint64(flag(random.Float32() < dropout)) << bit
			}
			total := 1.0
			odds = odds[:0]
			for _, option := range ch.options {
				var score float32
				for i, index := range option {
					score += m.weights[index] * float32(^hidden>>(i%64)&1)
				}
				odds = append(odds, math.Exp(min(float64(ch.prior+score/(1-dropout)), 50)))
				total += odds[len(odds)-1]
			}
			clear(gradient)
			for n, option := range ch.options {
				miss := float32(odds[n]/total) - float32(flag(n+1 == ch.right))
				for i := 0; i < len(option) && (miss > 1e-3 || miss < -1e-3); i++ {
					gradient[option[i]] += miss * float32(^hidden>>(i%64)&1)
				}
			}
			for index, g := range gradient {
				squares[index] += g * g
				m.weights[index] -= rate * g / float32(math.Sqrt(float64(squares[index])+0.1))
			}
		}
	}
	for i, weight := range m.weights {
		if weight < smallestWeight && weight > -smallestWeight {
			m.weights[i] = 0
		}
	}
	return nil
}
