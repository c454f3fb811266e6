package lookup

// These are the measures of Choi and Taghva's "Findings on Ad Hoc Contractions".

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"longform/dictionary"
	"longform/dictionary/match"
	"longform/index"
	"longform/internal/contraction"
	"longform/internal/paging"
	"longform/internal/text"
)

const (
	// Two weights in one document that differ by less than this do not tell their senses apart.
	closeWeights = 0.01
	// A word is worth abbreviating from so many uses, if it has more than so many letters.
	worthyUses, worthyLetters = 7, 5
	// The corpus is searched for at most so many senses.
	mostCompared = 5_000
)

// Stats is the measures of some dictionaries and the corpus.
type Stats struct {
	Entries int `json:"entries"`
	// The next three are over all the contractions.
	MedianCandidates int                   `json:"median_candidates"`
	LetterRatio      float64               `json:"letter_ratio" doc:"The mean."`
	VowelsDropped    float64               `json:"vowels_dropped" doc:"The share of the vowels after the first letter."`
	Contractions     paging.List[Measured] `json:"contractions" doc:"The entries that shorten one word, those with the most candidates first."`
	TooClose         paging.List[Tie]      `json:"too_close" doc:"Senses whose TF-IDF weights in one document differ by less than 0.01."`
	Incomplete       bool                  `json:"incomplete,omitempty" doc:"Only the first 5,000 senses whose words the corpus has were compared."`
	Worth            paging.List[Worthy]   `json:"worth_abbreviating" doc:"The corpus's words with seven uses or more and over five letters, the commonest first."`
}

// Measured is one contraction.
type Measured struct {
	Abbreviation  string  `json:"abbreviation"`
	Definition    string  `json:"definition"`
	Candidates    int     `json:"candidates" doc:"The words that hold its letters."`
	LetterRatio   float64 `json:"letter_ratio"`
	Vowels        int     `json:"vowels" doc:"After the first letter."`
	VowelsDropped int     `json:"vowels_dropped"`
}

// Tie is the two heaviest senses of an abbreviation in a document.
type Tie struct {
	Abbreviation string     `json:"abbreviation"`
	Document     string     `json:"document"`
	Senses       [2]string  `json:"senses"`
	Weights      [2]float64 `json:"weights"`
}

// Worthy is a word of the corpus.
type Worthy struct {
	Word      string `json:"word"`
	Uses      int    `json:"uses"`
	Documents int    `json:"documents"`
}

// Stats measures the entries that pass a filter. Each list shows the same window.
func (s *Service) Stats(ctx context.Context, filter dictionary.Filter, window paging.Window) (stats Stats, _ error) {
	view, err := s.dictionaries.View(filter)
	if err != nil {
		return stats, err
	}
	vocabulary, err := s.corpus.Vocabulary()
	if err != nil {
		return stats, err
	}
	var measured []Measured
	inCorpus, seen := map[string][]match.Item{}, map[string]bool{}
	for item := range view.All() {
		stats.Entries++
		if short, is := asContraction(item.Abbreviation, text.Lower(item.Definition)); is && !seen[match.SenseKey(item.Abbreviation, item.Definition)] {
			seen[match.SenseKey(item.Abbreviation, item.Definition)] = true
			m, err := s.measure(short, item)
			if measured, err = append(measured, m), cmp.Or(err, ctx.Err()); err != nil {
				return stats, err
			}
		}
		if vocabulary.RLock(); s.hasDocuments() && vocabulary.MayHold(item.Definition) {
			inCorpus[text.Fold(item.Abbreviation)] = append(inCorpus[text.Fold(item.Abbreviation)], item)
		}
		vocabulary.RUnlock()
	}
	stats.summarize(measured, window)
	stats.Worth = worthAbbreviating(vocabulary, window)
	return stats, s.findTies(ctx, &stats, inCorpus, window)
}

func (s *Service) measure(short string, item match.Item) (Measured, error) {
	scratch, word := candidateScratches.Get().(*candidateScratch), text.Lower(item.Definition)
	defer candidateScratches.Put(scratch)
	err := s.findCandidates(scratch, short, nil)
	_, first := utf8.DecodeRuneInString(word)
	return Measured{
		item.Abbreviation, item.Definition, len(scratch.all), letterRatio(short, word), contraction.VowelsDropped("", word[first:]), contraction.VowelsDropped(short, word),
	}, err
}

func (stats *Stats) summarize(all []Measured, window paging.Window) {
	slices.SortStableFunc(all, func(a, b Measured) int { return b.Candidates - a.Candidates })
	vowels, dropped := 0, 0
	for _, m := range all {
		vowels, dropped = vowels+m.Vowels, dropped+m.VowelsDropped
		stats.LetterRatio, stats.MedianCandidates = stats.LetterRatio+m.LetterRatio/float64(len(all)), all[len(all)/2].Candidates
	}
	stats.VowelsDropped, stats.Contractions = float64(dropped)/float64(max(vowels, 1)), paging.Of(all, window)
}

func worthAbbreviating(v *index.Vocabulary, window paging.Window) paging.List[Worthy] {
	v.RLock()
	defer v.RUnlock()
	var all []Worthy
	for _, t := range v.Terms { // stop words are no terms
		if t.Uses >= worthyUses && utf8.RuneCountInString(t.Text) > worthyLetters && !strings.ContainsFunc(t.Text, isNotLetter) {
			all = append(all, Worthy{t.Text, t.Uses, t.Documents})
		}
	}
	return paging.Best(all, window, func(a, b Worthy) int { return cmp.Or(b.Uses-a.Uses, strings.Compare(a.Word, b.Word)) })
}

func (s *Service) findTies(ctx context.Context, stats *Stats, senses map[string][]match.Item, window paging.Window) error {
	var ties []Tie
	compared := 0
	for _, key := range slices.Sorted(maps.Keys(senses)) {
		if len(senses[key]) < 2 {
			continue
		} else if compared += len(senses[key]); compared > mostCompared {
			stats.Incomplete = true
			break
		}
		heaviest, seen := map[string]Tie{}, map[string]bool{}
		for _, item := range senses[key] {
			weights, err := s.corpus.WeightsOf(ctx, item.Definition)
			if err != nil {
				return err
			}
			for _, d := range weights {
				document, weight := d.Document, d.Weight
				if t := heaviest[document]; weight > t.Weights[1] && !seen[match.SenseKey(key, item.Definition)] {
					if t.Senses[1], t.Weights[1] = item.Definition, weight; weight > t.Weights[0] {
						slices.Reverse(t.Senses[:])
						slices.Reverse(t.Weights[:])
					}
					heaviest[document] = Tie{item.Abbreviation, document, t.Senses, t.Weights}
				}
			}
			seen[match.SenseKey(key, item.Definition)] = true
		}
		for _, t := range heaviest {
			if t.Weights[1] > 0 && t.Weights[0]-t.Weights[1] < closeWeights {
				ties = append(ties, t)
			}
		}
	}
	stats.TooClose = paging.Best(ties, window, func(a, b Tie) int {
		return cmp.Or(cmp.Compare(b.Weights[1], a.Weights[1]), strings.Compare(a.Abbreviation, b.Abbreviation), strings.Compare(a.Document, b.Document))
	})
	return nil
}
