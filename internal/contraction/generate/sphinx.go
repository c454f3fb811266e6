package main

// PocketSphinx's binary trigram model is little-endian, with logarithms to base 1.0001:
//
//	19 bytes of magic, the order, three uint32 counts, 4 unused bytes
//	three tables of 65,536 float32
//	count+1 unigrams: float32 probability, float32 back-off, uint32 first child
//	count+1 bigrams of 70 bits, then count+1 trigrams of 33, each array padded to bytes, plus 8
//	a uint32 length, and the words, each ending in NUL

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
	words    []string
	unigrams []byte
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
	file.Next(3 * 65536 * 4)
	m := &sphinxModel{unigrams: file.Next(12 * int(counts[0]+1))}
	file.Next((int(counts[1]+1)*bigramBits+7)/8 + 8)
	file.Next((int(counts[2]+1)*trigramBits+7)/8 + 8)
	file.Next(4)
	if m.words = strings.Split(strings.TrimSuffix(file.String(), "\x00"), "\x00"); len(m.words) != int(counts[0]) {
		return nil, fmt.Errorf("%s has %d words where its header says %d", path, len(m.words), counts[0])
	}
	return m, nil
}

// log10 returns the logarithm of a word's probability.
func (m *sphinxModel) log10(word int) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(m.unigrams[12*word:]))) * math.Log10(1.0001)
}
