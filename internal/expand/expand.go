// Package expand says what each abbreviation in a text means there, or that it is unsure.
//
// Each source of evidence proposes candidates and describes them by features: the text's
// own definitions (defined.go), the dictionaries (senses.go, context.go), phrases that fit
// the letters (mining.go) and shortened words (contractions.go). One log-linear ranker
// (rank.go) weighs them all against "none of these", which is what makes a confidence mean something.
//
// Asking the sources in turn until one answers is the obvious alternative. It cannot
// let two weak sources agree, and it has no way to doubt the first that speaks.
package expand

import (
	"context"
	"slices"
	"sync"

	"longform/dictionary"
	"longform/index"
	"longform/internal/contraction"
	"longform/internal/detect"
	"longform/internal/fault"
	"longform/internal/text"
)

// One request may ask about so many spans, each of so many code points, as an entry's abbreviation may have.
const maxSpans, longestSpan = 10_000, 200

// Service expands abbreviations.
type Service struct {
	dictionaries *dictionary.Store
	corpus       *index.Corpus // nil if the caller may not read it
	detector     func() *detect.Model
	lexicon      contraction.Lexicon

	mu      sync.Mutex
	version [2]int64
	known   map[string]*knowledge // by filter
}

// New returns a service. With a nil corpus, no answer depends on any document or example.
func New(dictionaries *dictionary.Store, corpus *index.Corpus, detector func() *detect.Model) *Service {
	return &Service{dictionaries: dictionaries, corpus: corpus, detector: detector, lexicon: contraction.Lexicon{ForDecoding: true}}
}

// Request is a text to expand.
type Request struct {
	Text string
	// Spans, in code points, are the uses to answer for. If nil, they are found.
	Spans [][2]int
	// Declared and Code are what a file's markup said of its text.
	Declared [][2]string
	Code     []text.Span
	// Filter limits the senses. If it names dictionaries, nothing is guessed from letters alone.
	dictionary.Filter
	// Subject favours the senses of a domain.
	Subject string
	// Thorough searches the corpus for phrases that fit, however long the text is.
	Thorough bool
	// MaxUses, if not 0, is how many abbreviations the text may hold. Each takes about a kilobyte.
	MaxUses int
	// Outside, if not nil, is consulted about unsure uses.
	Outside *Outside
}

// Expanded is what a text's abbreviations mean, in its order or that of the spans.
type Expanded struct {
	Expansions []Expansion `json:"expansions" nullable:"false"`
	Text       string      `json:"text,omitempty" doc:"The text rewritten or annotated, if that was asked for."`
	Notes      []string    `json:"notes,omitempty" doc:"What went wrong with a chat model or a web search. The local answers stand."`
}

// Expansion is one use of an abbreviation.
type Expansion struct {
	detect.Quote
	Defines bool `json:"defines,omitempty" doc:"This use is where the text defines it."`
	*Meaning
	// Bytes is where it lies in the text, and LongForm where the words that it defines do. They are not sent.
	Bytes, LongForm text.Span `json:"-"`
}

// Meaning is what a use means. Uses that mean the same for the same reasons share one.
type Meaning struct {
	Definition   *string       `json:"definition" doc:"The best guess, or null if there is none."`
	Confidence   float64       `json:"confidence" doc:"The probability that the definition is right."`
	Sure         bool          `json:"sure" doc:"Whether a reader can rely on it: a confidence of 0.9 or more."`
	Source       string        `json:"source" enum:"definition,example,dictionary,mined,text,corpus,contraction,model,web,none"`
	Evidence     string        `json:"evidence,omitempty" doc:"Why, in a sentence."`
	Warning      string        `json:"warning,omitempty" doc:"Why this shorthand is easy to misread."`
	ID           int64         `json:"id,omitempty" doc:"Of the entry or the mined sense."`
	Alternatives []Alternative `json:"alternatives" nullable:"false"`
}

// Alternative is a less likely meaning.
type Alternative struct {
	Definition string  `json:"definition"`
	Confidence float64 `json:"confidence"`
	Source     string  `json:"source"`
	Warning    string  `json:"warning,omitempty"`
}

