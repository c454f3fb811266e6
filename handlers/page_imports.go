package handlers

// A file dropped on the page waits in the review queue whoever sent it. An
// editor goes straight on to its preview, and imports it by approving it.

import (
	"errors"
	"fmt"
	"mime/multipart"
	"strings"

	"github.com/labstack/echo/v4"

	"longform/dictionary"
	"longform/dictionary/format"
	"longform/internal/access"
	"longform/internal/fault"
	"longform/internal/paging"
)

func (s *server) importPage(c echo.Context) error {
	ctx, window := c.Request().Context(), windowOf(c, rowsOnPage)
	var past paging.List[dictionary.PastImport]
	if callerOf(ctx).Role >= access.Editor {
		var err error
		if past, err = s.Dictionaries.Imports(ctx, window); err != nil {
			return err
		}
	}
	return s.render(c, "import", map[string]any{
		"Dictionaries": s.Dictionaries.Dictionaries(), "Imports": past.Results, "Pager": pagerOf(c, "/import", window, past),
	})
}

func (s *server) uploadDictionary(c echo.Context) error {
	ctx := c.Request().Context()
	files, err := uploadedFiles(c)
	if err != nil {
		return err
	} else if len(files) > 1 {
		return fault.New(fault.Invalid, "drop one glossary at a time, so that each has its preview")
	}
	suggestion, err := s.suggestFile(ctx, c.FormValue("comment"), func() (dictionary.File, error) {
		content, err := readUploaded(files[0])
		return dictionary.File{Name: files[0].Filename, Content: content, Dictionary: c.FormValue("dictionary")}, err
	})
	switch {
	case err != nil:
		return err
	case callerOf(ctx).Role < access.Editor:
		return done(c, "suggested", "/import")
	}
	return done(c, "", fmt.Sprint("/review/", suggestion.ID))
}

func uploadedFiles(c echo.Context) ([]*multipart.FileHeader, error) {
	if form := c.Request().MultipartForm; form != nil && len(form.File["file"]) > 0 {
		return form.File["file"], nil
	}
	return nil, fault.New(fault.Invalid, "choose a file first")
}

func readUploaded(header *multipart.FileHeader) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	content, err := readAll(file, header.Size)
	return content, errors.Join(err, file.Close())
}

// importOptionsOf reads the options from the URL, so that approving imports just what was previewed.
func importOptionsOf(c echo.Context, dryRun bool) ImportOptions {
	return ImportOptions{
		Dictionary: c.QueryParam("dictionary"), DryRun: dryRun, Replace: c.QueryParam("replace") != "", Strict: c.QueryParam("strict") != "",
		Format: c.QueryParam("format"), Encoding: c.QueryParam("encoding"), Header: c.QueryParam("header"), Column: c.QueryParams()["column"],
	}
}

func (s *server) previewPage(c echo.Context) error {
	ctx, options := c.Request().Context(), importOptionsOf(c, true)
	suggestion, err := s.Dictionaries.Suggestion(ctx, idOf(c))
	if err != nil {
		return err
	}
	view := map[string]any{
		"Suggestion": suggestion, "Options": options, "Dictionaries": s.Dictionaries.Dictionaries(), "Formats": format.InputFormats(),
		"Fields": strings.Fields("abbreviation definition domains notes popularity"), "Shown": rowsOnPage,
	}
	report, err := s.importSuggested(ctx, suggestion.ID, options)
	if view["Report"] = report; err != nil { // the options on the page may put it right
		view["Problem"] = s.problemOf(err).Detail
	}
	return s.render(c, "preview", view)
}

func (s *server) previewRejected(c echo.Context) error {
	report, err := s.importSuggested(c.Request().Context(), idOf(c), importOptionsOf(c, true))
	if err != nil {
		return err
	}
	return rejectedRows(report.Dictionary, report.Rejected).send(c)
}

func (s *server) approveFile(c echo.Context) error {
	if _, err := s.importSuggested(c.Request().Context(), idOf(c), importOptionsOf(c, false)); err != nil {
		return err
	}
	return done(c, "imported", "/import")
}

func (s *server) undoImport(c echo.Context) error {
	ctx := c.Request().Context()
	undone, err := s.Dictionaries.Undo(ctx, authorOf(ctx), idOf(c), dictionary.LaterEdits(c.FormValue("edits")))
	switch {
	case len(undone.Kept) > 0:
		view := map[string]any{"ID": idOf(c), "Kept": undone.Kept[:min(len(undone.Kept), rowsOnPage)], "Total": len(undone.Kept), "Refused": err != nil}
		return s.render(c, "undo", view)
	case err != nil:
		return err
	}
	return done(c, "undone", "/import")
}
