package expand

// A phrase fits an abbreviation if its words give the letters in order, each word
// its initial first. The search starts only at words with the right initial and
// gives up at the first that gives nothing, so most starts cost a comparison or two.
// The detector's aligner finds looser fits, but only beside a bracket: it is too
// slow to try at every word.

import (
	"strings"

	"longform/internal/contraction"
)

// How closely a phrase must fit.
type rigour uint8

const (
	byInitials rigour = iota
	byLetters
	loosely // it may take one liberty
)

// A liberty is a departure from giving every letter in order.
type liberty uint8

const (
	noLiberty   liberty = iota
	lostLetter          // GSH, glutathione
	looseLetter         // PAX, paired box
	reordered           // QTc, corrected QT
)

// A fit is how some words give an abbreviation's letters.
type fit struct {
	first, end int // of the page's words
	// How many letters are on an initial, straight after another letter, or further inside a word.
	initials, next, inner int8
	// joints is how many of the inner ones start a part of a compound, and digits how many are not in the words at all.
	joints, digits int8
	// How many words give no letter.
	skipped, skippedSmall int8
	liberty               liberty
	// trailing and leading are set if the phrase goes on beyond the words that give letters.
	trailing, leading bool
}

func (f fit) score() int8 {
	return 4*f.initials + 2*f.next + f.inner + 2*f.joints - 2*f.skipped - 4*int8(min(f.liberty, 1))
}

func (f fit) isFarFetched() bool {
	return f.inner-f.joints+f.skipped+f.skippedSmall/2+f.digits+int8(flag(f.trailing))+int8(flag(f.initials == 1)) > 1
}

// alike makes one letter of c, k and z, which German spells by taste.
func alike(letter byte) byte {
	if letter == 'k' || letter == 'z' {
		return 'c'
	}
	return letter
}

func (l *lexeme) gives(at int, letter byte) bool {
	return l.letters[at] == letter || l.english == 0 && len(l.letters) > 5 && alike(l.letters[at]) == alike(letter)
}

type fitter struct {
	*page
	short  string
	own    string // the abbreviation's letters as a word has them, which no long form holds
	rigour rigour
	start  liberty
	fits   []fit
	steps  int
}

// mostSteps bounds the search from one start, which words such as "aaaa" or "0000" could make exponential.
const mostSteps = 1000

func (m *fitter) isSpent() bool {
	m.steps++
	return m.steps > mostSteps
}

func (m *fitter) from(start int) {
	if w := m.words[start]; !w.small || len(w.letters) == 1 || w.casing == capitalised && !w.joins {
		m.steps = 0
		m.take(fit{first: start, end: start, liberty: m.start}, 0)
	}
}

func (m *fitter) isOwn(w word) bool {
	return w.casing != lowerCase && strings.TrimSuffix(w.letters, "s") == strings.TrimSuffix(m.own, "s")
}

// take goes on with the word at f.end, once the letters before an index have been given.
func (m *fitter) take(f fit, letter int) {
	w := m.at(f.end)
	if m.isSpent() || f.end > f.first && w.before > pauseGap || w.lexeme == edge.lexeme || f.end-f.first > len(m.short)+5 || m.isOwn(w) {
		return
	}
	f.end++
	if isDigit(m.short[letter]) && !isDigit(w.letters[0]) { // a long form may lack the number, or spell it out
		if rest := strings.TrimLeft(m.short[letter:], "0123456789"); rest != "" {
			f.digits, letter = f.digits+1, len(m.short)-len(rest)
		}
	}
	with := f
	if w.casing == code && strings.Contains(w.spelling, "_") {
		return
	} else if w.gives(0, m.short[letter]) {
		with.initials++
		m.within(with, w.lexeme, 1, letter+1)
	} else if i := strings.IndexByte(w.letters, m.short[letter]); m.mayTakeLiberty(f) && i > 0 && !w.small && letter > 0 {
		with.liberty = looseLetter
		m.within(with, w.lexeme, i+1, letter+1)
	}
	switch {
	case f.end == f.first+1:
	case w.small || len(w.letters) == 1 || w.casing == numeric:
		if f.skippedSmall++; f.skippedSmall <= 3 && (w.joins || m.rigour > byInitials) {
			m.take(f, letter)
		}
	case f.skipped < int8(m.rigour):
		f.skipped++
		m.take(f, letter)
	}
}

