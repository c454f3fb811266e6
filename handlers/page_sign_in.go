package handlers

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
)

const signedInFor = 90 * 24 * time.Hour

type signInForm struct {
	Next  string
	Wrong bool
}

// cookieName holds the port, because a browser shares cookies among the ports of a host.
func cookieName(r *http.Request) string { return "longform" + (&url.URL{Host: r.Host}).Port() }

func (s *server) setCookie(c echo.Context, secret string, maxAge int) {
	c.SetCookie(&http.Cookie{
		Name: cookieName(c.Request()), Value: secret, Path: cmp.Or(s.PathPrefix, "/"), MaxAge: maxAge,
		HttpOnly: true, Secure: c.Scheme() == "https", SameSite: http.SameSiteLaxMode,
	})
}

func (s *server) signIn(c echo.Context) error {
	secret, next := strings.TrimSpace(c.FormValue("token")), localPath(c.FormValue("next"))
	if secret == "" {
		return s.render(c, "sign-in", signInForm{Next: next})
	}
	if _, known := s.Tokens.Caller(secret); !known {
		return s.renderPart(c, http.StatusUnauthorized, "sign-in", "layout", signInForm{next, true})
	}
	s.setCookie(c, secret, int(signedInFor.Seconds()))
	return c.Redirect(http.StatusSeeOther, next)
}

func (s *server) signOut(c echo.Context) error {
	s.setCookie(c, "", -1)
	return c.Redirect(http.StatusSeeOther, "/")
}

// returnPath is where to go after signing in: the page asked for, or the home page after a form.
func returnPath(r *http.Request) string {
	if r.Method == http.MethodGet {
		return localPath(r.URL.RequestURI())
	}
	return "/"
}

// localPath keeps a redirect on this site. Browsers read a backslash as a slash, and skip tabs.
func localPath(path string) string {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.ContainsAny(path, "\\\t\r\n") {
		return "/"
	}
	return path
}
