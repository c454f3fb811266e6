package handlers

import (
	"bytes"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"longform/internal/access"
	"longform/internal/paging"
	"longform/web"
)

const rowsOnPage = 50

func (s *server) addPages() {
	s.echo.StaticFS("/static", echo.MustSubFS(web.Static, "static"))
	for _, p := range []struct {
		route  string
		role   access.Role
		handle echo.HandlerFunc
	}{
		{"GET /", access.Visitor, s.searchPage},
		{"GET /results", access.Visitor, s.searchResults},
		{"GET /browse", access.Visitor, s.browsePage},

		{"GET /abbreviation", access.Visitor, s.abbreviationPage},
		{"POST /examples/:id/delete", access.Editor, s.deleteExample},
		{"GET /read", access.Visitor, s.readPage},
		{"POST /read", access.Visitor, s.readPage},
		{"POST /read/download", access.Visitor, s.downloadReading},
		{"POST /read/keep", access.Editor, s.keepReading},
		{"GET /overview", access.Reader, s.overviewPage},
		{"GET /undefined", access.Reader, s.undefinedPage},
		{"GET /entries/new", access.Visitor, s.entryForm},
		{"POST /entries/new", access.Visitor, s.saveEntry},
		{"GET /entries/:id", access.Visitor, s.entryPage},
		{"GET /entries/:id/edit", access.Visitor, s.entryForm},
		{"POST /entries/:id/edit", access.Visitor, s.saveEntry},
		{"POST /entries/:id/vote", access.Visitor, s.castVote},
		{"POST /entries/:id/delete", access.Editor, s.deleteEntry},

		{"GET /dictionaries", access.Visitor, s.dictionariesPage},
		{"POST /dictionaries", access.Admin, s.saveDictionary},
		{"POST /dictionaries/:id", access.Admin, s.saveDictionary},
		{"POST /dictionaries/:id/delete", access.Admin, s.deleteDictionary},

		{"GET /import", access.Visitor, s.importPage},
		{"POST /import", access.Visitor, s.uploadDictionary},
		{"POST /imports/:id/undo", access.Editor, s.undoImport},
		{"GET /review", access.Editor, s.reviewPage},
		{"POST /review", access.Editor, s.decide},
		{"GET /review/:id", access.Editor, s.previewPage},
		{"GET /review/:id/rejected", access.Editor, s.previewRejected},
		{"POST /review/:id", access.Editor, s.approveFile},

		{"GET /documents", access.Reader, s.documentsPage},
		{"POST /documents", access.Editor, s.uploadDocuments},
		{"POST /documents/samples", access.Editor, s.loadSamples},
		{"GET /documents/:id", access.Reader, s.documentPage},
		{"POST /documents/:id/delete", access.Editor, s.deleteDocument},
		{"GET /mined", access.Reader, s.minedListPage},
		{"GET /mined/:id", access.Reader, s.minedPage},
		{"POST /mined/:id/promote", access.Editor, s.promoteMined},
		{"POST /mined/:id/reject", access.Editor, s.rejectMined},

		{"GET /tokens", access.Admin, s.tokensPage},
		{"POST /tokens", access.Admin, s.createToken},
		{"POST /tokens/:id/revoke", access.Admin, s.revokeToken},
		{"GET /sign-in", access.Nobody, s.signIn},
		{"POST /sign-in", access.Nobody, s.signIn},
		{"POST /sign-out", access.Nobody, s.signOut},
		{"GET /opensearch.xml", access.Nobody, s.openSearch},
		{"GET /reference", access.Nobody, s.referencePage},
	} {
		method, path, _ := strings.Cut(p.route, " ")
		s.echo.Add(method, path, func(c echo.Context) error {
			if err := parseForm(c, path); err != nil {
				return err
			}
			return p.handle(c)
		}, requiring(p.role))
	}
}

