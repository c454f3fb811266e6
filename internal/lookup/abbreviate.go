package lookup

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"longform/dictionary"
	"longform/dictionary/match"
	"longform/internal/contraction"
	"longform/internal/fault"
	"longform/internal/paging"
	"longform/internal/text"
)

const (
	ofEachLength, mostListed, rivalsShown = 3, 10, 3
	longestWord                           = 40 // letters
)

// Contraction is a way to shorten a word.
type Contraction struct {
	Short       string   `json:"short"`
	AlsoCount   int      `json:"also_count" doc:"How many other words it could mean. The forms of one root count once."`
	Also        []string `json:"also" nullable:"false" doc:"The likeliest three of them."`
	LetterRatio float64  `json:"letter_ratio"`
	Dictionary  string   `json:"dictionary,omitempty" doc:"One that lists it for this word."`
	Taken       string   `json:"taken,omitempty" doc:"Something else that a dictionary lists it for."`
}

// Abbreviate proposes the contractions that people would write for a word, the least ambiguous first.
func (s *Service) Abbreviate(ctx context.Context, typed string, filter dictionary.Filter, window paging.Window) (paging.List[Contraction], error) {
	word, err := text.CleanQuery(typed)
	if word = text.Lower(text.Normalize(word)); err == nil && (utf8.RuneCountInString(word) > longestWord || strings.ContainsFunc(word, isNotLetter)) {
		err = fault.New(fault.Invalid, "give one word, of at most %d letters and nothing else", longestWord)
	}
	view, viewErr := s.view(filter)
	if err = cmp.Or(err, viewErr); err != nil {
		return paging.List[Contraction]{}, err
	}
	shorts, listedIn := contraction.Shorten(word, ofEachLength), map[string]string{}
	for hit := range view.Search(match.Pass{Field: match.Definition, Test: match.Exact, Query: word}) {
		entry := view.Entry(hit)
		if short, is := asContraction(entry.Abbreviation, word); is && listedIn[short] == "" && len(listedIn) < mostListed {
			if listedIn[short] = entry.Dictionary; !slices.Contains(shorts, short) {
				shorts = append(shorts, short)
			}
		}
	}
	all := make([]Contraction, len(shorts))
	for i, short := range shorts {
		all[i] = Contraction{Short: short, LetterRatio: letterRatio(short, word), Dictionary: listedIn[short]}
		if all[i].AlsoCount, all[i].Also, err = s.rivals(ctx, short, word); err != nil {
			return paging.List[Contraction]{}, err
		}
		if hit, found := view.First(match.Abbreviation, short); found && listedIn[short] == "" {
			all[i].Taken = hit.Item().Definition
		}
	}
	slices.SortStableFunc(all, func(a, b Contraction) int { return cmp.Or(a.AlsoCount-b.AlsoCount, len(a.Short)-len(b.Short)) })
	return paging.Of(all, window), nil
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }

func letterRatio(short, word string) float64 {
	return float64(utf8.RuneCountInString(short)) / float64(utf8.RuneCountInString(word))
}

// asContraction returns an abbreviation's letters, and whether they are a lower-case word's with some left out.
func asContraction(abbreviation, word string) (string, bool) {
	short := strings.Map(dropElisionMarks, text.Lower(abbreviation))
	return short, len(short) > 1 && len(short) < len(word) && short[0] == word[0] && text.HasSubsequence(word, short) && !strings.ContainsFunc(word, isNotLetter)
}

// rivals counts the roots other than a word's own that a short form could stand for.
func (s *Service) rivals(ctx context.Context, short, word string) (count int, likeliest []string, _ error) {
	found, err := s.Candidates(ctx, CandidateQuery{Text: short, Window: paging.Window{Limit: paging.Max}})
	others := slices.DeleteFunc(found.Results, func(c Candidate) bool { return c.Word == word || slices.Contains(c.Forms, word) })
	likeliest = []string{}
	for _, c := range others[:min(len(others), rivalsShown)] {
		likeliest = append(likeliest, c.Word)
	}
	return len(others), likeliest, err
}
