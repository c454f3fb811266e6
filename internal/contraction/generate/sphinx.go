package main

// PocketSphinx's binary trigram model is little-endian, with logarithms to base 1.0001:
//
//	19 bytes of magic, the order, three uint32 counts, 4 unused bytes
//	three tables of 65,536 float32
//	count+1 unigrams: float32 probability, float32 back-off, uint32 first child
//	count+1 bigrams: a 17-bit word, 16-bit indexes of back-off and probability, a 21-bit first child
//	count+1 trigrams: a 17-bit word, a 16-bit index of probability; both arrays padded to bytes, plus 8
//	a uint32 length, and the words, each ending in NUL
//
// The trie runs backwards: a word's children are the words before it.

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"strings"
)

const (
	sphinxMagic = "Trie Language Model\x03"
	bigramBits  = 70
	trigramBits = 33
)

type sphinxModel struct {
	words                               []string
	tables, unigrams, bigrams, trigrams []byte
}

func readSphinx(path string) (*sphinxModel, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(data, []byte(sphinxMagic)) {
		return nil, fmt.Errorf("%s is not a PocketSphinx trigram model", path)
	}
	file := bytes.NewBuffer(data[len(sphinxMagic):])
	var counts [4]uint32
	if err := binary.Read(file, binary.LittleEndian, &counts); err != nil {
		return nil, err
	}
	m := &sphinxModel{tables: file.Next(3 * 65536 * 4), unigrams: file.Next(12 * int(counts[0]+1))}
	m.bigrams = file.Next((int(counts[1]+1)*bigramBits+7)/8 + 8)
	m.trigrams = file.Next((int(counts[2]+1)*trigramBits+7)/8 + 8)
	file.Next(4)
	if m.words = strings.Split(strings.TrimSuffix(file.String(), "\x00"), "\x00"); len(m.words) != int(counts[0]) {
		return nil, fmt.Errorf("%s has %d words where its header says %d", path, len(m.words), counts[0])
	}
	return m, nil
}

// log10 returns the logarithm of a word's probability.
func (m *sphinxModel) log10(word int) float64 { return logAt(m.unigrams, 3*word) / math.Ln10 }

// logAt reads a float32 of an array as a natural logarithm.
func logAt(array []byte, index int) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(array[4*index:]))) * math.Log(1.0001)
}

func bitsAt(array []byte, offset, width int) int {
	return int(binary.LittleEndian.Uint64(array[offset/8:]) >> (offset % 8) & (1<<width - 1))
}

// each visits every n-gram, with the natural logarithms of its probability and back-off.
func (m *sphinxModel) each(visit func(log, backOff float64, words ...string)) {
	firstBigram := func(word int) int { return int(binary.LittleEndian.Uint32(m.unigrams[12*word+8:])) }
	bigram := func(row, offset, width int) int { return bitsAt(m.bigrams, row*bigramBits+offset, width) }
	for number, word := range m.words {
		visit(logAt(m.unigrams, 3*number), logAt(m.unigrams, 3*number+1), word)
		for b := firstBigram(number); b < firstBigram(number+1); b++ {
			before := m.words[bigram(b, 0, 17)]
			visit(logAt(m.tables, bigram(b, 33, 16)), logAt(m.tables, 1<<16+bigram(b, 17, 16)), before, word)
			for t := bigram(b, 49, 21); t < bigram(b+1, 49, 21); t++ {
				visit(logAt(m.tables, 2<<16+bitsAt(m.trigrams, t*trigramBits+17, 16)), 0, m.words[bitsAt(m.trigrams, t*trigramBits, 17)], before, word)
			}
		}
	}
}
