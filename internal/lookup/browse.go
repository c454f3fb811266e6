package lookup

import (
	"cmp"
	"strings"

	"longform/dictionary"
	"longform/dictionary/match"
	"longform/internal/fault"
	"longform/internal/paging"
)

// OtherInitials is the letter under which abbreviations that start with none of A to Z are listed.
const OtherInitials = "#"

const browsedSenses = 3

// Headword is an abbreviation with its first few senses.
type Headword struct {
	Abbreviation string   `json:"abbreviation"`
	Definitions  []string `json:"definitions" doc:"The first three."`
	Senses       int      `json:"senses"`
}

// Browse lists the abbreviations that start with a letter, in alphabetical order.
func (s *Service) Browse(letter string, filter dictionary.Filter, window paging.Window) (paging.List[Headword], error) {
	initials := strings.ToLower(letter)
	if letter == OtherInitials {
		var others []byte
		for c := range 256 {
			if c < 'a' || c > 'z' {
				others = append(others, byte(c))
			}
		}
		initials = string(others)
	} else if len(initials) != 1 || initials < "a" || initials > "z" {
		return paging.List[Headword]{}, fault.New(fault.Invalid, "the letter must be one of A to Z, or %s for the rest", OtherInitials)
	}
	view, err := s.view(filter)
	if err != nil {
		return paging.List[Headword]{}, err
	}
	page := paging.Best(view.Abbreviations(initials), window, strings.Compare)
	headwords := make([]Headword, len(page.Results))
	for i, key := range page.Results {
		h := &headwords[i]
		for hit := range view.Search(match.Pass{Field: match.Abbreviation, Test: match.Exact, Query: key}) {
			if h.Senses++; h.Senses <= browsedSenses {
				item := hit.Item()
				h.Abbreviation, h.Definitions = cmp.Or(h.Abbreviation, item.Abbreviation), append(h.Definitions, item.Definition)
			}
		}
	}
	return paging.List[Headword]{Total: page.Total, Results: headwords}, nil
}