// Where an answer can come from.
const (
	FromDefinition  = "definition"
	FromExample     = "example"
	FromDictionary  = "dictionary"
	FromMined       = "mined"
	FromText        = "text"
	FromCorpus      = "corpus"
	FromContraction = "contraction"
	FromModel       = "model"
	FromWeb         = "web"
	FromNowhere     = "none"
)

// A scratch is room that one text leaves to the next. Fresh memory would cost a tenth of the time.
type scratch struct {
	slots             []contraction.Slot
	sentences         []sentence
	decoder           contraction.Decoder
	proposed, choices []candidate    // for the group in hand
	contexts          []surroundings // of its uses
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (r *reader) release() {
	if r.page.release() {
		scratches.Put(r.scratch)
	}
}

// A reader is the working state for one text.
type reader struct {
	*knowledge
	Request
	*scratch
	weights *vector
	ctx     context.Context
	err     error // the first failure of a source

	page            *page
	english, german bool
	definitions     map[string][]definition // by singular short form
	uses            []use                   // in the text's order
	domainVotes     map[string]float32
	votes           float32
	modelSays       string // the key of a chat model's answer for the group in hand
	searches        int    // of the corpus, so far

	// observe, if not nil, is shown every choice that the ranker makes.
	observe func(u *use, candidates []candidate)
}

// Expand answers for the abbreviations of a text.
func (s *Service) Expand(ctx context.Context, request Request) (Expanded, error) {
	return s.expand(ctx, request, builtInWeights(), nil)
}

func (s *Service) expand(ctx context.Context, request Request, weights *vector, observe func(*use, []candidate)) (Expanded, error) {
	if len(request.Spans) > maxSpans || slices.ContainsFunc(request.Spans, func(span [2]int) bool { return span[1]-span[0] > longestSpan }) {
		return Expanded{}, fault.New(fault.Invalid, "a request may have at most %d spans, of at most %d characters each", maxSpans, longestSpan)
	}
	asked, err := text.InBytes(request.Text, request.Spans)
	if err != nil {
		return Expanded{}, err
	}
	r := &reader{Request: request, scratch: scratches.Get().(*scratch), ctx: ctx, weights: weights, observe: observe}
	r.english, r.german = detect.GuessLanguage(r.Text)
	if r.knowledge, err = s.knowledgeFor(ctx, request.Filter); err != nil {
		return Expanded{}, err
	}
	r.findUses(asked)
	defer r.release()
	if r.isOverfull() {
		return Expanded{}, fault.New(fault.TooLarge, "the text holds more than %d abbreviations: send it in parts", r.MaxUses)
	}
	groups := r.groupUses()
	r.voteForDomains(groups)
	for _, g := range groups {
		if err := ctx.Err(); err != nil {
			return Expanded{}, err
		}
		if r.answerGroup(g); r.err != nil {
			return Expanded{}, r.err
		}
	}
	var reply Expanded
	if r.Outside != nil {
		reply.Notes = r.consult(groups)
	}
	for _, g := range groups {
		r.takeCare(g)
	}
	reply.Expansions = r.report(asked)
	return reply, ctx.Err()
}

func (r *reader) isOverfull() bool { return r.MaxUses > 0 && len(r.uses) > r.MaxUses }

func (r *reader) isReported(u *use) bool {
	return u.asked || r.Spans == nil && (u.answer.Definition != nil || !u.onlyIfKnown)
}

func (r *reader) report(asked []text.Span) []Expansion {
	expansions, quoter := make([]Expansion, 0, len(r.uses)), detect.Quoter{Text: r.Text}
	places := map[text.Span]int{}
	for _, u := range r.uses {
		if u.asked {
			places[u.Span] = len(expansions)
		}
		if r.isReported(&u) {
			expansions = append(expansions, Expansion{quoter.Quote(u.Span), u.longForm.End > 0, u.answer, u.Span, u.longForm})
		}
	}
	if r.Spans == nil {
		return expansions
	}
	inOrder := make([]Expansion, len(asked))
	for i, span := range asked {
		inOrder[i] = expansions[places[span]]
	}
	return inOrder
}
