package handlers

// The reader keeps nothing between requests. A pasted text travels in its page's
// form, so that downloading it or correcting a meaning needs no copy on the server.

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"longform/dictionary"
	"longform/index"
	"longform/internal/access"
	"longform/internal/check"
	"longform/internal/document"
	"longform/internal/expand"
	"longform/internal/fault"
	"longform/internal/paging"
	"longform/internal/text"
	"longform/web"
)

const (
	// maxReadBytes is about 2,000 pages. Beyond it a browser crawls.
	maxReadBytes = 5 << 20
	// thoroughBytes is the longest text that the reader takes its time over.
	thoroughBytes = 100 << 10
)

// A source is the text on the reader's page, and where it is from.
type source struct {
	document.Text
	Name       string
	DocumentID int64 // if it is indexed
}

type readView struct {
	Source       source
	Options      check.Options
	Dictionaries []dictionary.Dictionary
	Documents    []index.Summary
	Problem      string
	*web.Reading
}

// sourceOf returns the text that a form or a link names, which may be none.
func (s *server) sourceOf(c echo.Context) (from source, err error) {
	ctx := c.Request().Context()
	files, noFile := uploadedFiles(c)
	texts := []document.Text{{}}
	switch from.DocumentID, _ = strconv.ParseInt(c.FormValue("document"), 10, 64); {
	case (noFile == nil || from.DocumentID != 0) && callerOf(ctx).Role < access.Reader:
		return from, callerOf(ctx).Require(access.Reader)
	case noFile == nil:
		var content []byte
		if content, err = readUploaded(files[0]); err == nil {
			from.Name, from.DocumentID = files[0].Filename, 0
			texts, err = document.ReadSource(ctx, from.Name, content, c.FormValue("encoding"))
		}
	case from.DocumentID != 0:
		var d index.Document
		d, err = s.Corpus.Get(ctx, from.DocumentID)
		from.Name, texts[0].Text = d.Name, d.Text
	default: // a form sends every line's end as CR LF
		from.Name = c.FormValue("name")
		content := []byte(strings.ReplaceAll(c.FormValue("text"), "\r\n", "\n"))
		if document.KeepsSource(from.Name) {
			texts, err = document.ReadSource(ctx, from.Name, content, "")
		} else if texts, err = document.Read(ctx, "", content, ""); err == nil {
			texts[0].Code = spansIn(c.FormValue("code"), texts[0].Text)
		}
	}
	switch {
	case err != nil:
		return source{}, err
	case len(texts) != 1:
		return source{}, fault.New(fault.Invalid, "the file holds %d documents: add it on the Documents page, and read them one at a time", len(texts))
	case len(texts[0].Text) > maxReadBytes:
		return source{}, fault.New(fault.TooLarge, "the reader shows up to %d MiB of text: for more, use longform expand", maxReadBytes>>20)
	}
	from.Text = texts[0]
	return from, nil
}

// spansIn reads back the offsets that a page wrote, a start and an end for each span.
func spansIn(field, s string) (spans []text.Span) {
	for pair := range slices.Chunk(strings.Fields(field), 2) {
		start, _ := strconv.Atoi(pair[0]) // 0 for what is no number
		end, _ := strconv.Atoi(pair[len(pair)-1])
		if 0 <= start && start < end && end <= len(s) && (spans == nil || start >= spans[len(spans)-1].End) && utf8.RuneStart(s[start]) && (end == len(s) || utf8.RuneStart(s[end])) {
			spans = append(spans, text.Span{Start: start, End: end})
		}
	}
	return spans
}

func (s *server) expandSource(c echo.Context) (source, []expand.Expansion, error) {
	from, err := s.sourceOf(c)
	if err != nil {
		return from, nil, err
	}
	expanded, err := s.expand(c.Request().Context(), from.Text, nil, ExpandOptions{Thorough: len(from.Text.Text) <= thoroughBytes})
	return from, expanded.Expansions, err
}

func (s *server) readPage(c echo.Context) error {
	ctx := c.Request().Context()
	c.Response().Header().Set("Cache-Control", "no-store")
	view := readView{Options: check.Options{
		Dictionaries: Scope{Dictionary: []string{c.FormValue("dictionary")}}.filter().Dictionaries, Allow: strings.Fields(strings.ReplaceAll(c.FormValue("allow"), ",", " ")),
	}}
	view.Dictionaries = slices.DeleteFunc(s.Dictionaries.Dictionaries(), func(d dictionary.Dictionary) bool { return d.Starter })
	from, expansions, err := s.expandSource(c)
	if view.Source = from; err == nil && strings.TrimSpace(from.Text.Text) != "" {
		var findings []check.Finding
		if findings, err = check.Check(ctx, s.Dictionaries, from.Prose(), expansions, view.Options); err == nil {
			view.Reading = web.NewReading(from.Text.Text, expansions, findings)
			return s.render(c, "read", view)
		}
	}
	status := http.StatusOK
	if fault.KindOf(err) == fault.Unauthorized {
		return err
	} else if err != nil {
		problem := s.problemOf(err)
		status, view.Problem = problem.Status, problem.Detail
	}
	if callerOf(ctx).Role >= access.Reader {
		listed, err := s.Corpus.List(ctx, index.Listing{}, paging.Window{Limit: documentsInPicker})
		if view.Documents = listed.Results; err != nil {
			return err
		}
	}
	return s.renderPart(c, status, "paste", "layout", view)
}

// downloadReading sends the text with its sure meanings: written in, or as HTML's abbr.
func (s *server) downloadReading(c echo.Context) error {
	from, expansions, err := s.expandSource(c)
	if err != nil {
		return err
	}
	name := strings.TrimSuffix(filepath.Base(cmp.Or(from.Name, "text")), filepath.Ext(from.Name))
	if c.QueryParam("as") == "html" {
		return download{name + ".html", echo.MIMETextHTMLCharsetUTF8, func(w io.Writer) error {
			return s.templates.Render(w, "download", "download", map[string]any{"Name": name, "Reading": web.NewReading(from.Text.Text, expansions, nil)})
		}}.send(c)
	}
	return download{name + "-expanded.txt", echo.MIMETextPlainCharsetUTF8, func(w io.Writer) error {
		_, err := io.WriteString(w, expand.Rewrite(from.Text.Text, expansions))
		return err
	}}.send(c)
}

// keepReading adds a pasted text to the documents, under a name that none has.
func (s *server) keepReading(c echo.Context) error {
	ctx := c.Request().Context()
	from, err := s.sourceOf(c)
	if err != nil {
		return err
	}
	wanted := cmp.Or(text.Squeeze(c.FormValue("save-as")), "pasted text")
	name := wanted
	found, err := s.Corpus.List(ctx, index.Listing{Name: name}, paging.Window{Limit: 1})
	for n := 2; err == nil && found.Total > 0; n++ { // refusing would lose the text, since the browser keeps no copy
		name = fmt.Sprintf("%s (%d)", wanted, n)
		found, err = s.Corpus.List(ctx, index.Listing{Name: name}, paging.Window{Limit: 1})
	}
	if err == nil {
		_, err = s.Corpus.Add(ctx, DocumentsOf(name, "", []document.Text{from.Text}))
	}
	if err == nil {
		found, err = s.Corpus.List(ctx, index.Listing{Name: name}, paging.Window{Limit: 1})
	}
	if err != nil {
		return err
	} else if found.Total == 0 { // deleted at once
		return done(c, "", "/documents")
	}
	return done(c, "indexed", "/read", "document", fmt.Sprint(found.Results[0].ID))
}
