package contraction

import "math"

// Pair is a word and a way to shorten it, with how much it should count.
type Pair struct {
	Short, Word string
	Weight      float64
}

const (
	learningRounds = 8
	// smoothing is how many sightings of its class (vowel or not) a letter's rate starts from.
	smoothing = 12
)

type keepCount struct{ kept, seen float64 }

// Learn fits a channel to pairs by expectation maximisation: which "l" of
// "additional" became the one in "addl" is not given.
func Learn(pairs []Pair) *Channel {
	c := new(Channel)
	var counts [letters][places][gaps]keepCount
	for range learningRounds {
		c.estimate(&counts)
		clear(counts[:])
		for _, p := range pairs {
			total := float64(c.Probability(p.Short, p.Word))
			if total == 0 {
				continue
			}
			// visit returns the probability of finishing from here, and counts both choices by their share.
			var visit func(i, j, gap int, before float64) float64
			visit = func(i, j, gap int, before float64) float64 {
				if len(p.Short)-j > len(p.Word)-i {
					return 0
				} else if i == len(p.Word) {
					return 1
				}
				letter, place := letterNumber(p.Word[i]), placeOf(p.Word, i)
				rate, widened := float64(c[letter][place][gap]), consonantGap
				if isVowel(p.Word[i]) && gap != consonantGap {
					widened = vowelGap
				}
				kept, dropped := 0.0, (1-rate)*visit(i+1, j, widened, before*(1-rate))
				if j < len(p.Short) && p.Short[j] == p.Word[i] {
					kept = rate * visit(i+1, j+1, noGap, before*rate)
				}
				counts[letter][place][gap].kept += p.Weight * before * kept / total
				counts[letter][place][gap].seen += p.Weight * before * (kept + dropped) / total
				return kept + dropped
			}
			visit(0, 0, noGap, 1)
		}
	}
	c.estimate(&counts)
	return c
}

func (c *Channel) estimate(counts *[letters][places][gaps]keepCount) {
	for place := range places {
		for gap := range gaps {
			classes := map[bool]keepCount{true: {0.5, 1}, false: {0.5, 1}}
			for letter := range byte(letters) {
				class, own := classes[isVowel('a'+letter)], counts[letter][place][gap]
				classes[isVowel('a'+letter)] = keepCount{class.kept + own.kept, class.seen + own.seen}
			}
			for letter := range byte(letters) {
				class, own := classes[isVowel('a'+letter)], counts[letter][place][gap]
				rate := (own.kept + smoothing*class.kept/class.seen) / (own.seen + smoothing)
				c[letter][place][gap] = float32(min(max(math.Round(rate*1e4)/1e4, 1e-4), 1-1e-4))
			}
		}
	}
}
