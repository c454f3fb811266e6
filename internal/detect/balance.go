package detect

// Labelled sets leave definitions out, some far more than others, and a fitted
// model grows as shy as its labels. So a fifth of the examples is held out to
// choose, for each language, how much bolder it should be.

import (
	"context"

	"golang.org/x/sync/errgroup"
)

const (
	heldOutOneIn = 5
	// fewestHeldOut is how many examples of a language it takes to choose for it.
	fewestHeldOut = 40
)

// Split sets every fifth example aside.
func Split(examples []Example) (rest, heldOut []Example) {
	for i, e := range examples {
		if i%heldOutOneIn == heldOutOneIn-1 {
			heldOut = append(heldOut, e)
		} else {
			rest = append(rest, e)
		}
	}
	return rest, heldOut
}

// Train fits a model to one field, and then shifts its thresholds to where held-out examples score best.
// It also returns a model that never saw those examples, for measuring.
func Train(ctx context.Context, base *Model, examples []Example) (model, trial *Model, _ error) {
	rest, heldOut := Split(examples)
	var fits errgroup.Group
	fits.Go(func() (err error) { model, err = fitAt(ctx, base, examples, fieldRate); return err })
	fits.Go(func() (err error) { trial, err = fitAt(ctx, base, rest, fieldRate); return err })
	if err := fits.Wait(); err != nil {
		return nil, nil, err
	}
	var byLanguage [languages][]Example
	for _, e := range heldOut {
		lang := guessLanguage(e.Text)
		byLanguage[lang] = append(byLanguage[lang], e)
	}
	for lang, sample := range byLanguage {
		for _, template := range []uint32{longBias, mentionBias} {
			if len(sample) >= fewestHeldOut {
				var bias features
				bias.add(template, uint32(lang))
				model.weights[bias[0]] += trial.shiftToBest(bias[0], sample)
			}
		}
	}
	return model, trial, nil
}

// shiftToBest moves one weight to where the sample scores best, and returns how far.
// Each score is averaged with its neighbours', or one lucky example would decide.
func (m *Model) shiftToBest(weight uint32, sample []Example) (shift float32) {
	const lowest, step = -1.5, 0.5
	start := m.weights[weight]
	var scores [16]float64
	for i := range scores {
		m.weights[weight] = start + lowest + step*float32(i)
		scores[i] = m.Evaluate(sample).Headline().F1
	}
	best := 0.0
	for i := 1; i < len(scores)-1; i++ {
		moved := lowest + step*float32(i)
		// A shift must earn its size, so that a flat curve leaves the weight alone.
		if score := scores[i-1] + scores[i] + scores[i+1] - 0.001*float64(max(moved, -moved)); score > best {
			best, shift = score, moved
		}
	}
	m.weights[weight] = start + shift
	return shift
}
