package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"longform/internal/contraction"
	"longform/internal/text"
)

// input makes entries and documents from their numbers, so none has to be remembered.
type input struct {
	seed                          uint64
	entries, documents, megabytes int
	words                         []string
	cumulative                    []float64 // shares of English text
}

func newInput(seed uint64, entries, documents, megabytes int) *input {
	in, sum := &input{seed: seed, entries: entries, documents: documents, megabytes: megabytes}, 0.0
	for letter := 'a'; letter <= 'z'; letter++ {
		for _, word := range new(contraction.Lexicon).AppendMatches(nil, string(letter), contraction.Terms{}) {
			sum += float64(word.Frequency)
			in.words, in.cumulative = append(in.words, word.Text), append(in.cumulative, sum)
		}
	}
	return in
}

func (in *input) random(kind, number int) *rand.Rand {
	return rand.New(rand.NewPCG(in.seed+uint64(kind)<<32, uint64(number)*0x9e3779b97f4a7c15))
}

func (in *input) anyWord(r *rand.Rand) string { return in.words[r.IntN(len(in.words))] }

// usualWord is drawn as often as English has it.
func (in *input) usualWord(r *rand.Rand) string {
	i, _ := slices.BinarySearch(in.cumulative, r.Float64()*in.cumulative[len(in.cumulative)-1])
	return in.words[i]
}

// entry is two to five words and their initials. One in fifty is not ASCII.
func (in *input) entry(number int) (short, long string) {
	r := in.random(1, number)
	words := make([]string, 2+r.IntN(4))
	for i := range words {
		if words[i] = in.anyWord(r); r.IntN(2) == 0 && i > 0 {
			words[i] = in.usualWord(r)
		}
		if number%50 == 49 {
			words[i] = strings.Map(func(c rune) rune { return 'а' + c%32 }, words[i])
		}
		short += strings.ToUpper(string([]rune(words[i])[0]))
	}
	return short, strings.Join(words, " ")
}

// usedEntry favours the first entries, as documents favour some abbreviations.
func (in *input) usedEntry(r *rand.Rand) (short, long string) {
	return in.entry(r.IntN(max(1, in.entries>>r.IntN(16))))
}

// text is sentences of English words, with names that are in no list, abbreviations and definitions.
func (in *input) text(number, size int) string {
	r := in.random(2, number)
	var s strings.Builder
	for s.Len() < size {
		s.WriteString("The")
		for range 6 + r.IntN(20) {
			switch s.WriteByte(' '); {
			case r.IntN(600) == 0:
				short, long := in.usedEntry(r)
				s.WriteString(long + " (" + short + ")")
			case r.IntN(60) == 0:
				short, _ := in.usedEntry(r)
				s.WriteString(short)
			case r.IntN(200) == 0:
				fmt.Fprintf(&s, "%s%d", in.usualWord(r), r.IntN(1<<r.IntN(12)))
			default:
				s.WriteString(in.usualWord(r))
			}
		}
		s.WriteString([]string{". ", ". ", ". ", ".\n\n"}[r.IntN(4)])
	}
	return s.String()
}

// writeLines writes a file of numbered lines.
func writeLines(path string, count int, line func(int) string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	for i := range count {
		_, _ = w.WriteString(line(i) + "\n") // Flush has any failure
	}
	return errors.Join(w.Flush(), file.Close())
}

// write makes big.csv and the folder docs, whose texts are a tenth to twice their mean length.
func (in *input) write(dir string) error {
	err := errors.Join(os.MkdirAll(filepath.Join(dir, "docs"), 0o700), writeLines(filepath.Join(dir, "big.csv"), in.entries, func(i int) string {
		short, long := in.entry(i)
		return short + "," + long
	}))
	for i := 0; i < in.documents && err == nil; i++ {
		err = os.WriteFile(filepath.Join(dir, "docs", fmt.Sprint(i, ".txt")), []byte(in.text(i, in.megabytes*1e6/in.documents*(1+i%19)/10)), 0o600)
	}
	return err
}

// variables fills in a job's {names} for one round.
func (in *input) variables(round int) map[string]string {
	r := in.random(3, round)
	short, long := in.usedEntry(r)
	_, other := in.entry(r.IntN(in.entries))
	_, foreign := in.entry(r.IntN(in.entries)/50*50 + 49)
	word, typed := in.anyWord(r), []rune(other)
	for len(word) < 8 || !text.IsASCII(word) {
		word = in.anyWord(r)
	}
	flat := strings.NewReplacer("\n", " ")
	return map[string]string{
		"n": fmt.Sprint(in.seed, "x", round), "short": short, "long": long, "word": word, "usual": in.usualWord(r), "letter": word[:1], "letters": word[:2], "part": word[2:7],
		"contraction": word[:1] + strings.NewReplacer("a", "", "e", "", "i", "", "o", "", "u", "").Replace(word[1:]),
		"typed":       string(typed[:1+r.IntN(len(typed))]), "foreign": string([]rune(foreign)[:3]), "sentence": flat.Replace(in.text(-round, 1)), "page": flat.Replace(in.text(-round, 3000)),
	}
}
