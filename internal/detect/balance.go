package detect

// Labelled sets leave definitions out, some far more than others, and a fitted
// model grows as shy as its labels. So cross-validation chooses, for each
// language, how much bolder it should be. One held-out part would not do:
// it may hold only a dozen of a language's long forms.

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

const (
	foldCount = 5
	// fewestToBalance is how many examples of a language it takes to choose for it.
	fewestToBalance = 200
)

// A fold is some examples by language, and a model that did not see them.
type fold struct {
	model   *Model
	heldOut [languages][]Example
}

// HeldOut returns every fifth example: those that Train's trial model does not see.
func HeldOut(examples []Example) []Example {
	_, heldOut := split(examples, foldCount-1)
	return heldOut
}

func split(examples []Example, part int) (rest, heldOut []Example) {
	for i, e := range examples {
		if i%foldCount == part {
			heldOut = append(heldOut, e)
		} else {
			rest = append(rest, e)
		}
	}
	return rest, heldOut
}

// Train fits a model to one field, and then shifts its thresholds to where held-out examples score best.
// It also returns a trial model, for measuring.
func Train(ctx context.Context, base *Model, examples []Example) (model, trial *Model, _ error) {
	var folds [foldCount]fold
	var fits errgroup.Group
	fits.SetLimit(runtime.GOMAXPROCS(0))
	fits.Go(func() (err error) { model, err = fitAt(ctx, base, examples, fieldRate); return err })
	var counts [languages]int
	for i := range folds {
		rest, heldOut := split(examples, i)
		for _, e := range heldOut {
			lang := guessLanguage(e.Text)
			folds[i].heldOut[lang] = append(folds[i].heldOut[lang], e)
			counts[lang]++
		}
		fits.Go(func() (err error) { folds[i].model, err = fitAt(ctx, base, rest, fieldRate); return err })
	}
	if err := fits.Wait(); err != nil {
		return nil, nil, err
	}
	for lang, count := range counts {
		for _, template := range []uint32{longBias, mentionBias} {
			if count >= fewestToBalance {
				var bias features
				bias.add(template, uint32(lang))
				model.weights[bias[0]] += shiftToBest(folds[:], bias[0], lang)
			}
		}
	}
	return model, folds[foldCount-1].model, nil
}

// shiftToBest moves one weight of every fold to where a language scores best, and returns how far.
// Each score is averaged with its neighbours', or one lucky example would decide.
func shiftToBest(folds []fold, weight uint32, lang int) (shift float32) {
	const lowest, step = -1.5, 0.5
	var results [16]tallies
	for _, f := range folds {
		start := f.model.weights[weight]
		for i := range results {
			f.model.weights[weight] = start + lowest + step*float32(i)
			results[i].add(f.model, f.heldOut[lang])
		}
		f.model.weights[weight] = start
	}
	f1 := func(i int) float64 { return results[i].evaluation().Headline().F1 }
	best := 0.0
	for i := 1; i < len(results)-1; i++ {
		moved := lowest + step*float32(i)
		// A shift must earn its size, so that a flat curve leaves the weight alone.
		if score := f1(i-1) + f1(i) + f1(i+1) - 0.001*float64(max(moved, -moved)); score > best {
			best, shift = score, moved
		}
	}
	for _, f := range folds {
		f.model.weights[weight] += shift
	}
	return shift
}
