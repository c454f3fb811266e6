package expand

import (
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"longform/internal/contraction"
	"longform/internal/text"
)

const (
	// longestSentence bounds the decoder's work where there is no full stop, in words.
	longestSentence = 60
	// A spelling in another case than a dictionary's, as htn for HTN, is this much less usual.
	otherCaseShare = 0.15
	// mayBeTerse is the probability from which every word of a sentence is doubted.
	mayBeTerse, fewSentences = 0.01, 10
)

// A decoding is what the decoder made of a word.
type decoding struct {
	form    *contraction.Form
	chances []float32
	terse   float64 // the probability that its sentence shortens every other word
}

type sentence struct {
	first   int // of the page's words
	slots   []contraction.Slot
	doubted bool
	styles  contraction.Styles
}

// findContractions adds the words that the decoder takes to be short for others.
func (r *reader) findContractions(taken []bool) {
	sentences := r.readSentences(taken)
	// A writer keeps to a style, so each sentence starts from that of the others.
	usual, total := contraction.UsualStyles(), contraction.Styles{}
	for i := range sentences {
		sentences[i].styles = usual.Given(sentences[i].slots)
		sentences[i].doubted = slices.ContainsFunc(sentences[i].slots, func(slot contraction.Slot) bool { return slot.Form != nil && slot.Form.Doubtful })
		for style, p := range sentences[i].styles {
			total[style] += p
		}
	}
	for _, s := range sentences {
		var prior contraction.Styles
		for style := range prior {
			prior[style] = usual[style] + max(0, total[style]-s.styles[style])
		}
		amongTerse := prior.Terse() > 0.3*float64(len(sentences))
		if !s.doubted && !amongTerse && s.styles.Terse() < 0.5 || r.ctx.Err() != nil || r.isOverfull() {
			continue
		}
		// In a long plain text, a few odd tokens are far more often a table or code.
		terseFrom := mayBeTerse
		if !amongTerse && len(sentences) > fewSentences {
			terseFrom = 0.9
		}
		r.lookCloser(s, prior.Given(s.slots).Terse() > terseFrom)
		chances, style := r.decoder.Decode(s.slots, prior)
		for i, slot := range s.slots {
			// Alone in plain prose, a letter is a variable or a label.
			if chances[i] != nil && (style.Terse() > 0.5 || len(slot.Form.Readings[0].Text) > 1) && float64(chances[i][0])*slot.Form.Wordlike < 0.5 && chances[i][0] < 0.9 {
				u := use{Span: r.page.words[s.first+i].span(), first: s.first + i, end: s.first + i + 1, decoded: &decoding{slot.Form, chances[i], style.Tersest()}, onlyIfKnown: true}
				if r.isPossessive(u.first) {
					u.End, u.end = int(r.page.words[u.end].end), u.end+1
				}
				r.uses = append(r.uses, u)
			}
		}
	}
}

// lookCloser gives the words that could be short all their readings, and sets aside those that are far from any.
func (r *reader) lookCloser(s sentence, terse bool) {
	const reach = 2 // of a trigram
	for i := range s.slots {
		s.slots[i].Aside = true
	}
	for i, slot := range s.slots {
		if slot.Form != nil && (terse || slot.Form.Doubtful) {
			if l := r.page.words[s.first+i].lexeme; terse || r.isThorough() {
				s.slots[i].Form = r.formOf(l, &l.form, r.lexicon.Form)
			}
			for near := max(0, i-reach); near < min(len(s.slots), i+reach+1); near++ {
				s.slots[near].Aside = false
			}
		}
	}
}

func (r *reader) isPossessive(i int) bool {
	next := r.page.at(i + 1)
	if next.spelling != "s" {
		return false
	}
	between := r.Text[r.page.words[i].end:next.start]
	return between == "'" || between == "’"
}

func (r *reader) readSentences(taken []bool) []sentence {
	r.slots = append(r.slots[:0], make([]contraction.Slot, len(r.page.words))...)
	slots, sentences := r.slots, r.sentences[:0]
	for i, w := range r.page.words {
		if w.before >= stopGap || len(sentences[len(sentences)-1].slots) == longestSentence {
			sentences = append(sentences, sentence{first: i})
		}
		s := &sentences[len(sentences)-1]
		if s.slots, slots[i].Pause = slots[s.first:i+1], w.before == pauseGap; !taken[i] && r.isPlainWord(i) {
			slots[i].Form = r.formOf(w.lexeme, &w.glance, r.lexicon.Glance)
		}
	}
	r.sentences = sentences
	return sentences
}

