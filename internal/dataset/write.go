package dataset

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"longform/internal/detect"
	"longform/internal/text"
)

// WriteJSONLines writes segments as longform train reads them.
func WriteJSONLines(w io.Writer, segments []Segment) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, s := range segments {
		quoter := detect.Quoter{Text: s.Text}
		offsets := func(spans []text.Span) [][2]int {
			pairs := [][2]int{}
			for _, q := range quoter.QuoteAll(spans) {
				pairs = append(pairs, [2]int{q.Start, q.End})
			}
			return pairs
		}
		if err := encoder.Encode(struct {
			detect.Record
			Review string `json:"review,omitempty"`
		}{detect.Record{Text: s.Text, Abbreviations: offsets(s.Shorts), LongForms: offsets(s.Longs)}, s.Doubt}); err != nil {
			return err
		}
	}
	return nil
}

// WriteCoNLL writes a token and its BIO tag on each line, and a blank line after each segment.
func WriteCoNLL(w io.Writer, segments []Segment) error {
	for _, s := range segments {
		var lines strings.Builder
		if s.Doubt != "" {
			lines.WriteString("# " + s.Doubt + "\n")
		}
		for _, token := range tokensOf(s.Text) {
			fmt.Fprintf(&lines, "%s\t%s\n", s.Text[token.Start:token.End], s.tagOf(token))
		}
		if _, err := io.WriteString(w, lines.String()+"\n"); err != nil {
			return err
		}
	}
	return nil
}

// tokensOf returns the words, and each other character that is no space.
func tokensOf(s string) (tokens []text.Span) {
	inWord := false
	for i, r := range s {
		end := i + len(string(r))
		if inWord && text.IsWordRune(r) {
			tokens[len(tokens)-1].End = end
		} else if !unicode.IsSpace(r) {
			tokens = append(tokens, text.Span{Start: i, End: end})
		}
		inWord = text.IsWordRune(r)
	}
	return tokens
}

func (s Segment) tagOf(token text.Span) string {
	for kind, spans := range map[string][]text.Span{"AC": s.Shorts, "LF": s.Longs} { // they never overlap
		i := slices.IndexFunc(spans, func(span text.Span) bool { return span.Start <= token.Start && token.End <= span.End })
		if i >= 0 && spans[i].Start == token.Start {
			return "B-" + kind
		} else if i >= 0 {
			return "I-" + kind
		}
	}
	return "O"
}
