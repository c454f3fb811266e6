package lookup

// "Did you mean" looks up every spelling one edit away. That is a few hundred
// probes of a hash table, which costs less than any index of near spellings would.

import (
	"cmp"
	"slices"
	"strings"

	"longform/dictionary"
	"longform/dictionary/match"
	"longform/internal/text"
)

const (
	shortestTypo   = 3 // every two-letter string is one edit from dozens
	longestTypo    = 40
	maxSuggestions = 5
	typoAlphabet   = "abcdefghijklmnopqrstuvwxyz0123456789"
)

func didYouMean(view *dictionary.View, q Query) []string {
	typed := []rune(text.Fold(q.Text))
	if len(typed) < shortestTypo || len(typed) > longestTypo {
		return nil
	}
	type suggestion struct {
		spelling   string
		edit       int // 0 for a swap, 1 for any other
		priority   int
		popularity float64
	}
	var found []suggestion
	swaps, others := oneEditFrom(typed)
	for i, edited := range append(swaps, others...) {
		for _, field := range fieldsOf(q.In) {
			hit, exists := view.FirstFolded(field, edited)
			if !exists {
				continue
			}
			item := hit.Item()
			s := suggestion{item.Abbreviation, min(i/len(swaps), 1), view.Sources[hit.Source].Priority, item.Popularity}
			if field == match.Definition {
				s.spelling = item.Definition
			}
			if !slices.ContainsFunc(found, func(other suggestion) bool { return other.spelling == s.spelling }) {
				found = append(found, s)
			}
		}
	}
	// Two letters swapped is the likeliest typo, and leaves the fewest readings.
	slices.SortStableFunc(found, func(a, b suggestion) int {
		return cmp.Or(a.edit-b.edit, cmp.Compare(b.priority, a.priority), cmp.Compare(b.popularity, a.popularity))
	})
	var spellings []string
	for _, s := range found[:min(len(found), maxSuggestions)] {
		spellings = append(spellings, s.spelling)
	}
	return spellings
}

func oneEditFrom(typed []rune) (swaps, others []string) {
	var alphabet []rune
	if strings.ContainsAny(string(typed), typoAlphabet) { // or it is in another script
		alphabet = []rune(typoAlphabet)
	}
	for _, r := range typed {
		if !slices.Contains(alphabet, r) {
			alphabet = append(alphabet, r)
		}
	}
	for i := range len(typed) + 1 {
		before, rest, after := string(typed[:i]), string(typed[i:]), string(typed[min(i+1, len(typed)):])
		if i+1 < len(typed) {
			swaps = append(swaps, before+string(typed[i+1])+string(typed[i])+string(typed[i+2:]))
		}
		others = append(others, before+after)
		for _, r := range alphabet {
			others = append(others, before+string(r)+after, before+string(r)+rest)
		}
	}
	return swaps, others
}
