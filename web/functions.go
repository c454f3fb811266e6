package web

import (
	"fmt"
	"html/template"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"longform/dictionary/match"
	"longform/internal/text"
)

func functions() template.FuncMap {
	return template.FuncMap{
		"link":      Link,
		"marked":    marked,
		"quoted":    quoted,
		"shortened": func(word, short string) []piece { return marked(word, match.Highlight(word, short, match.Contraction)) },
		"holding":   func(s, part string) []piece { return marked(s, match.Highlight(s, part, match.Substring)) },
		"count":     count,
		"size":      func(bytes int) string { return humanize.Bytes(uint64(bytes)) },
		"sentence":  sentence,
		"base":      path.Base,
		"lower":     strings.ToLower,
		"tail":      tail,
		"percent":   func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
		"sureness":  sureness,
		"value":     func(number *float64) float64 { return *number },
		"join":      strings.Join,
		"hasPrefix": strings.HasPrefix,
		"has":       slices.Contains[[]string],
		"list":      func(values ...any) []any { return values },
		"withQuery": func(path string, from *url.URL) string { return path + "?" + from.Query().Encode() },
	}
}

// Link returns path with a query. The parameters alternate names and values; empty values are left out.
func Link(path string, parameters ...string) string {
	query := url.Values{}
	for pair := range slices.Chunk(parameters, 2) {
		if pair[1] != "" {
			query.Add(pair[0], pair[1])
		}
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

// A piece is text that is highlighted or not. The template escapes it, so no HTML is built here.
type piece struct {
	Text   string
	Marked bool
}

func marked(s string, spans []text.Span) (pieces []piece) {
	done := 0
	for _, span := range spans {
		pieces, done = append(pieces, piece{s[done:span.Start], false}, piece{s[span.Start:span.End], true}), span.End
	}
	return append(pieces, piece{s[done:], false})
}

// quoted is marked for spans that count code points.
func quoted(s string, spans [][2]int) []piece {
	runes, inBytes := []rune(s), make([]text.Span, len(spans))
	for i, span := range spans {
		inBytes[i] = text.Span{Start: len(string(runes[:span[0]])), End: len(string(runes[:span[1]]))}
	}
	return marked(s, inBytes)
}

func count(n int, one, many string) string {
	if n == 1 {
		many = one
	}
	return strings.TrimSpace(fmt.Sprint(humanize.Comma(int64(n)), " ", many))
}

// sentence dresses an error message for a page.
func sentence(message string) string {
	first, size := utf8.DecodeRuneInString(message)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(message[size:], ".") + "."
}

// tail is the last two parts of a path, which is enough to know a document by.
func tail(name string) string {
	parts := strings.Split(name, "/")
	return strings.Join(parts[max(0, len(parts)-2):], "/")
}

// sureness never rounds a confidence to certainty, or to nothing.
func sureness(confidence float64) string {
	if confidence < 0.01 {
		return "under 1%"
	}
	return fmt.Sprintf("%d%%", min(int(100*confidence), 99))
}
