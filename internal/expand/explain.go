package expand

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"longform/internal/paging"
)

// explain puts the evidence for a listed sense into words.
func (r *reader) explain(c *candidate, s *surroundings) string {
	reasons := []string{"Listed in " + c.sense.Dictionary}
	if c.source == FromMined {
		reasons = nil
	}
	add := func(holds bool, reason string) {
		if holds {
			reasons = append(reasons, reason)
		}
	}
	if c.sense.definedIn > 0 {
		reasons = append(reasons, "defined in "+english.Plural(int(c.sense.definedIn), "document", ""))
	}
	add(c.features[spelledOut]+c.features[decodedInText] > 0, "spelled out in the text")
	add(c.features[decoded] > 0, "fits the sentence")
	add(c.features[sameDomain] > 0.3, "of the same subject as the text’s other abbreviations")
	if p := c.profile; p != nil && s != nil && p.passages > 0 {
		shared := slices.DeleteFunc(slices.Clone(s.terms), func(t weighted) bool { return p.postings[t.term] == nil })
		telling := func(t weighted) float32 { return t.rarity * logOf(float64(1+len(p.postings[t.term]))) }
		var words []string
		for _, t := range paging.Best(shared, paging.Window{Limit: 3}, func(a, b weighted) int { return cmp.Compare(telling(b), telling(a)) }).Results {
			words = append(words, "“"+t.spelling+"”")
		}
		add(len(words) > 0, fmt.Sprintf("used elsewhere near %s, as here", english.WordSeries(words, "and")))
	}
	sentence := strings.Join(reasons, "; ") + "."
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

func explainPhrase(c *candidate) string {
	switch c.source {
	case FromText:
		return "These words of the text fit its letters."
	case FromWeb:
		return "These words, from a web search for its context, fit its letters."
	}
	return fmt.Sprintf("These words of %s, a document like its context, fit its letters.", c.document)
}
