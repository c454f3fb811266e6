package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"longform/dictionary"
	"longform/index"
	"longform/internal/detect"
	"longform/internal/folder"
)

// A document is a text with the pairs that it defines.
type document struct {
	text  string
	pairs [][2]string
}

func readAbstracts(path string) (documents []document) {
	for _, e := range must(detect.ReadExamples(string(must(os.ReadFile(path))))) {
		documents = append(documents, document{e.Text, e.Pairs})
	}
	return documents
}

// readManuals takes the detector's surest pairs for labels.
func readManuals(root string) (documents []document) {
	must(0, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".txt") && !strings.Contains(path, "translations") {
			d := document{text: string(must(os.ReadFile(path)))}
			for _, p := range detect.BuiltIn().Pairs(d.text) {
				if pair := [2]string{d.text[p.Short.Start:p.Short.End], d.text[p.Long.Start:p.Long.End]}; p.Confidence > 0.95 && !slices.Contains(d.pairs, pair) {
					d.pairs = append(d.pairs, pair)
				}
			}
			documents = append(documents, d)
		}
		return err
	}))
	return documents
}

// hide takes a definition out. The long form stays where it was, or goes from the whole text.
func hide(documents []document, keepLongForm bool) (questions []question) {
	for _, d := range documents {
		for _, pair := range d.pairs {
			short, long := regexp.QuoteMeta(pair[0]), strings.Join(strings.Fields(regexp.QuoteMeta(pair[1])), `\s+`)
			definition := regexp.MustCompile(long + `\s*[(\[]` + short + `(?:[;,][^()]*)?[)\]]|\b` + short + `\s*\(` + long + `\)`)
			s := definition.ReplaceAllLiteralString(d.text, pair[1])
			if s == d.text {
				continue
			} else if !keepLongForm {
				s = regexp.MustCompile(`(?i)`+strings.Join(regexp.MustCompile(`[\pL\pN]+`).FindAllString(strings.TrimSuffix(pair[1], "s"), -1), `\W*`)+`\w*`).ReplaceAllLiteralString(s, pair[0])
			}
			if use := regexp.MustCompile(`(?:^|\W)(` + short + `)(?:$|\W)`).FindStringSubmatchIndex(s); use != nil {
				questions = append(questions, question{dictionary.Use{Opening: s[:use[2]], Abbreviation: pair[0], Closing: s[use[3]:]}, detect.Unwrap(pair[1])})
			}
		}
	}
	return questions
}

// hideDefinitions asks for hidden definitions with nothing to go on, with the starters, and with the other documents too.
func (s *trialSets) hideDefinitions(name string, documents []document) {
	weight := map[string]float64{"abstracts": 3, "manuals": 1}[name] // people labelled the abstracts
	s.in(dictionary.HideStarters, func(f *folder.Folder) {
		s.ask(name+", spelled out", f, dictionary.Filter{}, weight, hide(documents, true))
		s.ask(name+", never spelled out", f, dictionary.Filter{}, weight/8, hide(documents, false))
	})
	s.in(dictionary.SeedStarters, func(f *folder.Folder) {
		s.ask(name+", spelled out, starters", f, dictionary.Filter{}, weight/8, hide(documents, true))
		s.ask(name+", never spelled out, starters", f, dictionary.Filter{}, weight/8, hide(documents, false))
		s.ask(name+", never defined, starters", f, dictionary.Filter{}, weight/2, neverDefined(name, documents))
	})
	const parts = 3
	for part := range parts {
		var asked []document
		var corpus []index.Document
		for i, d := range documents {
			if i%parts == part {
				asked = append(asked, d)
			} else {
				corpus = append(corpus, index.Document{Name: fmt.Sprint(i), Text: d.text})
			}
		}
		s.in(dictionary.SeedStarters, func(f *folder.Folder) {
			must(f.Corpus.Add(s.ctx, corpus))
			s.ask(name+", never spelled out, starters and corpus", f, dictionary.Filter{}, weight/3, hide(asked, false))
			s.ask(name+", never defined, starters and corpus", f, dictionary.Filter{}, weight/6, neverDefined(name, asked))
		})
	}
}
