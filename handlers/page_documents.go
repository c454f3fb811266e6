package handlers

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/labstack/echo/v4"

	"longform/index"
	"longform/internal/document"
	"longform/internal/fault"
	"longform/internal/paging"
	"longform/web"
)

const (
	termsOfDocument = 24
	shownCharacters = 20_000
)

func (s *server) documentsPage(c echo.Context) error { return s.renderDocuments(c, nil) }

func (s *server) renderDocuments(c echo.Context, problems []string) error {
	ctx, query := c.Request().Context(), strings.TrimSpace(c.QueryParam("q"))
	mined, err := s.Corpus.Mined()
	if err != nil {
		return err
	}
	view := map[string]any{"Query": query, "Count": s.Corpus.Len(), "Mined": mined.Len(), "Problems": problems}
	if query == "" {
		window := windowOf(c, rowsOnPage)
		list, err := s.Corpus.List(ctx, index.Listing{}, window)
		if err != nil {
			return err
		}
		view["Documents"], view["Pager"] = list.Results, pagerOf(c, "/documents", window, list)
	} else {
		window := windowOf(c, 20)
		hits, err := s.Corpus.Search(ctx, query, "", window)
		if err != nil {
			return err
		}
		view["Hits"], view["Pager"] = hits, pagerOf(c, "/documents", window, hits)
	}
	return s.render(c, "documents", view)
}

func (s *server) documentPage(c echo.Context) error {
	ctx := c.Request().Context()
	d, err := s.Corpus.Get(ctx, idOf(c))
	if err != nil {
		return err
	}
	weights, err := s.Corpus.Weights(ctx, d.Name)
	if err != nil {
		return err
	}
	start := fmt.Sprintf("%.*s", shownCharacters, d.Text)
	return s.render(c, "document", map[string]any{
		"ID": idOf(c), "Name": d.Name, "Domain": d.Domain, "Text": start, "Cut": len(start) < len(d.Text),
		"Terms": weights.Heaviest(paging.Window{Limit: termsOfDocument}).Results,
	})
}

func (s *server) uploadDocuments(c echo.Context) error {
	files, err := uploadedFiles(c)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	var problems []string
	named := map[string]bool{}
	for _, file := range files { // one that cannot be read does not stop the rest
		content, err := readUploaded(file)
		if named[file.Filename] {
			err = fault.New(fault.Conflict, "another file of this name was dropped with it: rename one")
		}
		named[file.Filename] = true
		var texts []document.Text
		if err == nil {
			texts, err = document.Read(ctx, file.Filename, content, c.FormValue("encoding"))
		}
		if err == nil {
			_, err = s.Corpus.Add(ctx, DocumentsOf(file.Filename, c.FormValue("domain"), texts))
		}
		if err != nil {
			problems = append(problems, file.Filename+": "+s.problemOf(err).Detail)
		}
	}
	if len(problems) > 0 {
		return s.renderDocuments(c, problems)
	}
	return done(c, "indexed", "/documents")
}

// loadSamples adds the sample documents. Each lies in a folder named for its domain.
func (s *server) loadSamples(c echo.Context) error {
	paths, err := fs.Glob(web.Samples, "samples/*/*.txt")
	if err != nil {
		return err
	}
	documents := make([]index.Document, len(paths))
	for i, path := range paths {
		content, err := web.Samples.ReadFile(path)
		if err != nil {
			return err
		}
		parts := strings.Split(path, "/")
		documents[i] = index.Document{Name: "samples/" + parts[2], Domain: parts[1], Text: string(content)}
	}
	if _, err := s.Corpus.Add(c.Request().Context(), documents); err != nil {
		return err
	}
	return done(c, "samples", "/", "q", "MS", "document", "samples/clinic-note.txt")
}

func (s *server) deleteDocument(c echo.Context) error {
	if err := s.Corpus.Delete(c.Request().Context(), idOf(c)); err != nil {
		return err
	}
	return done(c, "deleted", "/documents")
}
