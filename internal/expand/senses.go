package expand

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"longform/dictionary"
	"longform/dictionary/match"
	"longform/index"
	"longform/internal/contraction"
	"longform/internal/detect"
	"longform/internal/text"
)

// A sense is what the dictionaries and the mined pairs say that one spelling can mean.
type sense struct {
	dictionary.Entry
	definition string  // in the plural, if the spelling is
	key        string  // shared with its variants
	ids        []int64 // of all its entries
	terms      []*lexeme
	topic      topic
	priority   int
	votes      int
	// starterPopularity and definedIn are 0 unless a starter has it, or documents define it.
	starterPopularity, definedIn float64
	ownDictionary                bool // one of the users' own has it
	isUnit                       bool // of measure
	onlyExample                  bool // its one entry was made for an example
	otherCase                    bool // no entry is spelled as the text is
	// standing is how usual it is among the spelling's senses, as a logarithm of at most 0.
	standing float32
	features vector
	// ownVotes is how the spelling's one vote is shared among the domains of its senses.
	ownVotes map[string]float32
}

func (s *sense) source() string {
	if index.IsMined(s.ID) {
		return FromMined
	}
	return FromDictionary
}

// senseKey is the same for long forms that differ only in case, punctuation, small words, plurals or British spelling.
func senseKey(long string) string {
	var key strings.Builder
	folded := detect.American(long)
	for span := range text.Words(folded) {
		word := folded[span.Start:span.End]
		if _, joins := detect.IsSmallWord(word); !joins || len(word) == 1 {
			key.WriteString(strings.TrimSuffix(word, "s"))
		}
	}
	return cmp.Or(key.String(), folded)
}

// SameSense reports whether two long forms are variants of one.
func SameSense(a, b string) bool { return senseKey(a) == senseKey(b) }

func (k *knowledge) termsOf(s string) (terms []*lexeme) {
	for span := range text.Words(s) {
		if l := k.lexemeOf(s[span.Start:span.End]); !l.small {
			terms = append(terms, l)
		}
	}
	return terms
}

// isListed reports whether a dictionary has a spelling in its own case.
func (k *knowledge) isListed(spelling string) bool {
	return slices.ContainsFunc(k.sensesOf(spelling), func(s *sense) bool { return !s.otherCase })
}

func (k *knowledge) sensesOf(spelling string) []*sense {
	if len(spelling) > 4*200 { // longer than any entry's
		return nil
	}
	return k.sensesKeptBy(k.lexemeOf(spelling), spelling)
}

func (k *knowledge) sensesKeptBy(l *lexeme, spelling string) []*sense {
	if l.senses.Load() == nil {
		l.senses.CompareAndSwap(nil, new(k.findSenses(strings.Clone(spelling))))
	}
	return *l.senses.Load()
}

func (k *knowledge) findSenses(spelling string) []*sense {
	senses := k.appendSenses(nil, spelling, false)
	if singular := singularOf(spelling); singular != spelling && !slices.ContainsFunc(senses, func(s *sense) bool { return !s.otherCase && s.ownDictionary }) {
		senses = k.appendSenses(senses, singular, !strings.ContainsAny(spelling, "'’"))
	}
	if k.closed && !k.namesMined { // mined pairs still speak for the senses that they agree with
		senses = slices.DeleteFunc(senses, func(s *sense) bool { return index.IsMined(s.ID) })
	}
	if len(senses) == 0 {
		return nil
	}
	if hasStops := func(s *sense) bool { return strings.Contains(s.Abbreviation, ".") }; strings.Contains(spelling, ".") && slices.ContainsFunc(senses, hasStops) {
		senses = slices.DeleteFunc(senses, func(s *sense) bool { return !hasStops(s) && s.source() == FromMined }) // i.e. is not someone's IE
	}
	k.describeSenses(senses, spelling)
	shareVote(senses)
	return senses
}

