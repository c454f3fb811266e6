package contraction

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"longform/internal/text"
)

// A style is a way of writing. Which one a sentence is in decides whether its "car" could be "care".
type style struct {
	prior     float64
	shortened float64 // how often words are shortened, against the people who were asked to
	unlisted  float64 // the share of words that no list has
	listed    float64 // how often a dictionary's abbreviations are used, against plain prose
}

const plain, clipped, terse, foreign = 0, 1, 2, 3

var styles = [...]style{
	plain:   {0.9, 0.003, 0.02, 1},
	clipped: {0.02, 0.15, 0.01, 15}, // notes
	terse:   {0.03, 1, 0.002, 3},
	foreign: {0.05, 0.0001, 0.6, 0.3}, // another language, or code
}

const (
	// unpronounced is the share of unlisted words that are mere letters.
	unpronounced = 0.2
	// A spelling that the language model has and the word list lacks is a name, or a transcriber's fragment such as "th".
	nameShare, fragmentShare = 0.3, 0.003
	// With a capital, an unlisted spelling is far more often a name.
	namesPerWord = 20
	// The corpus is this share of the model once it has TrustedCorpusWords, and less before.
	corpusShare = 0.3
	// usualShare is how often a sense is written as the abbreviation that a dictionary lists, in any style.
	usualShare = 0.1
	// rarestListed is how common a dictionary's sense is at least, since someone took the trouble to list it.
	rarestListed = 2e-6
	// Letters that a dictionary lists are so many times as likely to be that as to be mere letters.
	listedOverLetters = 10
	maxReadings       = 30
)

// TrustedCorpusWords is the size from which a corpus counts in full beside built-in English.
const TrustedCorpusWords = 100_000

// Corpus is the words of the user's documents.
type Corpus struct {
	Terms
	// Share returns a term's share of the corpus's words, by its number.
	Share func(term int) float64
	// Number returns a word's number, or 0.
	Number func(word string) int
}

// Listed is a sense that a dictionary gives a spelling. Weight is 1 for a usual one.
type Listed struct {
	Definition string
	Weight     float64
}

// A Reading is one thing that a spelling could be.
type Reading struct {
	Text string
	// Listed is the sense's place among those given, from 1, or 0 if the letters alone suggest it.
	Listed int

	first, last      Gram
	unigram, backOff float32
	corpus           float32
	channel          [len(styles)]float32 // P(spelling | reading)
	unlisted         [len(styles)]float32
}

func (r *Reading) alone(style int) float32 {
	return (r.unigram + r.unlisted[style] + r.corpus) * r.channel[style]
}

// Form is what a spelling could be, whatever its sentence.
type Form struct {
	// Readings starts with the spelling itself.
	Readings []Reading
	// Wordlike is the probability that the spelling, if it stands for nothing, is a word and not mere letters.
	Wordlike float64
	// Doubtful is set if it could be short for something even in plain prose.
	Doubtful bool
	fit      [len(styles)]float32 // the logarithm of total
	total    [len(styles)]float32 // its probability
}

// Spelling is a word as a text has it.
type Spelling struct {
	Lower       string
	Frequency   float64
	Capitalised bool
}

// Glance is a form that is good enough to tell a sentence's style, and whether the word is in doubt.
// It seeks no readings for a listed word, and only the plainest for any other.
func (l *Lexicon) Glance(s Spelling, listed []Listed, corpus Corpus) *Form {
	f := newForm(s, corpus)
	switch {
	case len(s.Lower) < 3 && !text.IsStopWord(s.Lower):
		f.addWords(s.Lower, l.search(s.Lower, corpus, 1e-2, "", "a", "i", "o"), false)
	case s.Frequency == 0 && len(s.Lower) > 2 && lacksFirstVowel(s.Lower):
		f.addWords(s.Lower, l.search(s.Lower, corpus, 1e-2, "", "a", "e", "i", "o"), false)
	case s.Frequency == 0 || len(s.Lower) < 4 && s.Frequency < commonFrequency:
		f.addWords(s.Lower, l.search(s.Lower, corpus, 1e-2, ""), false)
	}
	return f.finish(listed)
}

// Form is all that a spelling could be. Writers drop a first vowel too, as in "n" for "and".
func (l *Lexicon) Form(s Spelling, listed []Listed, corpus Corpus) *Form {
	f := newForm(s, corpus)
	f.addWords(s.Lower, l.search(s.Lower, corpus, 1e-5, "", "a", "e", "i", "o", "u"), true)
	return f.finish(listed)
}

func (f *Form) finish(listed []Listed) *Form {
	for i, sense := range listed[:min(len(listed), maxReadings)] {
		if sense.Weight > 0 {
			f.addListed(i+1, sense)
		}
	}
	for s := range styles {
		for i := range f.Readings {
			f.total[s] += f.Readings[i].alone(s)
		}
		f.fit[s] = float32(math.Log(float64(f.total[s]) + 1e-37))
	}
	// A sentence seldom makes a word more than thirty times as likely.
	f.Doubtful = float64(f.Readings[0].alone(plain)) < float64(f.total[plain])*(0.997-0.027*f.Wordlike)
	return f
}

