package detect

// Adapting is self-training. In unlabelled documents the model finds the
// definitions that it is sure of. Wherever the same short form meets the same
// words again, in a frame or at a boundary that it was unsure of, that is taken
// as a label, and so are the sure ones themselves.

import (
	"context"
	"strings"

	"longform/internal/text"
)

const sureAbove = 0.9

// Adapt returns a model that has learned the definitions of some unlabelled
// texts, and how many labels it made of them.
func Adapt(ctx context.Context, base *Model, texts []string) (_ *Model, labels int, _ error) {
	sure := map[string]bool{}
	key := func(s string, short, long text.Span) string {
		return s[short.Start:short.End] + "\t" + strings.ToLower(text.Squeeze(s[long.Start:long.End]))
	}
	for _, s := range texts {
		for _, p := range base.Pairs(s) {
			if p.Confidence > sureAbove {
				sure[key(s, p.Short, p.Long)] = true
			}
		}
	}
	var choices []choice
	for _, s := range texts {
		x := base.start(s)
		x.scan(base.lexicon)
		for i := range x.shorts {
			if c := &x.shorts[i]; x.proposeLongs(c) {
				if ch := x.choiceWhere(func(l long) bool { return sure[key(s, c.Span, l.Span)] }); ch.right > 0 {
					choices, labels = append(choices, ch), labels+1
				} else if _, confidence := x.chooseLong(); confidence < 1-sureAbove {
					choices = append(choices, ch) // or it would learn that everything is a definition
				}
			}
		}
		x.release()
	}
	m := &Model{weights: new(*base.weights), lexicon: base.lexicon, judgesMentions: base.judgesMentions}
	return m, labels, m.fit(ctx, choices, 1, generalRate/2)
}
