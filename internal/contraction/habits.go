package contraction

// The channel knows letters. What it cannot know is that "with" is nearly always
// "w", or that nobody shortens "of" to "o": those are counted word by word, and
// the channel stands in as far as a word's counts are few.

import (
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// habitList has a comment line, then on each line a word, how it was written, and how often.
//
//go:embed habits.txt
var habitList string

// How many sightings the general rates count as, against a word's own.
const rateSightings, shareSightings, writingSightings = 4, 8, 2

// Habits is how people wrote each word in sentences that they shortened.
type Habits struct {
	written map[[2]string]int // by word and spelling
	seen    map[string]int
	// byLength counts the words of each length that were seen, and that were shortened.
	byLength [12][2]int
	total    int
}

var builtInHabits = sync.OnceValue(func() *Habits {
	h := new(Habits)
	_, list, _ := strings.Cut(habitList, "\n")
	for line := range strings.Lines(list) {
		cells := strings.Fields(line)
		count, _ := strconv.Atoi(cells[2]) // the file is embedded, and a test reads it
		h.Add(cells[0], cells[1], count)
	}
	return h
})

// Add counts uses of a word under a spelling.
func (h *Habits) Add(word, spelling string, count int) {
	if h.seen == nil {
		h.seen, h.written = map[string]int{}, map[[2]string]int{}
	}
	h.seen[word] += count
	h.total += count
	h.written[[2]string{word, spelling}] += count
	if class := &h.byLength[min(len(word), len(h.byLength)-1)]; spelling == word {
		class[0] += count
	} else {
		class[0], class[1] = class[0]+count, class[1]+count
	}
}

// String is the habits as habits.txt has them, without the comment.
func (h *Habits) String() string {
	var list strings.Builder
	for _, pair := range h.sorted() {
		fmt.Fprintf(&list, "%s\t%s\t%d\n", pair[0], pair[1], h.written[pair])
	}
	return list.String()
}

// rate is how often a terse writer shortens a word at all.
func (h *Habits) rate(word string) float64 {
	class, seen := h.byLength[min(len(word), len(h.byLength)-1)], h.seen[word]
	usual := float64(class[1]) / float64(class[0]+1)
	return (float64(seen-h.written[[2]string{word, word}]) + rateSightings*usual) / (float64(seen) + rateSightings)
}

// share is P(short | word), given that the word is shortened. Its letters gave it likelihood.
func (h *Habits) share(short, word string, likelihood float64) float64 {
	shortened := h.seen[word] - h.written[[2]string{word, word}]
	return (float64(h.written[[2]string{word, short}]) + shareSightings*likelihood) / (float64(shortened) + shareSightings)
}

// inWriting is how much commoner a word is in these sentences than in the language model, which learned much from speech.
func (h *Habits) inWriting(word string, unigram float32) float64 {
	return (float64(h.seen[word]) + writingSightings) / (float64(unigram)*float64(h.total) + writingSightings)
}

// Pairs returns the shortened spellings. Ten sightings count as three, so that "th" does not outweigh all long words.
func (h *Habits) Pairs() (pairs []Pair) {
	for _, pair := range h.sorted() {
		if pair[0] != pair[1] {
			pairs = append(pairs, Pair{pair[1], pair[0], math.Sqrt(float64(h.written[pair]))})
		}
	}
	return pairs
}

func (h *Habits) sorted() [][2]string {
	return slices.SortedFunc(maps.Keys(h.written), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
}
