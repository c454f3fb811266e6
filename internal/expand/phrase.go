package expand

import (
	"slices"
	"strings"

	"longform/internal/contraction"
	"longform/internal/text"
)

// describe gives the features of a phrase's words and letters.
func (m *miner) describe(words []word, f fit) (v vector) {
	head, tail, letters := words[0], words[len(words)-1], float32(len(m.letters))
	onInitials := f.next+f.inner == 0 && f.skipped == 0 && !f.trailing && f.liberty == noLiberty
	v[phrase], v[shortPhrase], v[phraseLetters] = 1, flag(letters == 2), min(letters, 5)-3
	v[allInitials], v[allInitialsLetters] = flag(onInitials), flag(onInitials)*(min(letters, 5)-2)
	v[initialShare], v[nextLetters], v[innerLetters], v[jointLetters] = float32(f.initials)/letters, float32(f.next), float32(f.inner), float32(f.joints)
	v[skippedWords], v[skippedSmallWords], v[trailingWord], v[leadingWords] = float32(f.skipped), float32(f.skippedSmall), flag(f.trailing), flag(f.leading)
	v[oneWord], v[oneLongWord] = flag(len(words) == 1), flag(len(words) == 1)*min(float32(len(head.letters))/letters, 5)/5
	v[lowerCaseLetters] = flag(f.next+f.inner > 0 && strings.ToUpper(m.group.spelling[1:]) != m.group.spelling[1:] && !m.plural)
	v[endsInSmallWord], v[endsInParticiple] = flag(tail.small && len(tail.letters) > 1), flag(strings.HasSuffix(tail.lower, "ed") || strings.HasSuffix(tail.lower, "ly"))
	v[endsInAdjective] = flag(slices.ContainsFunc([]string{"al", "ic", "ive", "ous", "ar", "ble", "ant", "ent"}, func(ending string) bool { return strings.HasSuffix(tail.lower, ending) }))
	v[headCommonness], v[tailCommonness] = commonness(head.lexeme), commonness(tail.lexeme)
	v[endsInNoNoun] = flag(m.german && tail.casing == lowerCase && head.casing == capitalised)
	v[shoutedWord] = flag(isShouted(m.group.spelling))
	v[oneLetter], v[lostDigits], v[twoInitials], v[threeInitials] = flag(letters == 1), float32(f.digits), flag(onInitials && letters == 2), flag(onInitials && letters == 3)
	v[lostLetters], v[looseLetters], v[reorderedLetters] = flag(f.liberty == lostLetter), flag(f.liberty == looseLetter), flag(f.liberty == reordered)
	v[leadingLocant] = flag(f.leading && (head.casing == numeric || len(head.letters) == 1))
	v[closeFit] = flag(f.inner == f.joints && f.skipped == 0 && !f.trailing && f.liberty == noLiberty && letters > 1 && f.initials+f.joints > 1)
	v[rareInner] = flag(f.inner+f.next > 0 && f.liberty == noLiberty && !f.trailing) * (1 - commonness(head.lexeme))
	v[hasHead] = flag(f.trailing) * logOf(1+float64(contraction.GramOf(tail.lower).Draws(contraction.GramOf("of"))))
	v[phraseTopic] = m.topicOf(words)
	titled := len(words) > 1
	for i, w := range words {
		titled = titled && (w.casing == capitalised || w.small)
		if v[phraseRarity] += (1 - commonness(w.lexeme)) / float32(len(words)); i > 0 && !w.small && !words[i-1].small {
			v[collocation] += logOf(1+float64(contraction.GramOf(words[i-1].lower).Draws(contraction.GramOf(w.lower)))) / float32(4*len(words))
		}
		v[holdsPause] = max(v[holdsPause], flag(i > 0 && w.before == pauseGap))
		v[holdsHyphen] = max(v[holdsHyphen], flag(i > 0 && w.before == hyphenGap))
		v[holdsVerb] = max(v[holdsVerb], flag(w.small && !w.joins && len(w.letters) > 1))
		v[holdsCapitals] = max(v[holdsCapitals], flag(w.casing == capitals || w.casing == code))
		v[holdsLinker] = max(v[holdsLinker], flag(w.joins && len(w.letters) > 1))
		v[holdsUnlisted] = max(v[holdsUnlisted], flag(w.english == 0 && len(w.letters) > 6))
	}
	v[titleCase] = flag(titled)
	return v
}

// topicOf says how near a phrase is to the subject of the words around the first use. A chance fit is seldom near.
func (m *miner) topicOf(words []word) float32 {
	if m.context == nil {
		m.context = new(surroundings).read(m.page, m.group.uses[0].first, m.group.uses[0].end)
	}
	terms := make([]weighted, 0, 8)
	for _, w := range words {
		terms = append(terms, weighted{lexeme: w.lexeme})
	}
	own := topicOf(terms)
	return own.dot(&m.context.topic)
}

// commonness runs from 0 for a word that is used once in ten million to 1 for once in a thousand.
func commonness(l *lexeme) float32 { return max(0, 1+(logOf(float64(l.english)+1e-9)+6.9)/9.2) }

// describeEdges adds what lies beyond one sighting. A name stands between small words and marks, and where its abbreviation stands.
func (m *miner) describeEdges(c *candidate, p *page, f fit) {
	before, after, opening, closing := p.at(f.first-1), p.at(f.end), p.words[f.first].before, p.at(f.end).before
	mean := func(of feature, holds bool) { c.features[of] += (flag(holds) - c.features[of]) / float32(c.sightings) }
	mean(opensClean, opening >= pauseGap || before.small)
	mean(closesClean, closing >= pauseGap || after.small)
	mean(opensInCompound, opening == hyphenGap)
	mean(closesInCompound, closing == hyphenGap)
	mean(closesBeforeVerb, closing < pauseGap && !after.small && (strings.HasSuffix(after.lower, "ed") || strings.HasSuffix(after.lower, "ly") || text.IsStopWord(after.lower)))
	mean(opensAfterArticle, opening < pauseGap && before.joins)
	mean(opensPage, f.first < 25)
	for _, u := range m.group.uses[:min(len(m.group.uses), 12)] {
		if next := m.page.at(u.end); next.term == after.term && next.before < pauseGap && closing < pauseGap {
			c.features[sameNextWord] = max(c.features[sameNextWord], 1-commonness(after.lexeme)*0.7)
		}
		if m.page.at(u.first-1).term == before.term && m.page.at(u.first).before < pauseGap && opening < pauseGap {
			c.features[samePreviousWord] = max(c.features[samePreviousWord], 1-commonness(before.lexeme)*0.7)
		}
		// "PKC inhibitor" shows that "inhibitor" is no part of the long form.
		c.features[endsInNextWord] = max(c.features[endsInNextWord], flag(m.page.at(u.end).term == p.words[f.end-1].term))
	}
}
