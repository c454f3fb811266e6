package contraction

// The channel is quick enough to try on thousands of words, but takes each letter
// on its own. A writer has a manner: one drops every vowel, one a letter or two,
// one the end of the word. For the few words that survive the channel, each
// manner corrects its rates by a logistic model of the letters around.

import (
	_ "embed"
	"math"
	"math/rand/v2"
	"sync"
)

const (
	mannerCount, mannerBits               = 3, 14
	mannerEpochs, mannerRate, mannerDecay = 6, 0.3, 0.02
	// labelShare is how often a word is cut as hard as in a label or a note, which the channel knows better.
	labelShare = 0.1
	// mannerStep is what a weight is rounded to in the file, which has a signed byte for each.
	mannerStep = 1.0 / 24
)

//go:embed manners.bin
var mannersFile string

var builtInManners = sync.OnceValue(func() *Manners {
	m, i := new(Manners), 0
	m.each(func(weight *float32) { *weight, i = float32(int8(mannersFile[i]))*mannerStep, i+1 })
	return m
})

// Manners holds each feature's weight in each manner and gap.
type Manners [1 << mannerBits][mannerCount][gaps]float32

func (m *Manners) each(visit func(weight *float32)) {
	for feature := range m {
		for manner := range mannerCount {
			for gap := range gaps {
				visit(&m[feature][manner][gap])
			}
		}
	}
}

// Bytes is the manners as manners.bin has them.
func (m *Manners) Bytes() (file []byte) {
	m.each(func(weight *float32) {
		file = append(file, byte(int8(min(max(math.Round(float64(*weight/mannerStep)), -127), 127))))
	})
	return file
}

func letterFeatures(word string, i int) [7]int {
	at := func(i int) uint64 {
		if i < 0 || i >= len(word) {
			return 0
		}
		return uint64(word[i])
	}
	letter, vowel, left := at(i), uint64(vowelBit(word[i])), uint64(min(len(word)-i, 5))
	ending := letter | at(i+1)<<8 | at(i+2)<<16 | at(i+3)<<24
	var features [7]int
	for template, values := range [...]uint64{
		vowel | uint64(placeOf(word, i))<<8,
		letter | at(i-1)<<8,
		letter | at(i+1)<<8,
		letter | at(i-1)<<8 | at(i+1)<<16,
		vowel | uint64(min(i, 7))<<8 | uint64(min(len(word), 11))<<16,
		vowel | left<<8 | uint64(vowelBit(byte(at(i-1))))<<16 | uint64(vowelBit(byte(at(i+1))))<<24,
		ending,
	} {
		features[template] = int(Gram(template).Then(Gram(values)) >> (64 - mannerBits))
	}
	return features
}

// rates returns each manner's rates for a word's letters.
func (m *Manners) rates(word string) (rates [mannerCount][][gaps]float32) {
	room := make([][gaps]float32, 0, mannerCount*len(word))
	for manner := range rates {
		rates[manner] = builtInChannel().appendRates(room[manner*len(word):manner*len(word)], word)
	}
	for i := range len(word) {
		features := letterFeatures(word, i)
		for manner := range rates {
			for gap, rate := range rates[manner][i] {
				var sum float32
				for _, f := range features {
					sum += m[f][manner][gap]
				}
				odds := rate * float32(math.Exp(float64(sum)))
				rates[manner][i][gap] = odds / (odds + 1 - rate)
			}
		}
	}
	return rates
}

// shortened is P(short | word) at some rates, given that a letter is dropped.
func shortened(short, word string, rates [][gaps]float32) float64 {
	return float64(probability(short, word, rates)) / (1 - keptWhole(rates))
}

func keptWhole(rates [][gaps]float32) float64 {
	whole := 0.9999
	for _, rate := range rates {
		whole *= float64(rate[noGap])
	}
	return whole
}

func (m *Manners) likelihood(short, word string) float64 {
	total := labelShare * shortened(short, word, builtInChannel().appendRates(nil, word))
	for _, rates := range m.rates(word) {
		total += (1 - labelShare) / mannerCount * shortened(short, word, rates)
	}
	return total
}

// LearnManners fits manners to pairs by AdaGrad, in a seeded order.
func LearnManners(pairs []Pair) *Manners {
	m, squares := new(Manners), new(Manners)
	// The manners start apart, or they would stay alike: light, hard on vowels, and cutting the end.
	for _, word := range []string{"bab", "aba"} {
		vowel := word[1] == 'a'
		bias := &m[letterFeatures(word, 1)[0]]
		bias[0] = [gaps]float32{1, 1, 1}
		if bias[2] = [gaps]float32{0.5, -1, -2}; vowel {
			bias[1] = [gaps]float32{-2, -2, -2}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range mannerEpochs {
		for _, i := range random.Perm(len(pairs)) {
			m.learn(pairs[i], squares)
		}
	}
	return m
}

func (m *Manners) learn(p Pair, squares *Manners) {
	all, total := m.rates(p.Word), 1e-30
	for _, rates := range all {
		total += shortened(p.Short, p.Word, rates)
	}
	for manner, rates := range all {
		gradient, whole := make([][gaps]float64, len(p.Word)), keptWhole(rates)
		countChoices(p.Short, p.Word, rates, func(i, gap int, kept, seen float64) { gradient[i][gap] += kept - seen*float64(rates[i][gap]) })
		share := p.Weight * shortened(p.Short, p.Word, rates) / total
		for i := range gradient {
			gradient[i][noGap] += whole / (1 - whole) * float64(1-rates[i][noGap])
			for _, f := range letterFeatures(p.Word, i) {
				for gap, g := range gradient[i] {
					if weight := &m[f][manner][gap]; g != 0 {
						g = share * (g - mannerDecay*float64(*weight))
						squares[f][manner][gap] += float32(g * g)
						*weight += float32(mannerRate * g / math.Sqrt(float64(squares[f][manner][gap])+0.5))
					}
				}
			}
		}
	}
}
