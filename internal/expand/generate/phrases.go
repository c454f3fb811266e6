package main

// Phrases that share their initials, such as "page table" and "process time",
// behave as the senses of one abbreviation, and every sentence that has one is labelled.

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"longform/dictionary"
	"longform/index"
	"longform/internal/contraction"
	"longform/internal/detect"
	"longform/internal/folder"
	"longform/internal/text"
)

const (
	fewestUses, mostUses = 3, 120
	// unlistedShare is how often a text means something that its dictionary lacks.
	unlistedShare = 0.01
	mostQuestions = 500
)

type sighting struct {
	question
	document int
}

// A setting is what a user could have given Longform.
type setting struct {
	name     string
	examples bool    // and not documents
	share    float64 // of the sentences that are not asked about
	named    bool    // the request names the dictionary
}

func findPhrases(documents []document) map[string][]sighting {
	phrases := map[string][]sighting{}
	for number, d := range documents {
		for span := range text.Sentences(d.text) {
			sentence := text.Squeeze(d.text[span.Start:span.End])
			words := slices.Collect(text.Words(sentence))
			if len(words) < 12 || len(sentence) > 500 {
				continue
			}
			for i := range words {
				initials := ""
				for j := i; j < min(len(words), i+3); j++ {
					word := strings.ToLower(sentence[words[j].Start:words[j].End])
					if len(word) < 4 || !text.IsTerm(word) || !contraction.IsWord(word) || j > i && words[j].Start != words[j-1].End+1 {
						break
					}
					if initials += strings.ToUpper(word[:1]); j > i && !strings.HasSuffix(word, "ed") {
						phrase := strings.ToLower(sentence[words[i].Start:words[j].End])
						use := dictionary.Use{Opening: sentence[:words[i].Start], Abbreviation: initials, Closing: sentence[words[j].End:]}
						phrases[phrase] = append(phrases[phrase], sighting{question{use, phrase}, number})
					}
				}
			}
		}
	}
	// A term often stands between small words; other phrases are pieces of longer ones, whose neighbours would give them away.
	maps.DeleteFunc(phrases, func(_ string, uses []sighting) bool {
		whole := 0
		for _, use := range uses {
			before, after := strings.Fields("the "+use.Opening), strings.Fields(use.Closing+" the")
			if len(text.Terms(before[len(before)-1]+" "+after[0])) == 0 {
				whole++
			}
		}
		return len(uses) < fewestUses || len(uses) > mostUses || 3*whole < len(uses)
	})
	return phrases
}

// findDefined gives the sentences that use a real abbreviation in a text that defines it. Those that start
// with one letter pass for senses of one abbreviation.
func findDefined(documents []document) map[string][]sighting {
	senses := map[string][]sighting{}
	for number, d := range documents {
		for _, pair := range d.pairs {
			_, long := contraction.Singular(pair[0], strings.ToLower(detect.Unwrap(pair[1])))
			use, uses := regexp.MustCompile(`\b`+regexp.QuoteMeta(pair[0])+`\b`), 0
			for _, at := range use.FindAllStringIndex(d.text, 40) {
				u := dictionary.UseAt(d.text, text.Span{Start: at[0], End: at[1]})
				u.Abbreviation = fmt.Sprintf("Q%c%c", 'A'+len(long)%26, 'A'+long[0]%8)
				if u.Opening, u.Closing = use.ReplaceAllString(u.Opening, u.Abbreviation), use.ReplaceAllString(u.Closing, u.Abbreviation); uses < 8 &&
					len(u.Opening+u.Closing) > 60 && !strings.Contains(strings.ToLower(u.Opening+u.Closing), long) && !strings.ContainsAny(long, `"\`) {
					senses[long], uses = append(senses[long], sighting{question{u, long}, number}), uses+1
				}
			}
		}
	}
	return senses
}

func (s *trialSets) shortenPhrases(name string, phrases map[string][]sighting) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, how := range []setting{
		{"examples", true, 1, true}, {"few examples", true, 0.3, true}, {"documents", false, 1, true}, {"few documents", false, 0.3, true},
		{"documents, unnamed", false, 0.5, false}, {"nothing, unnamed", false, 0, false},
	} {
		for round := range 4 {
			senses, known, asked := drawSenses(phrases, random, how.share, round == 0)
			s.in(dictionary.HideStarters, func(f *folder.Folder) {
				must(f.Dictionaries.Import(s.ctx, dictionary.Author{}, dictionary.File{Name: "senses.csv", Content: []byte("abbreviation,definition\n" + senses)}))
				s.teach(f, known, how.examples)
				filter := dictionary.Filter{}
				if how.named {
					filter.Dictionaries = []string{"senses"}
				}
				s.ask(name+", "+how.name, f, filter, 0.3, asked[:min(len(asked), mostQuestions)])
			})
		}
	}
}

// drawSenses gives each abbreviation one to five senses, and splits their sentences.
// As with real ones, the first sense has most of the uses, and a dictionary lists some that nobody uses.
func drawSenses(phrases map[string][]sighting, random *rand.Rand, share float64, byDocument bool) (senses string, known, asked []question) {
	drawn, names := map[string][]string{}, slices.Sorted(maps.Keys(phrases))
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for _, phrase := range names {
		if short := phrases[phrase][0].Abbreviation; random.IntN(8) <= len(phrases[phrase]) && (len(short) == 2 || short[0] == 'Q' || random.IntN(4) == 0) {
			drawn[short] = append(drawn[short], phrase)
		}
	}
	for _, short := range slices.Sorted(maps.Keys(drawn)) {
		chosen := drawn[short][:min(len(drawn[short]), 2+random.IntN(4)-random.IntN(2))]
		slices.SortStableFunc(chosen, func(a, b string) int { return len(phrases[b]) - len(phrases[a]) })
		rows := make([]string, len(chosen))
		for rank, place := range random.Perm(len(chosen)) {
			listed, used := random.Float64() > unlistedShare, math.Pow(float64(1+rank), -1.5)
			if listed {
				rows[place] = fmt.Sprintf("%s,%q\n", short, chosen[rank])
			}
			if rank > 0 && random.IntN(3) == 0 {
				used = 0
			}
			for _, use := range phrases[chosen[rank]] {
				switch {
				case random.Float64() > used:
				case byDocument && use.document%4 == 0 || !byDocument && random.IntN(4) == 0:
					asked = append(asked, use.question)
				case listed && random.Float64() < share:
					known = append(known, use.question)
				}
			}
		}
		senses += strings.Join(rows, "")
	}
	random.Shuffle(len(asked), func(i, j int) { asked[i], asked[j] = asked[j], asked[i] })
	return senses, known, asked
}

func (s *trialSets) teach(f *folder.Folder, known []question, asExamples bool) {
	var examples []dictionary.Confirmation
	var documents []index.Document
	for i, q := range known {
		examples = append(examples, dictionary.Confirmation{Use: q.Use, Definition: q.definition, Dictionary: "senses"})
		documents = append(documents, index.Document{Name: fmt.Sprint(i), Text: q.Opening + q.definition + q.Closing})
	}
	if asExamples {
		must(f.Dictionaries.AddExamples(s.ctx, dictionary.Author{}, examples))
	} else {
		must(f.Corpus.Add(s.ctx, documents))
	}
}