func (m *fitter) mayTakeLiberty(f fit) bool {
	return m.rigour == loosely && f.liberty == noLiberty && len(m.short) > 2
}

// within goes on inside a word, from one of its letters.
func (m *fitter) within(f fit, w *lexeme, at, letter int) {
	if m.isSpent() {
		return
	} else if letter == len(m.short) {
		m.keep(f)
		return
	}
	m.take(f, letter)
	if m.rigour == byInitials {
		return
	}
	without := f
	if isDigit(m.short[letter]) {
		without.digits++
		m.within(without, w, at, letter+1)
	} else if without.liberty = lostLetter; m.mayTakeLiberty(f) {
		m.within(without, w, at, letter+1)
	}
	// The letter's first place leaves most room for the rest, but a later one may be a joint.
	for i, first := at, true; i < len(w.letters); i++ {
		if with, joint := f, w.gives(i, m.short[letter]) && w.hasJointAt(i); joint || first && w.gives(i, m.short[letter]) {
			if first = false; i == at && !joint {
				with.next++
			} else {
				with.inner, with.joints = with.inner+1, with.joints+int8(flag(joint))
			}
			m.within(with, w, i+1, letter+1)
		}
	}
}

func (l *lexeme) hasJointAt(i int) bool {
	if l.joints.Load() == 0 {
		l.joints.Store(jointsOf(l.letters) | 1)
	}
	return l.joints.Load()>>i&1 != 0
}

// jointsOf has a bit for each letter at which a part of a compound may start: a word, or what follows electro, poly or anti.
func jointsOf(letters string) (joints uint32) {
	for i := 2; i < min(len(letters)-2, 32); i++ {
		follows := i > 3 && (letters[i-1] == 'o' || letters[i-1] == 'y' || letters[i-2:i] == "yl")
		if follows || len(letters)-i > 3 && contraction.GramOf(letters[i:]).IsWord() || isDigit(letters[i-1]) || i > 3 && len(letters) > 11 && contraction.GramOf(letters[:i]).IsWord() {
			joints |= 1 << i
		}
	}
	return joints
}

func isDigit(c byte) bool { return c-'0' < 10 }

// keep records a fit, and the longer phrases that hyphens or one more word would make of it.
func (m *fitter) keep(f fit) {
	m.add(f)
	if m.rigour == byInitials {
		return
	}
	for longer := f; longer.end-f.end < 3; {
		next := m.at(longer.end)
		if next.before > hyphenGap || next.joins && len(next.letters) > 1 || m.isOwn(next) || next.before == spaceGap && (longer.trailing || next.small || f.skipped > 0 || next.english == 0 && m.words[f.first].casing != next.casing) {
			break
		}
		longer.end, longer.trailing = longer.end+1, true
		m.add(longer)
	}
	if m.words[f.first].before == hyphenGap {
		for f.leading = true; m.words[f.first].before == hyphenGap && f.end-f.first < len(m.short)+8; {
			f.first--
		}
		m.add(f)
	}
}

func (m *fitter) add(f fit) {
	letters := 0
	for _, w := range m.words[f.first:f.end] {
		letters += len(w.letters)
	}
	if letters <= len(m.short)+1 { // the abbreviation itself, in other punctuation
		return
	}
	for i := len(m.fits) - 1; i >= max(0, len(m.fits)-16); i-- {
		if old := &m.fits[i]; old.first == f.first && old.end == f.end {
			if f.score() > old.score() {
				*old = f
			}
			return
		}
	}
	m.fits = append(m.fits, f)
}