func (k *knowledge) appendSenses(senses []*sense, spelling string, plural bool) []*sense {
	k.viewing.Lock()
	defer k.viewing.Unlock()
	byKey := map[string]*sense{}
	for _, s := range senses {
		byKey[s.key] = s
	}
	if _, any := k.view.First(match.Abbreviation, spelling); !any {
		return senses
	}
	for hit := range k.view.Search(match.Pass{Test: match.Spelled, Query: spelling}, match.Pass{Test: match.Exact, Query: spelling}) {
		entry := k.view.Entry(hit)
		key := senseKey(entry.Definition)
		s := byKey[key]
		if s != nil && s.Dictionary == entry.Dictionary && s.ownDictionary { // whoever listed both meant them apart
			s, key = nil, text.Fold(entry.Definition)+"."
		}
		if s == nil {
			s = &sense{key: key, otherCase: true, priority: math.MinInt, votes: k.dictionaries.Votes(hit)}
			byKey[key], senses = s, append(senses, s)
		}
		for _, twin := range append([]match.Hit{hit}, k.view.Twins(hit)...) {
			s.include(k.view.Entry(twin), k.view.Dictionary(twin), spelling)
		}
		if s.definition, s.terms = s.Definition, k.termsOf(s.Definition); plural {
			s.definition = contraction.Plural(s.Definition)
		}
		var words []weighted
		for _, l := range s.terms {
			words = append(words, weighted{lexeme: l})
		}
		s.topic = topicOf(words)
	}
	return senses
}

// everyday are the starters whose senses are at home in any subject.
var everyday = []string{"chat", "contractions"}

// include adds what one more entry says. The first that is not mined speaks for the sense.
func (s *sense) include(e dictionary.Entry, from dictionary.Dictionary, spelling string) {
	warning, domains := cmp.Or(s.Warning, e.Warning), slices.Concat(s.Domains, e.Domains)
	if s.ID == 0 || index.IsMined(s.ID) && !index.IsMined(e.ID) {
		s.Entry = e
	}
	if from.Starter && len(e.Domains) == 1 && slices.Contains(everyday, e.Domains[0]) {
		domains = domains[:len(domains)-1]
	}
	s.Warning, s.Domains, s.ids = warning, domains, append(s.ids, e.ID)
	s.otherCase = s.otherCase && !sameCase(e.Abbreviation, spelling)
	switch {
	case index.IsMined(e.ID):
		s.definedIn += e.Popularity
	case from.Starter:
		s.starterPopularity = max(s.starterPopularity, e.Popularity, 1)
	case e.Source == dictionary.SourceOfExamples:
		s.ownDictionary, s.onlyExample = true, s.priority == math.MinInt
	default:
		s.onlyExample = false
		s.ownDictionary, s.priority = true, max(s.priority, from.Priority)
	}
}

// sameCase lets a sentence start with a capital, and ignores full stops.
func sameCase(listed, spelling string) bool {
	listed, spelling = strings.ReplaceAll(text.Normalize(listed), ".", ""), strings.ReplaceAll(text.Normalize(spelling), ".", "")
	return listed == spelling || len(spelling) > 2 && casingOf(spelling) == capitalised && listed == strings.ToLower(spelling)
}

