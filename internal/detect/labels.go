package detect

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"longform/internal/fault"
	"longform/internal/text"
)

// Record is a labelled text as a line of JSON has it, with offsets in code points.
type Record struct {
	Text          string   `json:"text"`
	Abbreviations [][2]int `json:"abbreviations"`
	LongForms     [][2]int `json:"long_forms"`
	// Pairs labels only the definitions, as strings, in place of the spans.
	Pairs [][2]string `json:"pairs,omitempty"`
}

// nullOffset finds what encoding/json would read as 0.
var nullOffset = regexp.MustCompile(`\[\s*(null\s*,\s*(\d+|null)|\d+\s*,\s*null)\s*\]`)

// ReadExamples reads JSON Lines of records, or CoNLL with BIO tags.
func ReadExamples(content string) ([]Example, error) {
	content = text.WithUnixLineEnds(content)
	read := readCoNLL
	if first, _, _ := strings.Cut(strings.TrimSpace(content), "\n"); strings.HasPrefix(first, "{") && strings.Contains(first, `"`) {
		read = readRecords
	}
	return read(content)
}

func readRecords(content string) (examples []Example, _ error) {
	for i, line := range strings.Split(content, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var r Record
		err := json.Unmarshal([]byte(line), &r)
		var e Example
		if err == nil && nullOffset.MatchString(line) {
			err = errors.New("an offset is null")
		} else if err == nil {
			e, err = r.example()
		}
		if err != nil {
			return nil, fault.New(fault.Invalid, "line %d: %v", i+1, err)
		}
		examples = append(examples, e)
	}
	return examples, nil
}

func (r Record) example() (Example, error) {
	e := Example{Text: r.Text, OnlyPairs: r.Pairs != nil, Pairs: r.Pairs}
	if r.Text == "" || r.Abbreviations == nil && r.Pairs == nil {
		return e, fmt.Errorf(`a record needs "text", "abbreviations" and "long_forms"`)
	}
	for _, list := range []struct {
		given [][2]int
		spans *[]text.Span
	}{{r.Abbreviations, &e.Shorts}, {r.LongForms, &e.Longs}} {
		spans, err := text.InBytes(r.Text, list.given)
		if err != nil {
			return e, err
		}
		for _, span := range spans {
			if span.Start < span.End && !slices.Contains(*list.spans, span) {
				*list.spans = append(*list.spans, span)
			}
		}
	}
	for _, pair := range r.Pairs {
		e.Shorts, e.Longs = append(e.Shorts, occurrences(r.Text, pair[0])...), append(e.Longs, occurrences(r.Text, pair[1])...)
	}
	return e, nil
}

func occurrences(s, part string) (spans []text.Span) {
	for from := 0; part != ""; {
		i := strings.Index(s[from:], part)
		if i < 0 {
			break
		}
		spans, from = append(spans, text.Span{Start: from + i, End: from + i + len(part)}), from+i+len(part)
	}
	return spans
}

// readCoNLL reads a token and, last, its tag on each line, with a blank line between texts.
func readCoNLL(content string) (examples []Example, _ error) {
	var e Example
	var s strings.Builder
	open := (*[]text.Span)(nil) // the list whose last span the next I tag continues
	for i, line := range strings.Split(content+"\n", "\n") {
		cells := strings.Fields(line)
		if len(cells) == 0 || cells[0] == "-DOCSTART-" || strings.HasPrefix(line, "# ") && len(cells) > 2 && !isTag(cells[len(cells)-1]) {
			if e.Text = s.String(); e.Text != "" {
				examples = append(examples, e)
			}
			e, s, open = Example{}, strings.Builder{}, nil
			continue
		}
		tag := cells[len(cells)-1]
		if len(cells) < 2 || !isTag(tag) {
			return nil, fault.New(fault.Invalid, "line %d: expected a token and a tag (O, B-AC, I-AC, B-LF or I-LF), or a line of JSON", i+1)
		}
		if s.Len() > 0 && needsSpace(s.String(), cells[0]) {
			s.WriteByte(' ')
		}
		span := text.Span{Start: s.Len(), End: s.Len() + len(cells[0])}
		s.WriteString(cells[0])
		list := map[int]*[]text.Span{shortTag: &e.Shorts, longTag: &e.Longs}[kindOfTag(tag)]
		if list != nil && list == open && strings.ToUpper(tag)[0] == 'I' {
			(*list)[len(*list)-1].End = span.End
		} else if list != nil {
			*list = append(*list, span)
		}
		open = list
	}
	return examples, nil
}

// needsSpace restores the usual spacing, since CoNLL does not keep it and the model learns from it.
func needsSpace(before, token string) bool {
	return !strings.ContainsAny(before[len(before)-1:], "([{-/") && (len(token) > 1 || !strings.ContainsAny(token, ")]},.;:?!-/%"))
}

const (
	noTag = iota
	outsideTag
	shortTag
	longTag
)

func isTag(tag string) bool { return kindOfTag(tag) != noTag }

// kindOfTag knows the tags of PLOD and of the SDU shared tasks.
func kindOfTag(tag string) int {
	switch strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(tag), "B-"), "I-") {
	case "O":
		return outsideTag
	case "AC", "SHORT", "SF", "ABBR":
		return shortTag
	case "LF", "LONG":
		return longTag
	}
	return noTag
}