// isPlainWord is false for a name, an initial, a marker such as (b), and a part of code or of a compound.
func (r *reader) isPlainWord(i int) bool {
	w, next := r.page.words[i], r.page.at(i+1)
	switch {
	case w.casing > capitalised || len(w.spelling) > 30:
		return false
	case w.casing == capitalised && (w.before < stopGap || len(w.spelling) == 1 || next.casing == capitalised && next.before == spaceGap):
		return w.english == 0 && len(w.spelling) > 1 && !contraction.HasVowel(w.lower) && len(r.sensesOf(w.spelling)) > 0 && !r.isInCode(w.span())
	case w.before == spaceGap && next.before == spaceGap:
		return true
	case w.before == hyphenGap || next.before == hyphenGap && !r.isPossessive(i):
		return false
	}
	return !r.isInCode(w.span()) && (len(w.spelling) > 1 || !strings.ContainsAny(r.Text[w.end:min(len(r.Text), int(w.end)+1)], ").:]\"'"))
}

// formOf returns a word's readings, the dictionaries' senses among them, and keeps them for the next time.
func (k *knowledge) formOf(l *lexeme, kept *atomic.Pointer[contraction.Form], make func(contraction.Spelling, []contraction.Listed, contraction.Corpus) *contraction.Form) *contraction.Form {
	if f := kept.Load(); f != nil {
		return f
	}
	var listed []contraction.Listed
	if l.english < 1e-5 || len(l.lower) < 3 && !text.IsStopWord(l.lower) {
		for _, s := range k.sensesKeptBy(l, l.spelling) {
			listed = append(listed, contraction.Listed{Definition: s.definition, Weight: s.weightAsWord(l)})
		}
	}
	v := k.vocabulary
	v.RLock()
	defer v.RUnlock()
	perUse := 1 / float64(max(v.Uses, k.trustedFrom))
	kept.Store(make(contraction.Spelling{Lower: l.lower, Frequency: float64(l.english), Capitalised: l.casing == capitalised}, listed, contraction.Corpus{
		Terms:  contraction.Terms{Len: len(v.Terms), At: func(i int) string { return v.Terms[i].Text }},
		Share:  func(term int) float64 { return perUse * float64(v.Terms[term].Uses) },
		Number: v.Number,
	}))
	return kept.Load()
}

// weightAsWord is how usual a sense is for a spelling that looks like any word.
func (s *sense) weightAsWord(l *lexeme) float64 {
	weight := math.Exp(float64(s.standing))
	switch {
	case s.source() == FromMined && (l.english > 0 || len(l.lower) < 3): // one document's "size (size of the mapping)"
		return 0
	case s.source() == FromMined:
		weight *= min(1, math.Exp(float64(s.features[definingRate]+2)))
	}
	if s.otherCase && s.Abbreviation != l.lower && l.english > 0 { // sob, for SOB
		return weight * otherCaseShare * otherCaseShare
	} else if s.otherCase && s.Abbreviation != l.lower {
		return weight * otherCaseShare
	}
	return weight
}

// appendDecoded proposes a word's readings, at the decoder's odds against its being itself.
func (r *reader) appendDecoded(to []candidate, u *use) []candidate {
	const unlikely = 0.002
	d, w := u.decoded, r.page.words[u.first]
	senses, ending, none := r.sensesOf(w.spelling), r.Text[w.end:u.End], float64(d.chances[0])+1e-4
	for i, reading := range d.form.Readings[1:] {
		switch chance := float64(d.chances[i+1]); {
		case r.closed && reading.Listed == 0:
			none += chance
		case reading.Listed == 0 || !senses[reading.Listed-1].ownDictionary && !r.closed:
			// In plain prose or in notes, a few letters are as often some field's own shorthand, which the decoder cannot know.
			none += chance * (1 - d.terse) * 0.4 / float64(len(w.letters)*len(w.letters)/4+1)
		}
	}
	for i, reading := range d.form.Readings {
		if i == 0 || reading.Listed == 0 && (d.chances[i] < unlikely || r.closed) {
			continue
		}
		c := candidate{definition: reading.Text + ending, key: reading.Text, source: FromContraction}
		if reading.Listed > 0 {
			s := senses[reading.Listed-1]
			c.sense, c.key, c.source = s, s.key, s.source()
			c.features[decodedDomain], c.features[namedSubject] = r.domainShare(s), flag(r.isOfSubject(s))
		}
		if c.features[decoded] = float32(math.Log((float64(d.chances[i]) + 1e-9) / none)); len(reading.Text) > 4 && text.IsTerm(reading.Text) {
			c.features[decodedInText] = flag(r.page.spells(r.termsOf(reading.Text)))
		}
		to = append(to, c)
	}
	return to
}
