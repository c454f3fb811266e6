package expand

// Shared words are rare between one sentence and a few others. Word vectors let
// "neuritis" count for "sclerosis" although no passage has both. They are English
// only; for other languages the features that use them stay at zero.
//
// The file is a sorted uint32 hash for each word, and then each word's row: four bits a dimension.

import (
	_ "embed"
	"encoding/binary"
	"math"
	"sort"

	"longform/internal/contraction"
)

//go:embed vectors.bin
var wordVectors string

// Dimensions is the length of a word's vector.
const Dimensions = 96

const rowBytes = Dimensions / 2

// VectorKey is what the file has in place of a lower-case word.
func VectorKey(word string) uint32 { return uint32(contraction.GramOf(word) >> 32) }

// vectorOf returns a word's row, or nothing.
func vectorOf(word string) string {
	words, key := len(wordVectors)/(4+rowBytes), VectorKey(word)
	keyAt := func(i int) uint32 { return binary.LittleEndian.Uint32([]byte(wordVectors[4*i : 4*i+4])) }
	if i := sort.Search(words, func(i int) bool { return keyAt(i) >= key }); i < words && keyAt(i) == key {
		return wordVectors[4*words+i*rowBytes:][:rowBytes]
	}
	return ""
}

// A topic is a direction among the word vectors.
type topic [Dimensions]float32

// topicOf returns the unit vector of some words, the rarer counting more.
// It adds four dimensions at a time, in 16 bits each, which 200 words cannot overflow.
func topicOf(terms []weighted) (t topic) {
	const lanes = 0x000f000f000f000f
	var sums [Dimensions / 4]uint64
	var total, known uint64
	for _, term := range terms[:min(len(terms), 200)] {
		if term.vector == "" {
			continue
		}
		weight := uint64(min(2*term.rarity, 15))
		total, known = total+weight, known+uint64(flag(term.english > 0))
		for i := range rowBytes / 8 {
			packed := binary.LittleEndian.Uint64([]byte(term.vector[8*i : 8*i+8]))
			sums[4*i] += weight * (packed & lanes)
			sums[4*i+1] += weight * (packed >> 4 & lanes)
			sums[4*i+2] += weight * (packed >> 8 & lanes)
			sums[4*i+3] += weight * (packed >> 12 & lanes)
		}
	}
	if 3*int(known) < min(len(terms), 200) && len(terms) > 2*nearWords { // another language, with a few words that look English
		return t
	}
	for i := range t {
		t[i] = float32(uint16(sums[i/4]>>(16*(i%4)))) - 7.5*float32(total)
	}
	t.scale(1 / t.length())
	return t
}

func (t *topic) dot(other *topic) float32 {
	var a, b, c, d float32
	for i := 0; i < Dimensions; i += 4 {
		a, b, c, d = a+t[i]*other[i], b+t[i+1]*other[i+1], c+t[i+2]*other[i+2], d+t[i+3]*other[i+3]
	}
	return a + b + c + d
}

func (t *topic) length() float32 { return float32(math.Sqrt(float64(t.dot(t)))) + 1e-9 }

func (t *topic) scale(factor float32) {
	for i := range t {
		t[i] *= factor
	}
}

func (t *topic) add(other *topic) {
	for i := range t {
		t[i] += other[i]
	}
}