// describeSenses sets the features that no text changes.
func (k *knowledge) describeSenses(senses []*sense, spelling string) {
	closed, own := k.closed, k.lexemeOf(singularOf(spelling))
	highest, defined, anyOwnCase := math.MinInt, 0.0, false
	popular := map[bool]float64{} // a team's figures and the starters' are on different scales
	for _, s := range senses {
		if popular[s.ownDictionary], defined = max(popular[s.ownDictionary], s.popularity()), defined+s.definedIn; !s.otherCase {
			highest, anyOwnCase = max(highest, s.priority), true
		}
	}
	letters := len(own.letters)
	if strings.ContainsAny(spelling, "/&.") {
		letters += 3 // s/p has far fewer meanings than SP
	}
	k.vocabulary.RLock()
	usedIn := 0
	if term := k.vocabulary.Number(own.lower); term != 0 {
		usedIn = k.vocabulary.Terms[term].Documents
	}
	k.vocabulary.RUnlock()
	for _, s := range senses {
		f := &s.features
		s.isUnit, f[onlyExample] = namesUnit(s), flag(s.onlyExample && len(senses) > 1 && !closed)
		f[closedSense], f[ownSense] = flag(closed), flag(s.ownDictionary && !closed)
		if !s.ownDictionary && !closed {
			f[publicSense], f[twoLetters], f[threeLetters], f[alsoWord] = 1, flag(letters <= 2), flag(letters == 3), flag(contraction.IsCommonWord(spelling))
			f[starterSense], f[wellKnown], f[bestKnown] = flag(s.starterPopularity > 0), float32(s.starterPopularity/100), flag(s.starterPopularity >= 85)
			f[wellKnownLong], f[onlyStarter], f[fiveLetters] = f[wellKnown]*flag(letters > 2), f[starterSense]*flag(len(senses) == 1), flag(letters > 4)
			f[household] = flag(s.starterPopularity >= 92 && letters > 2)
		}
		if s.definedIn > 0 {
			f[minedSense], f[definingDocuments], f[definingShare] = 1, logOf(s.definedIn), logOf(s.definedIn/defined)
		}
		if index.IsMined(s.ID) { // what one of a hundred documents says of IO is likely an accident
			f[definingRate], f[circular] = logOf(s.definedIn/max(s.definedIn, float64(usedIn))), flag(slices.ContainsFunc(s.terms, func(l *lexeme) bool { return l.lower == own.lower }))
			f[minedInitials] = flag(len(s.terms) == len(own.letters) && !slices.ContainsFunc(s.terms, func(l *lexeme) bool { return !strings.Contains(own.letters, l.letters[:min(1, len(l.letters))]) }))
		}
		f[outranked], f[votes] = flag(s.priority < highest), logOf(1+math.Abs(float64(s.votes)))*float32(cmp.Compare(s.votes, 0))
		f[popularity] = logOf((1 + s.popularity()) / (1 + popular[s.ownDictionary]))
		f[otherCase], f[otherCaseOfListed] = flag(s.otherCase), flag(s.otherCase && (anyOwnCase || letters <= 2))
		s.standing = min(0, f[popularity]+f[votes]-2.5*f[outranked]+2*flag(s.ownDictionary && !s.onlyExample)-1)
	}
}

func (s *sense) popularity() float64 {
	if index.IsMined(s.ID) {
		return 5 * s.definedIn
	}
	return s.Popularity
}

func lettersOnly(spelling string) string { return lettersOf(text.Lower(spelling), false) }

// appendListed proposes a group's senses, with what the whole text says for each.
func (r *reader) appendListed(to []candidate, g *group, u *use) []candidate {
	first, _ := utf8.DecodeRuneInString(g.spelling)
	startsLower := unicode.IsLower(first)
	for _, s := range g.senses {
		c := candidate{definition: s.definition, key: s.key, source: s.source(), sense: s, features: s.features}
		c.features[spelledOut], c.features[namedSubject] = flag(r.page.spells(s.terms)), flag(r.isOfSubject(s))
		c.features[outranked] *= 1 - c.features[spelledOut] // the text knows better than a priority
		if len(s.Domains) > 0 && !s.ownDictionary {
			share := r.domainShare(s)
			c.features[sameDomain], c.features[otherDomain] = share, max(0, r.votes-1)/(r.votes+1)-share
		}
		c.features[otherLanguage] = flag(r.isForeign() && strings.HasPrefix(s.Language, "en"))
		// After a number, mg in its own case is a unit, and Mg is not.
		c.features[unitAsListed], c.features[noUnit] = flag(u.unit && s.isUnit && !s.otherCase && startsLower), flag(u.unit && (s.otherCase || startsLower && !s.isUnit && !s.ownDictionary))
		to = append(to, c)
	}
	return to
}

// likeliest keeps the candidates that are worth comparing with each use, if there are thousands.
func (r *reader) likeliest(candidates []candidate) []candidate {
	const kept = 100
	if len(candidates) <= kept {
		return candidates
	}
	order := make([]*candidate, len(candidates))
	for i := range candidates {
		c := &candidates[i]
		c.logit, order[i] = r.weights.dot(&c.features)+10*(c.features[anyExamples]+c.features[spelledOut]), c
		for _, l := range c.sense.terms {
			c.logit += l.rarity * flag(r.page.marked(l.term))
		}
	}
	slices.SortStableFunc(order, func(a, b *candidate) int { return cmp.Compare(b.logit, a.logit) })
	best := make([]candidate, kept)
	for i := range best {
		best[i] = *order[i]
	}
	return best
}
