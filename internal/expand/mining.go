package expand

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"longform/internal/detect"
)

const (
	// Any fit counts within so many words before and after the first use. Beyond, only initials do: chance fits grow with the text.
	nearBefore, nearAfter = 300, 100
	farWords              = 10_000
	// The corpus is searched for so many abbreviations of a text, if it is this short or the request is thorough.
	mostSearches, shortText = 20, 500
	// A search is for so many words, and reads so many passages, reaching so many bytes to each side.
	searchedWords, relatedPassages, relatedReach = 8, 8, 1500
)

var numeral = regexp.MustCompile(`^M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})$`)

// isMinable is false for a Roman numeral, but not for CD or MCI, which are seldom that.
func isMinable(spelling, letters string) bool {
	roman := (len(spelling) > 3 || strings.Trim(spelling, "IVXL") == "") && strings.Trim(spelling, "IVXLCDM") == "" && numeral.MatchString(spelling)
	return letters != "" && len(letters) <= 16 && !roman && !isNumber(letters)
}

// A miner gathers the phrases that fit one abbreviation.
type miner struct {
	*reader
	group      *group
	letters    string
	plural     bool
	context    *surroundings
	candidates []candidate
	passages   int            // of other texts, so far
	places     map[uint64]int // of candidates, by their words
}

func (r *reader) newMiner(g *group) *miner {
	singular := singularOf(g.spelling)
	if letters := lettersOnly(singular); isMinable(singular, letters) && !r.closed {
		return &miner{reader: r, group: g, letters: letters, plural: singular != g.spelling, candidates: r.proposed[:0]}
	}
	return nil
}

func (m *miner) fitter(p *page) *fitter {
	return &fitter{page: p, short: m.letters, own: m.letters, rigour: byLetters}
}

// search tries every start in a range of words.
func (f *fitter) search(from, to int) {
	initials := []byte{alike(f.short[0])}
	if digits := leadingDigits(f.short); digits > 0 {
		initials = append(initials, alike(f.short[digits]))
	}
	for _, initial := range initials {
		for at := from; ; at++ {
			i := bytes.IndexByte(f.initials[at:to], initial)
			if i < 0 {
				break
			}
			at += i
			f.from(at)
		}
	}
}

// mineText proposes the text's own phrases.
func (m *miner) mineText(listed bool) {
	p, first, thorough := m.page, m.group.uses[0].first, m.isThorough()
	f, from, to := m.fitter(p), max(0, first-nearBefore), min(len(p.words), first+nearAfter)
	if thorough {
		f.rigour = loosely
	} else if listed || len(m.letters) < 3 {
		f.rigour = byInitials
	}
	f.search(from, to)
	if thorough {
		for _, turn := range []int{1, len(m.letters) - 1}[:min(2, len(m.letters)-1)] {
			f.short, f.start, f.rigour = m.letters[turn:]+m.letters[:turn], reordered, byLetters
			f.search(from, to)
		}
		f.short, f.start = m.letters, noLiberty
	}
	if f.rigour = byInitials; len(m.letters) > 2 && to-from < len(p.words) {
		f.searchInitials(max(0, first-farWords), from)
		f.searchInitials(to, first+farWords)
	}
	for _, one := range f.fits {
		if !thorough && one.isFarFetched() || slices.ContainsFunc(m.group.uses[:min(len(m.group.uses), 12)], func(u *use) bool { return u.first < one.end && one.first < u.end }) {
			continue
		}
		c := m.propose(p, one, FromText, "")
		before, distance := one.end <= first, float64(max(first-one.end, one.first-first, 0))
		c.features[beforeFirstUse] = max(c.features[beforeFirstUse], flag(before))
		c.features[afterFirstUse] = max(c.features[afterFirstUse], flag(!before))
		c.features[farFromUse] = min(c.features[farFromUse], logOf(1+distance/50))
		c.features[besideUse] = max(c.features[besideUse], flag(distance < 2))
		c.head, c.tail = p.words[one.first].term, p.words[one.end-1].term
	}
	for i := range m.candidates {
		c := &m.candidates[i]
		v := &c.features
		v[onlyBefore], v[searchedWordCount] = 1-v[afterFirstUse], logOf(float64(to-from+20)/200)
		v[wordsBeforeUse], v[useCount] = logOf(float64(min(first, nearBefore)+10)/50), logOf(float64(min(len(m.group.uses), 8)))
		v[closeFitOnlyBefore], v[closeFitClean], v[trailingClean] = v[closeFit]*v[onlyBefore], v[closeFit]*v[opensClean]*v[closesClean], v[trailingWord]*v[closesClean]
		for _, w := range p.words[from:to] {
			v[headUses] += flag(w.term == c.head)
			v[tailUses] += flag(w.term == c.tail)
		}
		v[headUses], v[tailUses] = logOf(float64(max(1, v[headUses]))), logOf(float64(max(1, v[tailUses])))
	}
}

