package handlers

import (
	"bytes"
	"net/http"
	"net/url"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"longform/internal/access"
	"longform/web"
)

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
