package expand

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"
)

// A feature is one thing that can be said of a candidate.
type feature int

const (
	// These have set weights, since no labelled text has votes, priorities or doses.
	decoded feature = iota // the decoder's odds
	decodedInText
	decodedDomain
	namedSubject
	outranked // a dictionary of higher priority has the spelling too
	votes
	onlyExample   // what one sentence meant must earn its place in others
	endsInNoNoun  // a German name ends in a capitalised word
	otherLanguage // an English sense in a text that is not
	popularity    // against the most popular sense's
	otherCase
	otherCaseOfListed // MS for ms
	unitAsListed
	noUnit
	modelAgrees // its accuracy is unmeasured, so alone it never reaches sure
	onlyModelSays

	// A listed sense (senses.go).
	closedSense
	ownSense
	publicSense
	starterSense
	wellKnown
	bestKnown
	wellKnownLong
	onlyStarter
	fiveLetters
	twoLetters
	threeLetters
	alsoWord
	minedSense
	definingDocuments
	definingShare
	definingRate
	circular
	minedInitials
	household
	spelledOut
	sameDomain
	otherDomain

	// How much evidence it has (context.go).
	exampleCount
	documentCount
	anyExamples
	anyDocuments
	evidenceShare
	exampleShare
	dominance
	unseenAmongExamples
	unseenAmongDocuments

	// A phrase's letters and words (mining.go).
	phrase
	shortPhrase
	phraseLetters
	allInitials
	allInitialsLetters
	initialShare
	nextLetters
	innerLetters
	jointLetters
	skippedWords
	skippedSmallWords
	trailingWord
	leadingWords
	oneWord
	oneLongWord
	lowerCaseLetters
	endsInSmallWord
	endsInParticiple
	endsInAdjective
	headCommonness
	tailCommonness
	shoutedWord
	holdsPause
	holdsHyphen
	holdsVerb
	holdsCapitals
	holdsLinker
	holdsUnlisted
	titleCase
	otherNumber
	oneLetter
	lostLetters
	looseLetters
	reorderedLetters
	lostDigits
	collocation
	phraseRarity
	twoInitials
	threeInitials
	leadingLocant
	closeFit
	phraseTopic
	rareInner
	hasHead

	// Where it stands.
	sightings
	seenOnce
	opensClean
	closesClean
	opensInCompound
	closesInCompound
	opensPage
	sameNextWord
	samePreviousWord
	endsInNextWord
	beforeFirstUse
	afterFirstUse
	farFromUse
	besideUse
	onlyBefore
	closeFitOnlyBefore
	closeFitClean
	closesBeforeVerb
	trailingClean
	opensAfterArticle
	headUses
	tailUses
	searchedWordCount
	wordsBeforeUse
	useCount
	elsewhere
	withUseElsewhere
	besideUseElsewhere

	// How a use's context fits a listed sense (context.go).
	definitionShare
	definitionWords
	definitionTopic
	publicTopic
	sameTopic
	meanTopic
	nearTopic
	likelihoodRatio
	centroid
	meanCosine
	nearestCosine
	nearestRoot
	leftShare
	rightShare
	leftWord
	rightWord

	featureCount
	firstLearned    = closedSense
	firstContextual = definitionShare
)

// A vector is a value, or a weight, for each feature.
type vector [featureCount]float32

// setWeights are in natural logarithms of odds: at -2.5, a team's sense beats a starter's twelve to one.
var setWeights = vector{
	decoded:           1,
	decodedInText:     1.5,
	otherLanguage:     -1.5,
	decodedDomain:     5,
	namedSubject:      2.5,
	outranked:         -2.5,
	endsInNoNoun:      -3,
	onlyExample:       -4,
	votes:             1,
	popularity:        1,
	otherCase:         -0.7,
	otherCaseOfListed: -2.5,
	unitAsListed:      3,
	modelAgrees:       1.5,
	onlyModelSays:     0.2,
	noUnit:            -4,
}

// learnedWeights has the rest, in order, each with its feature's name. The command in generate/ writes it.
//
//go:embed weights.json
var learnedWeights []byte

var builtInWeights = sync.OnceValue(func() *vector {
	var learned []namedWeight
	if err := json.Unmarshal(learnedWeights, &learned); err != nil {
		panic(err) // the file is embedded, and the tests read it
	}
	weights := setWeights
	for i, w := range learned {
		weights[firstLearned+feature(i)] = w.Weight
	}
	return &weights
})

type namedWeight struct {
	Feature string
	Weight  float32
}

func (v *vector) dot(other *vector) (sum float32) {
	for f, value := range v {
		sum += value * other[f]
	}
	return sum
}

func flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

func logOf(x float64) float32 { return float32(math.Log(x)) }
