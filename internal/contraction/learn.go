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
			countChoices(p.Short, p.Word, c.appendRates(nil, p.Word), func(i, gap int, kept, seen float64) {
				count := &counts[letterNumber(p.Word[i])][placeOf(p.Word, i)][gap]
				count.kept, count.seen = count.kept+p.Weight*kept, count.seen+p.Weight*seen
			})
		}
	}
	c.estimate(&counts)
	return c
}

// countChoices shares one sighting of a pair among the ways to reach it, and counts each letter's choices by their share.
func countChoices(short, word string, rates [][gaps]float32, count func(i, gap int, kept, seen float64)) {
	total := float64(probability(short, word, rates))
	// visit returns the probability of finishing from here.
	var visit func(i, j, gap int, before float64) float64
	visit = func(i, j, gap int, before float64) float64 {
		if len(short)-j > len(word)-i {
			return 0
		} else if i == len(word) {
			return 1
		}
		rate := float64(rates[i][gap])
		kept, dropped := 0.0, (1-rate)*visit(i+1, j, widen(gap, word[i]), before*(1-rate))
		if j < len(short) && short[j] == word[i] {
			kept = rate * visit(i+1, j+1, noGap, before*rate)
		}
		if kept+dropped > 0 {
			count(i, gap, before*kept/total, before*(kept+dropped)/total)
		}
		return kept + dropped
	}
	if total > 0 {
		visit(0, 0, noGap, 1)
	}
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
