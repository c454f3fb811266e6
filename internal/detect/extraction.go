package detect

import (
	"math"
	"unicode/utf8"

	"longform/internal/text"
)

// Extraction is what a text holds, as the API gives it.
type Extraction struct {
	Abbreviations []Quote      `json:"abbreviations" nullable:"false" doc:"Every mention, defined or not."`
	LongForms     []Quote      `json:"long_forms" nullable:"false"`
	Pairs         []Definition `json:"pairs" nullable:"false"`
}

// Quote is a stretch of the text, in code points. End is exclusive.
type Quote struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Definition is an abbreviation with the long form that the text gives it.
type Definition struct {
	Abbreviation Quote   `json:"abbreviation"`
	LongForm     Quote   `json:"long_form"`
	Confidence   float64 `json:"confidence" doc:"From 0.6 to 1."`
}

// Extract is Find with offsets in code points.
func (m *Model) Extract(s string, declared ...[2]string) Extraction {
	found, q := m.Find(s, declared...), Quoter{Text: s}
	e := Extraction{q.QuoteAll(found.Mentions), q.QuoteAll(found.LongForms()), make([]Definition, len(found.Pairs))}
	for i, p := range found.Pairs {
		e.Pairs[i] = Definition{q.Quote(p.Short), q.Quote(p.Long), math.Round(p.Confidence*1000) / 1000}
	}
	return e
}

// A Quoter counts code points from the last place that it was asked about, so spans in order cost one pass.
type Quoter struct {
	Text         string
	bytes, runes int
}

// QuoteAll turns spans in bytes into quotes.
func (q *Quoter) QuoteAll(spans []text.Span) []Quote {
	quotes := make([]Quote, len(spans))
	for i, span := range spans {
		quotes[i] = q.Quote(span)
	}
	return quotes
}

// Quote is QuoteAll for one span.
func (q *Quoter) Quote(span text.Span) Quote {
	switch {
	case span.Start >= q.bytes:
		q.runes += countRunes(q.Text[q.bytes:span.Start])
	case span.Start < q.bytes/2:
		q.runes = countRunes(q.Text[:span.Start])
	default:
		q.runes -= countRunes(q.Text[span.Start:q.bytes])
	}
	q.bytes = span.Start
	spelled := q.Text[span.Start:span.End]
	return Quote{q.runes, q.runes + utf8.RuneCountInString(spelled), spelled}
}

func countRunes(s string) int {
	if text.IsASCII(s) {
		return len(s)
	}
	return utf8.RuneCountInString(s)
}
