package index

import (
	"context"
	"strconv"
	"strings"

	"longform/internal/fault"
	"longform/internal/paging"
	"longform/internal/text"
)

// So many passages come from one document at most, and reach so many bytes to each side.
const passagesOfDocument, passageReach = 3, 240

// Passage is a stretch of a document.
type Passage struct {
	Document string
	Text     string
	// Match is the words that were sought, within Text.
	Match text.Span
}

// Passages returns up to limit passages that use a definition, and how many documents do, counted up to atMost.
func (c *Corpus) Passages(ctx context.Context, definition string, limit, atMost int) (passages []Passage, documents int, _ error) {
	q := c.usesOf(definition)
	ids, err := c.matching(ctx, q, atMost)
	for i := 0; i < len(ids) && len(passages) < limit && err == nil; i++ {
		passages, err = c.appendPassages(ctx, passages, ids[i], q.phrases[0], min(passagesOfDocument, 1+limit/len(ids)), passageReach)
	}
	return passages, len(ids), err
}

// Related returns a passage, reaching so many bytes to each side, from each of the documents that hold the most of some words.
// It lies around the first of the words that the document has.
func (c *Corpus) Related(ctx context.Context, words []string, limit, reach int) (passages []Passage, _ error) {
	q := parseQuery(strings.Join(words, " "))
	q.any = true
	found, _, err := c.find(ctx, q, paging.Window{Limit: limit})
	for _, f := range found {
		for i, had := 0, len(passages); i < len(q.phrases) && len(passages) == had && err == nil; i++ {
			passages, err = c.appendPassages(ctx, passages, f.id, q.phrases[i], 1, reach)
		}
	}
	return passages, err
}

func (c *Corpus) appendPassages(ctx context.Context, to []Passage, id int64, p phrase, limit, reach int) ([]Passage, error) {
	d, err := c.texts.get(strconv.FormatInt(id, 10), func() (Document, error) { return c.Get(ctx, id) })
	if fault.KindOf(err) == fault.NotFound { // deleted since the search
		return to, nil
	}
	for from := 0; limit > 0; limit-- {
		match, found := p.locate(d.Text, from)
		if !found {
			break
		}
		start, end := max(0, match.Start-reach), min(len(d.Text), match.End+reach)
		if start > 0 {
			start += strings.IndexByte(d.Text[start:match.Start], ' ') + 1
		}
		if end < len(d.Text) {
			end = match.End + max(0, strings.LastIndexByte(d.Text[match.End:end], ' '))
		}
		to, from = append(to, Passage{d.Name, d.Text[start:end], text.Span{Start: match.Start - start, End: match.End - start}}), end
	}
	return to, err
}

// locate finds a phrase by a search for its longest word, less the first letter, which may be a capital.
// That misses a heading in capitals, and is thirty times as fast as reading every word.
func (p phrase) locate(s string, from int) (_ text.Span, found bool) {
	anchor, length := "", 0
	for _, words := range p {
		if length += len(words[0]) + 4; len(words[0]) > len(anchor) {
			anchor = words[0]
		}
	}
	for i := range anchor {
		if i > 0 {
			anchor = anchor[i:]
			break
		}
	}
	var recent []key
	for {
		at := strings.Index(s[from:], anchor)
		if at < 0 {
			return text.Span{}, false
		}
		at, recent = from+at, recent[:0]
		start := max(0, at-length)
		for k := range keys(s[start:min(len(s), at+length)]) {
			if recent = append(recent, k); start+k.End > at && p.ends(recent) {
				return text.Span{Start: start + recent[len(recent)-len(p)].Start, End: start + k.End}, true
			}
		}
		from = at + len(anchor)
	}
}
