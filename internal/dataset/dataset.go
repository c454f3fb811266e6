// Package dataset builds labelled sets for the detector as PLOD was built: it
// finds listed abbreviations in an article's sentences, and keeps the sentences
// that also hold a long form.
package dataset

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"longform/internal/detect"
	"longform/internal/text"
)

// PLOD's filters.
const (
	maxLongWords  = 12
	maxShortRunes = 15
)

// List is abbreviations with their long forms.
type List struct {
	// byFirstWord lets a sentence be matched in one pass, however long the list.
	byFirstWord map[string][][2]string
}

// NewList takes pairs of a short and a long form. One-character abbreviations are dropped.
func NewList(pairs [][2]string) List {
	l := List{map[string][][2]string{}}
	for _, pair := range pairs {
		for word := range text.Words(pair[0]) {
			if first := pair[0][word.Start:word.End]; utf8.RuneCountInString(pair[0]) > 1 && pair[1] != "" {
				l.byFirstWord[first] = append(l.byFirstWord[first], pair)
			}
			break
		}
	}
	return l
}

// Segment is a labelled sentence.
type Segment struct {
	detect.Example
	// Doubt says why a person should look at it. It is empty if there is no need.
	Doubt string
}

// Set is the segments found so far, each text once.
type Set struct {
	Clean, ForReview []Segment
	seen             map[string]bool
}

// Add labels a document's sentences from a list.
func (s *Set) Add(document string, list List) {
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	for sentence := range text.Sentences(document) {
		spelled := document[sentence.Start:sentence.End]
		if strings.Contains(spelled, "\t") { // a table, or the list itself
			continue
		}
		segment := list.label(text.Squeeze(spelled))
		switch {
		case len(segment.Longs) == 0 || s.seen[segment.Text]:
		case segment.Doubt != "":
			s.ForReview = append(s.ForReview, segment)
		default:
			s.Clean = append(s.Clean, segment)
		}
		s.seen[segment.Text] = len(segment.Longs) > 0
	}
}

func (l List) label(sentence string) (s Segment) {
	s.Text = sentence
	var found [][2]string
	for word := range text.Words(sentence) {
		first := sentence[word.Start:word.End]
		if l.byFirstWord[first] == nil {
			first = strings.TrimSuffix(first, "s")
		}
		for _, pair := range l.byFirstWord[first] {
			start := word.Start - strings.Index(pair[0], first)
			if span, ok := wholeAt(sentence, start, pair[0], strings.HasPrefix); ok {
				s.Shorts = append(s.Shorts, span)
				if !slices.Contains(found, pair) {
					found = append(found, pair)
				}
			}
		}
	}
	for _, pair := range found {
		for word := range text.Words(sentence) {
			if span, ok := wholeAt(sentence, word.Start, pair[1], hasPrefixInAnyCase); ok {
				s.Longs, s.Doubt = append(s.Longs, span), cmp.Or(s.Doubt, doubtOf(pair))
			}
		}
	}
	// BIO tags cannot nest, so the outer span stays.
	s.Longs = outermost(s.Longs, nil)
	s.Shorts = outermost(s.Shorts, s.Longs)
	return s
}

func hasPrefixInAnyCase(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// wholeAt returns the span of wanted or its plural at start, if it is there and no word runs on at either end.
func wholeAt(s string, start int, wanted string, hasPrefix func(s, prefix string) bool) (text.Span, bool) {
	if start < 0 || !hasPrefix(s[start:], wanted) {
		return text.Span{}, false
	}
	before, _ := utf8.DecodeLastRuneInString(s[:start])
	end := start + len(wanted)
	if len(wanted) > 1 && strings.HasPrefix(s[end:], "s") {
		end++
	}
	after, _ := utf8.DecodeRuneInString(s[end:])
	return text.Span{Start: start, End: end}, !text.IsWordRune(before) && !text.IsWordRune(after)
}

func outermost(spans, taken []text.Span) (kept []text.Span) {
	slices.SortFunc(spans, func(a, b text.Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	for _, span := range spans {
		inside := slices.ContainsFunc(taken, func(t text.Span) bool { return t.Start < span.End && span.Start < t.End })
		if !inside && (len(kept) == 0 || kept[len(kept)-1].End <= span.Start) {
			kept = append(kept, span)
		}
	}
	return kept
}

func doubtOf(pair [2]string) string {
	switch words := strings.Fields(strings.ToLower(pair[1])); {
	case len(words) == 0 || text.IsStopWord(words[0]) || text.IsStopWord(words[len(words)-1]):
		return "the long form starts or ends in a stop word"
	case len(words) > maxLongWords:
		return "the long form has more than 12 words"
	case utf8.RuneCountInString(pair[0]) > maxShortRunes:
		return "the abbreviation has more than 15 characters"
	}
	return ""
}

// Split shuffles the clean segments and divides them 70, 15 and 15 to the hundred.
func (s *Set) Split(seed uint64) (train, validation, test []Segment) {
	all := slices.Clone(s.Clean)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	a, b := (len(all)*70+50)/100, (len(all)*85+50)/100
	return all[:a], all[a:b], all[b:]
}
