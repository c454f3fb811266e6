package detect

import (
	"slices"

	"longform/internal/text"
)

// Measure is how well exact spans were found.
type Measure struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Evaluation is a model's result on labelled texts.
type Evaluation struct {
	Abbreviations Measure `json:"abbreviations,omitzero"`
	LongForms     Measure `json:"long_forms,omitzero"`
	// Overall is the SDU@AAAI-22 measure: the F1 of the mean precision and the mean recall.
	Overall Measure `json:"overall,omitzero"`
	// Pairs is for texts labelled with pairs of strings, and then stands alone.
	Pairs *Measure `json:"pairs,omitempty"`
}

type tally struct{ right, found, wanted int }

func count[T comparable](t *tally, found, wanted []T) {
	t.found, t.wanted = t.found+len(found), t.wanted+len(wanted)
	for _, one := range found {
		t.right += int(flag(slices.Contains(wanted, one)))
	}
}

func (t tally) measure() Measure {
	return measureOf(float64(t.right)/float64(max(t.found, 1)), float64(t.right)/float64(max(t.wanted, 1)))
}

func measureOf(precision, recall float64) Measure {
	return Measure{precision, recall, 2 * precision * recall / max(precision+recall, 1e-9)}
}

// Evaluate compares what a model finds with the labels.
func (m *Model) Evaluate(examples []Example) Evaluation {
	var t tallies
	t.add(m, examples)
	return t.evaluation()
}

// tallies pools the results of any number of models.
type tallies struct{ shorts, longs, pairs tally }

func (t *tallies) add(m *Model, examples []Example) {
	for _, e := range examples {
		found := m.Find(e.Text)
		if e.Pairs == nil {
			count(&t.shorts, found.Mentions, e.Shorts)
			count(&t.longs, found.LongForms(), e.Longs)
			continue
		}
		var distinct [][2]string
		for _, p := range found.Pairs {
			if pair := [2]string{e.Text[p.Short.Start:p.Short.End], e.Text[p.Long.Start:p.Long.End]}; !slices.Contains(distinct, pair) {
				distinct = append(distinct, pair)
			}
		}
		count(&t.pairs, distinct, e.Pairs)
	}
}

func (t *tallies) evaluation() Evaluation {
	if t.pairs.wanted > 0 {
		return Evaluation{Pairs: new(t.pairs.measure())}
	}
	s, l := t.shorts.measure(), t.longs.measure()
	return Evaluation{Abbreviations: s, LongForms: l, Overall: measureOf((s.Precision+l.Precision)/2, (s.Recall+l.Recall)/2)}
}

// LongForms returns the long forms of the pairs and the spelled phrases, in order.
func (f Found) LongForms() []text.Span {
	spans := make([]text.Span, len(f.Pairs))
	for i, p := range f.Pairs {
		spans[i] = p.Long
	}
	spans = append(spans, f.Spelled...)
	slices.SortFunc(spans, func(a, b text.Span) int { return a.Start - b.Start })
	return slices.Compact(spans)
}

// Headline is the one measure that the labels allow.
func (e Evaluation) Headline() Measure {
	if e.Pairs != nil {
		return *e.Pairs
	}
	return e.Overall
}
