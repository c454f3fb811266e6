package detect

// A model is one table of weights, indexed by hashed features, and the words
// that it has learned to propose although they look ordinary. Its file is:
//
//	"longform detector 1\n"
//	gzip of: a byte, 1 if it judges mentions; a uvarint count, then for each weight that is not zero a uvarint gap and a float32;
//	then the words, one a line

import (
	"bufio"
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"longform/internal/fault"
)

const (
	modelKind = "longform detector "
	// modelHeader must change with the features, since old weights would then mean other things.
	modelHeader = modelKind + "1\n"
	weightBits  = 20
	// maxModelBytes is far above a full table and a large lexicon.
	maxModelBytes = 64 << 20
)

// Model finds abbreviations. It is safe for concurrent use.
type Model struct {
	weights *[1 << weightBits]float32
	lexicon *lexicon
	// judgesMentions is false until the model has learned from texts with every mention labelled.
	judgesMentions bool
}

//go:embed detector.model
var builtInFile []byte

// BuiltIn returns the model that comes with Longform.
var BuiltIn = sync.OnceValue(func() *Model {
	m, err := Load(builtInFile)
	if err != nil {
		panic(err) // the file is embedded, and the tests read it
	}
	return m
})

// Untrained returns a model that knows only the fixed rules.
func Untrained() *Model {
	return &Model{weights: new([1 << weightBits]float32), lexicon: newLexicon(nil)}
}

// Load reads a file that Save wrote.
func Load(file []byte) (*Model, error) {
	body, current := bytes.CutPrefix(file, []byte(modelHeader))
	switch {
	case !current && bytes.HasPrefix(file, []byte(modelKind)):
		return nil, fault.New(fault.Invalid, "the model is from another version of Longform: train it again")
	case !current:
		return nil, fault.New(fault.Invalid, "this is not a file that longform train wrote")
	}
	m, err := decode(body)
	if err != nil {
		return nil, fault.New(fault.Invalid, "the model's file is damaged: %v", err)
	}
	return m, nil
}

func decode(body []byte) (*Model, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	m, r := Untrained(), bufio.NewReader(io.LimitReader(unzipped, maxModelBytes))
	judges, err := r.ReadByte()
	if m.judgesMentions = judges == 1; err != nil {
		return nil, err
	}
	count, err := binary.ReadUvarint(r)
	var value [4]byte
	for index := uint64(0); count > 0 && err == nil; count-- {
		var gap uint64
		if gap, err = binary.ReadUvarint(r); err == nil {
			_, err = io.ReadFull(r, value[:])
		}
		if index += gap; index >= uint64(len(m.weights)) {
			return nil, errors.New("a weight is out of range")
		}
		m.weights[index] = math.Float32frombits(binary.LittleEndian.Uint32(value[:]))
	}
	words, readErr := io.ReadAll(r)
	m.lexicon = newLexicon(strings.Fields(string(words)))
	return m, errors.Join(err, readErr)
}

// Save writes the model.
func (m *Model) Save(w io.Writer) error {
	var weights []byte
	count, last := 0, 0
	for i, weight := range m.weights {
		if weight != 0 {
			weights = binary.LittleEndian.AppendUint32(binary.AppendUvarint(weights, uint64(i-last)), math.Float32bits(weight))
			count, last = count+1, i
		}
	}
	if _, err := io.WriteString(w, modelHeader); err != nil {
		return err
	}
	// Weights hardly compress, and inflating them would slow every start. Gzip is here for its checksum.
	zipped, err := gzip.NewWriterLevel(w, gzip.NoCompression)
	if err != nil {
		return err
	}
	words := strings.Join(slices.Sorted(maps.Keys(m.lexicon.words)), "\n")
	_, err = zipped.Write(slices.Concat(binary.AppendUvarint([]byte{byte(flag(m.judgesMentions))}, uint64(count)), weights, []byte(words)))
	return errors.Join(err, zipped.Close())
}

// features are indexes of weights.
type features []uint32

// add appends the feature that a template, numbered by its caller, has for some values.
func (f *features) add(template uint32, values ...uint32) {
	h := uint64(template) + 1
	for _, v := range values {
		h = (h*0x9e3779b97f4a7c15 + uint64(v)) * 0xff51afd7ed558ccd
		h ^= h >> 32
	}
	*f = append(*f, uint32(h*0x9e3779b97f4a7c15>>(64-weightBits)))
}

func (m *Model) score(f features) (sum float32) {
	for _, i := range f {
		sum += m.weights[i%(1<<weightBits)]
	}
	return sum
}

// hash is FNV-1a, which is as fast as any on a word.
func hash(s string) uint32 {
	h := uint32(2166136261)
	for i := range len(s) {
		h = (h ^ uint32(s[i])) * 16777619
	}
	return h
}

// hashLower is hash with ASCII capitals lowered.
func hashLower(s string) uint32 {
	h := uint32(2166136261)
	for i := range len(s) {
		h = (h ^ uint32(s[i]|classOf[s[i]]&upperByte<<5)) * 16777619
	}
	return h
}

func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// clamp makes a feature's value of a number, merging those beyond ±limit.
func clamp(n, limit int) uint32 { return uint32(min(max(n, -limit), limit) + limit) }
