package main

import (
	"context"
	"hash/crc32"
	"log/slog"
	"os"
	"strings"
	"unicode/utf8"

	"longform/dictionary"
	"longform/internal/expand"
	"longform/internal/folder"
)

// A question is a use and its meaning.
type question struct {
	dictionary.Use
	definition string
}

type trialSets struct {
	ctx    context.Context
	byName map[string][]expand.Trial
}

// in runs work on a new data folder.
func (s *trialSets) in(starters dictionary.Starters, work func(*folder.Folder)) {
	dir := must(os.MkdirTemp("", "longform-"))
	f := must(folder.Open(s.ctx, dir, folder.Options{Starters: starters, Log: slog.Default()}))
	work(f)
	must(0, f.Close())
	must(0, os.RemoveAll(dir))
}

func (s *trialSets) ask(name string, f *folder.Folder, filter dictionary.Filter, weight float64, questions []question) {
	service := expand.New(f.Dictionaries, f.Corpus, f.Detector)
	for _, q := range questions {
		start := utf8.RuneCountInString(q.Opening)
		request := expand.Request{Text: q.Opening + q.Abbreviation + q.Closing, Spans: [][2]int{{start, start + utf8.RuneCountInString(q.Abbreviation)}}, Filter: filter}
		trial, ranked, err := service.Try(s.ctx, request, q.definition)
		if ranked && strings.Contains(name, "never spelled") {
			trial, ranked = trial.WithoutTraces(q.definition)
		}
		if trial.Weight, trial.Fold = weight, int(crc32.ChecksumIEEE([]byte(q.Abbreviation))%2); must(ranked, err) {
			s.byName[name] = append(s.byName[name], trial)
		}
	}
}

func (s *trialSets) where(names []string, keep func(expand.Trial) bool) (trials []expand.Trial) {
	for _, name := range names {
		for _, t := range s.byName[name] {
			if keep(t) {
				trials = append(trials, t)
			}
		}
	}
	return trials
}
