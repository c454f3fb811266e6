package contraction

// The English trigram model is a table of hashes that is read where it lies in
// the binary, so it costs nothing until a sentence needs it. An n-gram is a
// fingerprint and a rounded logarithm, four bytes in all. A shorter fingerprint will
// not do: a sentence takes thousands of look-ups, and one false hit can decide a word.
//
//	uint32: the number of buckets; then a uint32 for each and one more: its first row
//	uint32 rows: the fingerprint in the high 24 bits

import (
	"cmp"
	_ "embed"
	"encoding/binary"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"
)

//go:embed ngrams.bin
var ngramTable string

const (
	rowsPerBucket = 12
	// A stored byte b stands for exp(largestLog - b×logStep).
	largestLog, logStep = 3, 0.1
)

var storedValues = func() (values [256]float32) {
	for b := range values {
		values[b] = float32(math.Exp(largestLog - float64(b)*logStep))
	}
	return values
}()

// A Gram names one or more words in a row.
type Gram uint64

// GramOf names a word.
func GramOf(word string) Gram { return Gram(xxhash.Sum64String(word)) }

// Then names g followed by a word.
func (g Gram) Then(word Gram) Gram {
	mixed := (g*0x9e3779b97f4a7c15 + word) * 0xff51afd7ed558ccd
	return mixed ^ mixed>>29
}

// BackOff names the factor for a word that the model has not seen after g.
func (g Gram) BackOff() Gram { return g.Then(^Gram(0)) }

// IsWord reports whether the model knows a word. It is far quicker than the word list, and knows names too.
func (g Gram) IsWord() bool { return g.value(0) > 0 }

// Draws is how much likelier a word is after g than anywhere, or 0 if the model has not seen the two together.
func (g Gram) Draws(word Gram) float32 { return g.Then(word).value(0) / word.value(1) }

func (g Gram) bucket(buckets int) int { return int(uint64(g>>32) * uint64(buckets) >> 32) }

// value returns the probability of g's last word after the others, if the model has it.
func (g Gram) value(otherwise float32) float32 {
	number := func(i int) int { return int(binary.LittleEndian.Uint32([]byte(ngramTable[4*i : 4*i+4]))) }
	buckets := number(0)
	bucket := g.bucket(buckets)
	for i, end := number(1+bucket), number(2+bucket); i < end; i++ {
		if row := number(buckets + 2 + i); row>>8 == int(g&0xffffff) {
			return storedValues[byte(row)]
		}
	}
	return otherwise
}

// Row is a value of the model, as its natural logarithm.
type Row struct {
	Gram Gram
	Log  float64
}

// PackNgrams returns the table for some rows.
func PackNgrams(rows []Row) []byte {
	buckets := len(rows)/rowsPerBucket + 1
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Gram.bucket(buckets), b.Gram.bucket(buckets)) })
	table := binary.LittleEndian.AppendUint32(nil, uint32(buckets))
	for bucket, first := 0, 0; bucket <= buckets; bucket++ {
		for first < len(rows) && rows[first].Gram.bucket(buckets) < bucket {
			first++
		}
		table = binary.LittleEndian.AppendUint32(table, uint32(first))
	}
	for _, row := range rows {
		table = binary.LittleEndian.AppendUint32(table, uint32(row.Gram)<<8|uint32(min(max(math.Round((largestLog-row.Log)/logStep), 0), 255)))
	}
	return table
}
