package handlers

import (
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"longform/internal/access"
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

// idOf is the id in the path, or 0, which nothing has.
func idOf(c echo.Context) int64 {
	id, _ := strconv.ParseInt(c.Param("id"), 10, 64)
	return id
}