func newReading(word string, frequency float64) Reading {
	gram := GramOf(word)
	return Reading{Text: word, first: gram, last: gram, unigram: gram.value(float32(frequency)), backOff: gram.BackOff().value(1)}
}

func newForm(s Spelling, corpus Corpus) *Form {
	f, habits, spelling, frequency := new(Form), builtInHabits(), s.Lower, s.Frequency
	r, rate := newReading(spelling, frequency), habits.rate(spelling)
	trust := 1.0
	if frequency == 0 {
		if trust = nameShare; len(spelling) < 4 || !HasVowel(spelling) {
			trust = fragmentShare
		}
		r.unigram, r.first, r.last, r.backOff = r.unigram*float32(trust), 0, 0, 1
	}
	// That documents use "bkgd" does not make it a word.
	if term := corpus.Number(spelling); term != 0 && HasVowel(spelling) {
		r.corpus = float32(corpusShare * max(trust, nameShare) * corpus.Share(term))
	}
	word, letters := (1-unpronounced)*asNewWord(spelling), unpronounced*asLetters(spelling)
	if s.Capitalised {
		word *= namesPerWord
	}
	for s, style := range styles {
		r.unlisted[s], r.channel[s] = float32(style.unlisted*(word+letters)), float32((1-style.shortened*rate)*habits.inWriting(spelling, r.unigram))
	}
	f.Wordlike = 1 - styles[plain].unlisted*letters/float64(r.unigram+r.corpus+r.unlisted[plain]+1e-37)
	if !HasVowel(spelling) && frequency == 0 {
		f.Wordlike = 0
	}
	f.Readings = []Reading{r}
	return f
}

var wordRooms = sync.Pool{New: func() any { return new([]Word) }}

type match struct {
	Word
	share, likelihood, score float64
}

// search returns the likeliest words that hold short's letters after one of some dropped starts, down to a share of the best.
func (l *Lexicon) search(short string, corpus Corpus, share float64, dropped ...string) (matches []match) {
	room, best := wordRooms.Get().(*[]Word), 0.0
	defer wordRooms.Put(room)
	rarest := 3e-5 * math.Pow(0.04, float64(len(short)-1)) // nobody cuts a rare word to a letter or two
	for _, start := range dropped {
		if start != "" && strings.HasPrefix(short, start) {
			continue
		}
		*room = l.appendCommonMatches((*room)[:0], start+short, corpus.Terms, max(10*best*share, rarest))
		for _, word := range *room {
			m := match{Word: word}
			if word.Term != 0 {
				m.share = corpusShare * corpus.Share(int(word.Term))
			}
			if prior := float64(word.Frequency) + m.share; prior > max(10*best*share, rarest) && word.Text != short {
				m.likelihood = Likelihood(short, word.Text)
				if m.score = prior * m.likelihood; m.score > best*share {
					matches, best = append(matches, m), max(best, m.score)
				}
			}
		}
	}
	matches = slices.DeleteFunc(matches, func(m match) bool { return m.score <= best*share })
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(cmp.Compare(b.score, a.score), strings.Compare(a.Text, b.Text)) })
	return matches[:min(len(matches), maxReadings)]
}

func (f *Form) addWords(short string, matches []match, carefully bool) {
	habits := builtInHabits()
	f.Readings = slices.Grow(f.Readings, len(matches))
	for _, m := range matches {
		r := newReading(m.Text, float64(m.Frequency))
		if r.corpus = float32(m.share); m.Frequency == 0 {
			r.unigram = 0
		}
		if carefully {
			m.likelihood = builtInManners().likelihood(short, m.Text)
		}
		likelihood := habits.rate(m.Text) * habits.share(short, m.Text, m.likelihood) * habits.inWriting(m.Text, r.unigram)
		for s, style := range styles {
			r.channel[s] = float32(style.shortened * likelihood)
		}
		f.Readings = append(f.Readings, r)
	}
}

// addListed adds a dictionary's sense, whose words the model scores like any others.
func (f *Form) addListed(place int, sense Listed) {
	lower := text.Lower(sense.Definition)
	at := 1 + slices.IndexFunc(f.Readings[1:], func(r Reading) bool { return r.Text == lower && r.Listed == 0 })
	if at == 0 {
		at, f.Readings = len(f.Readings), append(f.Readings, Reading{})
	}
	r, inner := &f.Readings[at], 1.0
	for span := range text.Words(lower) {
		word := newReading(lower[span.Start:span.End], rarestListed)
		if r.Text == "" {
			*r = word
		} else if r.Text != lower {
			inner *= float64(r.last.Then(word.first).value(r.backOff * word.unigram))
			r.last, r.backOff = word.last, word.backOff
		}
	}
	if r.unigram == 0 {
		r.unigram = float32(rarestListed)
	}
	r.Text, r.Listed = sense.Definition, place
	least := max(usualShare*rarestListed, min(1e-5, listedOverLetters*styles[plain].unlisted*unpronounced*asLetters(f.Readings[0].Text)))
	for s, style := range styles {
		r.channel[s] += float32(style.listed * sense.Weight * max(usualShare*inner, least/float64(r.unigram)))
	}
}

// Warm loads what the first form would.
func Warm() { _, _, _ = builtInHabits(), letterTrigrams(), builtInManners() }
