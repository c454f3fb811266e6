package contraction

// The decoder reads a sentence as words that went through a noisy channel. It
// sums over the paths through each spelling's readings, forwards and then
// backwards, so every reading gets a probability given the whole sentence; the
// best path alone would give an answer and no measure of doubt.
//
// Most sentences are plain prose, and their spellings alone show it. Those
// cost nothing more, unless one of their words is doubtful.

import (
	"math"
	"slices"
)

const (
	// beam drops the paths that are this much less likely than the best.
	beam = 3e-3
	// unlikelyReading is the probability, before its sentence is seen, below which a reading is not tried.
	unlikelyReading = 1e-5
	// unlikelyStyle is the probability, by spellings alone, below which a style is not tried.
	unlikelyStyle = 0.005
	// The model knows no commas. After one, a word follows the last as often as it starts afresh.
	pauseShare = 0.5
	// unigramShare tempers a model that learned from other texts than these.
	unigramShare = 0.1
)

// A Slot is a place in a sentence.
type Slot struct {
	// Form is nil for a number, a name or code.
	Form *Form
	// Pause is set after a comma or the like.
	Pause bool
	// Aside is set for a word that is too far from any doubt to matter.
	Aside bool
}

// Styles is the probability of each way of writing.
type Styles [len(styles)]float64

// UsualStyles is what to expect of a sentence on its own.
func UsualStyles() (prior Styles) {
	for s := range styles {
		prior[s] = styles[s].prior
	}
	return prior
}

// Given returns the probabilities once a sentence's spellings are seen.
func (p Styles) Given(sentence []Slot) Styles {
	var logs Styles
	for _, slot := range sentence {
		for s := 0; s < len(logs) && slot.Form != nil; s++ {
			logs[s] += float64(slot.Form.fit[s])
		}
	}
	return p.weighed(logs)
}

func (p Styles) weighed(logs Styles) Styles {
	highest, total := slices.Max(logs[:]), 0.0
	for s := range p {
		p[s] *= math.Exp(logs[s] - highest)
		total += p[s]
	}
	for s := range p {
		p[s] /= total
	}
	return p
}

// Terse is the probability that words are shortened freely, so that common ones could be short for others.
func (p Styles) Terse() float64 { return p[clipped] + p[terse] }

// Tersest is the probability that about every other word is shortened.
func (p Styles) Tersest() float64 { return p[terse] }

// Decoder holds the working memory for one sentence at a time.
type Decoder struct {
	states []state
	arcs   []arc
}

// A state is a reading of one slot, after a reading of the one before if the model knows that pair.
type state struct {
	reading           *Reading
	slot, index       int32
	pair              Gram    // 0 if it does not
	backOff           float32 // of the pair
	forward, backward float32
}

type arc struct {
	from, to int32
	weight   float32
}

// Decode returns the probability of each slot's readings, or nil for a word that is surely itself, and that of each style.
func (d *Decoder) Decode(sentence []Slot, prior Styles) (chances [][]float32, posterior Styles) {
	var logs Styles
	var inStyle [len(styles)][][]float32
	for s, p := range prior.Given(sentence) {
		if logs[s] = math.Inf(-1); p >= unlikelyStyle {
			inStyle[s], logs[s] = d.decodeAs(sentence, s)
		}
	}
	chances, posterior = make([][]float32, len(sentence)), prior.weighed(logs)
	for s, p := range posterior {
		for i, ofSlot := range inStyle[s] {
			if chances[i] == nil && ofSlot != nil {
				chances[i] = make([]float32, len(ofSlot))
			}
			for r, chance := range ofSlot {
				chances[i][r] += float32(p) * chance
			}
		}
	}
	return chances, posterior
}

var (
	opening = Reading{last: GramOf("<s>"), backOff: GramOf("<s>").BackOff().value(1)}
	closing = []Reading{{first: GramOf("</s>"), unigram: GramOf("</s>").value(1), channel: [...]float32{1, 1, 1, 1}}}
	unknown = []Reading{{unigram: 1, backOff: 1, channel: [...]float32{1, 1, 1, 1}}}
)

