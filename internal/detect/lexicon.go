package detect

// A lexicon is a set of words, with a filter that spares most words the map.
type lexicon struct {
	words  map[string]bool
	filter [1 << 8]uint64
}

func newLexicon(words []string) *lexicon {
	l := &lexicon{words: map[string]bool{}}
	for _, word := range words {
		slot, bit := filterPlace(word)
		l.words[word], l.filter[slot] = true, l.filter[slot]|bit
	}
	return l
}

func filterPlace(word string) (slot uint8, bit uint64) {
	return word[0]*5 + uint8(len(word))*41, 1 << (word[len(word)-1] % 64)
}

func (l *lexicon) has(word string) bool {
	slot, bit := filterPlace(word)
	return l.filter[slot]&bit != 0 && l.words[word]
}
