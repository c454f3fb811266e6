package expand

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"longform/internal/fault"
	"longform/internal/text"
)

// Labelled is a line of a labelled file: one use with its meaning, or a shortened text with the same words in full.
type Labelled struct {
	Text       string
	Start, End int
	Definition string
	Expanded   string
}

// ReadLabelled reads JSON Lines. It returns nothing if the first line has neither a definition nor an expanded text.
func ReadLabelled(content string) (all []Labelled, _ error) {
	for i, line := range strings.Split(text.WithUnixLineEnds(content), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var l Labelled
		err := json.Unmarshal([]byte(line), &l)
		switch {
		case all == nil && l.Definition+l.Expanded == "":
			return nil, nil
		case err != nil:
		case l.Expanded != "" && len(strings.Fields(l.Expanded)) != len(strings.Fields(l.Text)):
			err = errors.New(`"text" and "expanded" differ in their number of words`)
		case l.Expanded == "" && (l.Definition == "" || l.End <= l.Start):
			err = errors.New(`a record needs "text", and either "start", "end" and "definition", or "expanded"`)
		default:
			_, err = text.InBytes(l.Text, [][2]int{{l.Start, l.End}})
		}
		if err != nil {
			return nil, fault.New(fault.Invalid, "line %d: %v", i+1, err)
		}
		all = append(all, l)
	}
	return all, nil
}

// Spans returns what to ask about: the one use, or nil for a whole text.
func (l Labelled) Spans() [][2]int {
	if l.Expanded != "" {
		return nil
	}
	return [][2]int{{l.Start, l.End}}
}

// Evaluation counts answers against labels.
type Evaluation struct {
	Uses      int     `json:"uses"`
	Accuracy  float64 `json:"accuracy"`
	SureShare float64 `json:"sure_share"`
	SureWrong float64 `json:"sure_wrong"`
	// WordError is for whole texts, and counts the words that were not shortened too.
	WordError *float64 `json:"word_error,omitempty"`

	right, sure, sureWrong, words, wrongWords int
}

// Add counts the expansions that a labelled text got.
func (e *Evaluation) Add(l Labelled, expansions []Expansion) {
	count := func(got *Meaning, typed, wanted string) (right bool) {
		right = SameSense(*cmp.Or(got.Definition, &typed), wanted)
		if l.Expanded != "" { // here a plural for a singular is an error
			right = strings.EqualFold(*cmp.Or(got.Definition, &typed), wanted)
		}
		if typed != wanted {
			e.Uses, e.right = e.Uses+1, e.right+int(flag(right))
		}
		e.sure, e.sureWrong = e.sure+int(flag(got.Sure)), e.sureWrong+int(flag(got.Sure && !right))
		return right
	}
	if l.Expanded == "" {
		count(expansions[0].Meaning, "", l.Definition)
	}
	wanted, done := strings.Fields(l.Expanded), 0
	for i, token := range strings.Fields(l.Text)[:len(wanted)] {
		start := done + strings.Index(l.Text[done:], token)
		done = start + len(token)
		typed, got := strings.TrimFunc(token, isNotAlphanumeric), &noMeaning
		at := utf8.RuneCountInString(l.Text[:start+strings.Index(token, typed)])
		if found := slices.IndexFunc(expansions, func(x Expansion) bool { return x.Start == at }); found >= 0 {
			got = expansions[found].Meaning
		}
		e.words, e.wrongWords = e.words+1, e.wrongWords+int(flag(!count(got, typed, strings.TrimFunc(wanted[i], isNotAlphanumeric))))
		e.WordError = new(share(e.wrongWords, e.words))
	}
	e.Accuracy, e.SureShare, e.SureWrong = share(e.right, e.Uses), min(1, share(e.sure, e.Uses)), share(e.sureWrong, e.sure)
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