// decodeAs also returns the logarithm of the sentence's probability.
func (d *Decoder) decodeAs(sentence []Slot, style int) (chances [][]float32, log float64) {
	d.states, d.arcs = append(d.states[:0], state{reading: &opening, slot: -1, forward: 1}), d.arcs[:0]
	chances = make([][]float32, len(sentence))
	previous := 0
	for i, slot := range sentence {
		readings, least := unknown, float32(0)
		if slot.Form != nil && slot.Aside {
			log += float64(slot.Form.fit[style])
		} else if slot.Form != nil {
			if readings, least = slot.Form.Readings, slot.Form.total[style]*unlikelyReading; len(readings) > 1 {
				chances[i] = make([]float32, len(readings))
			}
		}
		if &readings[0] == &unknown[0] && d.states[previous].reading == &unknown[0] {
			continue
		}
		next := len(d.states)
		log += d.advance(previous, int32(i), readings, least, slot.Pause, style)
		previous = next
	}
	last := len(d.states)
	log += d.advance(previous, -1, closing, 0, true, style)
	for i := last; i < len(d.states); i++ {
		d.states[i].backward = 1
	}
	for _, a := range slices.Backward(d.arcs) {
		d.states[a.from].backward += a.weight * d.states[a.to].backward
	}
	for _, s := range d.states {
		if s.slot >= 0 && chances[s.slot] != nil {
			chances[s.slot][s.index] += s.forward * s.backward
		}
	}
	return chances, log
}

// advance adds a slot's states after those from previous on, scaled to sum to 1, and returns the logarithm of the scale.
func (d *Decoder) advance(previous int, slot int32, readings []Reading, least float32, pause bool, style int) float64 {
	first, firstArc, best := len(d.states), len(d.arcs), float32(0)
	for _, s := range d.states[previous:] {
		best = max(best, s.forward)
	}
	for i := previous; i < first; i++ {
		if s := &d.states[i]; s.pair != 0 && s.forward >= best*beam {
			s.backOff = s.pair.BackOff().value(1)
		}
	}
	var total float32
	for index := range readings {
		r, own := &readings[index], len(d.states)
		if index > 0 && r.alone(style) < least {
			continue
		}
		unigram := r.unigram + r.unlisted[style]
		var before *Reading
		var pair Gram
		var bigram float32
		for from := previous; from < first; from++ {
			s := d.states[from]
			if s.forward < best*beam {
				continue
			}
			if s.reading != before { // the states of one reading are side by side
				before, pair = s.reading, s.reading.last.Then(r.first)
				if bigram = pair.value(0); bigram == 0 {
					pair, bigram = 0, before.backOff*unigram
				}
			}
			p := bigram
			if s.pair != 0 {
				if p *= s.backOff; pair != 0 {
					p = s.pair.Then(r.first).value(p)
				}
			}
			p = (1-unigramShare)*p + unigramShare*unigram
			if pause {
				p = (1-pauseShare)*p + pauseShare*opening.last.Then(r.first).value(opening.backOff*unigram)
			}
			weight := (p + r.corpus) * r.channel[style]
			to := own + slices.IndexFunc(d.states[own:], func(other state) bool { return other.pair == pair })
			if to < own {
				to, d.states = len(d.states), append(d.states, state{reading: r, slot: slot, index: int32(index), pair: pair})
			}
			d.states[to].forward += s.forward * weight
			d.arcs, total = append(d.arcs, arc{int32(from), int32(to), weight}), total+s.forward*weight
		}
	}
	for i := first; i < len(d.states); i++ {
		d.states[i].forward /= total
	}
	for i := firstArc; i < len(d.arcs); i++ {
		d.arcs[i].weight /= total
	}
	return math.Log(float64(total))
}