// parseForm reads a posted form under the limit for its path.
func parseForm(c echo.Context, path string) error {
	r, limit := c.Request(), int64(maxBody)
	switch path {
	case "/import":
		limit = uploadLimit(r.Context())
	case "/read", "/read/download", "/read/keep":
		limit = maxText
	case "/documents":
		limit = maxDocuments
	}
	if err := limitBody(c.Response(), r, limit); err != nil {
		return err
	}
	if strings.HasPrefix(r.Header.Get("Content-Type"), echo.MIMEMultipartForm) {
		return asBadBody(r.ParseMultipartForm(limit)) // all in memory: no copy is left in a temporary file
	}
	return asBadBody(r.ParseForm())
}

// frame is what every page is rendered with.
type frame struct {
	Caller       access.Caller
	URL          *url.URL
	Notice, Curl string
	Data         any
}

// Is reports whether the caller has at least the role of this name.
func (f frame) Is(role string) bool {
	needed, err := access.ParseRole(role)
	return err == nil && f.Caller.Role >= needed
}

// notice is the message for a redirect's "done" parameter. A link cannot put its own words on a page.
func notice(done string) string {
	return map[string]string{
		"saved":     "Saved.",
		"deleted":   "Deleted.",
		"suggested": "Thank you. Your suggestion will appear once an editor approves it.",
		"imported":  "Imported. The entries are searchable now, and you can undo the import below.",
		"undone":    "The import is undone.",
		"approved":  "Approved.",
		"rejected":  "Rejected.",
		"indexed":   "Indexed. The documents are searchable now.",
		"samples":   "The sample documents are in. Choose another one under the search box to see the meanings change places.",
		"revoked":   "Revoked.",
	}[done]
}

func (s *server) render(c echo.Context, page string, data any) error {
	return s.renderPart(c, http.StatusOK, page, "layout", data)
}

func (s *server) renderPart(c echo.Context, status int, page, part string, data any) error {
	r := c.Request()
	var html bytes.Buffer
	if err := s.templates.Render(&html, page, part, frame{callerOf(r.Context()), r.URL, notice(c.QueryParam("done")), s.curlFor(c, page, data), data}); err != nil {
		return err
	}
	header := c.Response().Header()
	header.Set("Content-Type", echo.MIMETextHTMLCharsetUTF8)
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("Referrer-Policy", "same-origin")
	return c.HTMLBlob(status, s.withPrefix(&html))
}

func (s *server) renderError(c echo.Context, problem *huma.ErrorModel) error {
	if problem.Status == http.StatusUnauthorized {
		return s.renderPart(c, problem.Status, "sign-in", "layout", signInForm{Next: returnPath(c.Request())})
	}
	return s.renderPart(c, problem.Status, "error", "layout", problem)
}

// done redirects to a page that shows a notice. The parameters alternate names and values.
func done(c echo.Context, what, path string, parameters ...string) error {
	return c.Redirect(http.StatusSeeOther, web.Link(path, append(parameters, "done", what)...))
}

// idOf is the id in the path, or 0, which nothing has.
func idOf(c echo.Context) int64 {
	id, _ := strconv.ParseInt(c.Param("id"), 10, 64)
	return id
}

func windowOf(c echo.Context, limit int) paging.Window {
	offset, _ := strconv.ParseUint(c.QueryParam("offset"), 10, 30)
	return paging.Window{Limit: limit, Offset: int(offset)}
}

// pager is the links to the pages beside this one.
type pager struct{ Previous, Next string }

func pagerOf[T any](c echo.Context, path string, window paging.Window, list paging.List[T]) (p pager) {
	at := func(offset int) string {
		query := c.Request().URL.Query()
		query.Del("done")
		query.Set("offset", strconv.Itoa(offset))
		return path + "?" + query.Encode()
	}
	if window.Offset > 0 {
		p.Previous = at(max(0, window.Offset-window.Limit))
	}
	if len(list.Results) == window.Limit && (window.End() < list.Total || list.Total == paging.Max) {
		p.Next = at(window.End())
	}
	return p
}