// searchInitials tries the starts in a range whose word and the next that is no linker have the first two initials.
func (f *fitter) searchInitials(from, to int) {
	pair := []byte{alike(f.short[0]), alike(f.short[1])}
	first, _ := slices.BinarySearch(f.named, int32(from))
	end, _ := slices.BinarySearch(f.named, int32(to))
	for at := first; at < end; at++ {
		i := bytes.Index(f.namedInitials[at:min(end+1, len(f.named))], pair)
		if i < 0 {
			break
		}
		at += i
		f.from(int(f.named[at]))
	}
}

func (r *reader) isThorough() bool { return r.Thorough || r.Spans != nil || len(r.Text) <= shortText }

// mineCorpus proposes the phrases of the passages that are most like the first use's context.
func (m *miner) mineCorpus() {
	u := m.group.uses[0]
	if m.corpus == nil || m.corpus.Len() == 0 || m.searches >= mostSearches || !m.isThorough() {
		return
	}
	m.searches++
	terms := new(surroundings).read(m.page, u.first, u.end).terms
	slices.SortStableFunc(terms, func(a, b weighted) int { return cmp.Compare(b.rarity, a.rarity) })
	words := []string{m.group.spelling}
	for _, t := range terms {
		if len(words) <= searchedWords && m.mayHold(t.lower) {
			words = append(words, t.lower)
		}
	}
	passages, err := m.corpus.Related(m.ctx, words, relatedPassages, relatedReach)
	m.err = cmp.Or(m.err, err)
	for _, passage := range passages {
		m.minePassage(passage.Text, FromCorpus, passage.Document)
	}
}

// minePassage proposes the phrases of another text.
func (m *miner) minePassage(passage, source, name string) {
	if strings.Contains(m.Text, passage) { // the text itself is indexed
		return
	}
	p := m.readPage(passage)
	defer p.release()
	m.passages++
	f := m.fitter(p)
	f.search(0, len(p.words))
	for _, one := range f.fits {
		c := m.propose(p, one, source, name)
		c.features[withUseElsewhere] = max(c.features[withUseElsewhere], flag(p.spells([]*lexeme{m.page.at(m.group.uses[0].first).lexeme})))
		c.features[besideUseElsewhere] = max(c.features[besideUseElsewhere], flag(f.isOwn(p.at(one.end)) || f.isOwn(p.at(one.first-1))))
	}
}

// propose counts one more sighting of a phrase.
func (m *miner) propose(p *page, f fit, source, name string) *candidate {
	words, key := p.words[f.first:f.end], uint64(0)
	for _, w := range words {
		key = key*0x9e3779b97f4a7c15 + uint64(w.term) + uint64(len(strings.TrimSuffix(w.letters, "s")))
	}
	place, seen := m.places[key]
	if !seen {
		if m.places == nil {
			m.places = map[uint64]int{}
		}
		place, m.places[key] = len(m.candidates), len(m.candidates)
		m.candidates = append(m.candidates, candidate{source: source, document: name})
		m.candidates[place].features = m.describe(words, f)
		m.candidates[place].features[elsewhere], m.candidates[place].features[farFromUse] = flag(source != FromText), flag(source == FromText)*100
	}
	c := &m.candidates[place]
	if seen && c.last == [2]int{m.passages, f.first} { // the same words, fitted another way
		return c
	}
	c.last = [2]int{m.passages, f.first}
	c.sightings++
	// Of its spellings, the best agrees with the abbreviation in number, and is not capitalised just to start a sentence.
	last := words[len(words)-1].lower
	agrees := m.plural == (strings.HasSuffix(last, "s") && !strings.HasSuffix(last, "ss") && !strings.HasSuffix(last, "is") && !strings.HasSuffix(last, "us"))
	if merit := 1 + 2*flag(agrees) + flag(words[0].before < stopGap); merit > c.merit {
		c.merit, c.definition, c.features[otherNumber] = merit, withBrackets(p.text, int(words[0].start), int(words[len(words)-1].end)), flag(!agrees)
	}
	c.features[sightings], c.features[seenOnce] = logOf(float64(c.sightings)), flag(c.sightings == 1)
	m.describeEdges(c, p, f)
	return c
}

// withBrackets cuts a phrase out with the other half of a bracket that it opens or closes, as in (2-aminoethyl)glycine.
func withBrackets(s string, start, end int) string {
	open := strings.Count(s[start:end], "(") - strings.Count(s[start:end], ")")
	if open > 0 && strings.HasPrefix(s[end:], ")") {
		end++
	} else if open < 0 && strings.HasSuffix(s[:start], "(") {
		start--
	}
	return s[start:end]
}

// best returns the likeliest few phrases, ready to be shown.
func (m *miner) best() []candidate {
	const kept, hopeless = 6, -10
	var likely []*candidate
	m.proposed = m.candidates
	for i := range m.candidates {
		c := &m.candidates[i]
		if c.logit = m.weights.dot(&c.features); c.logit > hopeless || m.observe != nil {
			likely = append(likely, c)
		}
	}
	if slices.SortStableFunc(likely, func(a, b *candidate) int { return cmp.Compare(b.logit, a.logit) }); m.observe == nil {
		likely = likely[:min(len(likely), kept)]
	}
	best := make([]candidate, len(likely))
	for i, c := range likely {
		best[i] = *c
		best[i].definition = detect.Unwrap(c.definition)
		best[i].key = senseKey(best[i].definition)
	}
	return best
}
