package handlers

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"longform/dictionary"
	"longform/internal/access"
	"longform/internal/fault"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

type callerKey struct{}

func callerOf(ctx context.Context) access.Caller {
	caller, _ := ctx.Value(callerKey{}).(access.Caller)
	return caller
}

func authorOf(ctx context.Context) dictionary.Author {
	return dictionary.Author{Name: callerOf(ctx).Name}
}

func withCaller(r *http.Request, caller access.Caller) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), callerKey{}, caller))
}

// AsOwner treats every request as the folder's owner's. It is for the folder's own socket.
func AsOwner(next http.Handler) http.Handler {
	owner := access.Caller{Name: access.OwnerName, Role: access.Admin, Key: access.OwnerName, SignedIn: true}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, withCaller(r, owner)) })
}

// isOwners reports whether a request came through the folder's socket.
func isOwners(r *http.Request) bool { return callerOf(r.Context()).Key == access.OwnerName }

// guard refuses cross-site writes and works out who is calling. Each route then requires its role.
func (s *server) guard(next echo.HandlerFunc) echo.HandlerFunc {
	crossOrigin := http.NewCrossOriginProtection()
	return func(c echo.Context) error {
		r, header := c.Request(), c.Response().Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "private, no-cache")
		if !onlyReads(r) && crossOrigin.Check(r) != nil {
			return fault.New(fault.Forbidden, "a page on another site may not write here")
		}
		if !isOwners(r) {
			caller, err := s.identify(c)
			if err != nil {
				return err
			}
			c.SetRequest(withCaller(r, caller))
		}
		return next(c)
	}
}

func (s *server) identify(c echo.Context) (access.Caller, error) {
	r := c.Request()
	// Another scheme, such as Basic, is a proxy's own.
	if scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		caller, known := s.Tokens.Caller(strings.TrimSpace(secret))
		if !known {
			return caller, fault.New(fault.Unauthorized, "the token is wrong or has been revoked")
		}
		return caller, nil
	}
	if cookie, err := r.Cookie(cookieName(r)); err == nil {
		if caller, known := s.Tokens.Caller(cookie.Value); known {
			return caller, nil
		}
	}
	caller := access.Caller{Name: access.AnonymousName, Role: s.Public, Key: networkOf(c)}
	if s.isLocal(r) {
		caller.Role = access.Reader
	}
	return caller, nil
}

// requiring refuses a caller below a role.
func requiring(role access.Role) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if err := callerOf(c.Request().Context()).Require(role); err != nil {
				return err
			}
			return next(c)
		}
	}
}

// onlyReads includes the POSTs that carry a question too long for a URL.
func onlyReads(r *http.Request) bool {
	switch r.Method {
	case http.MethodGet, http.MethodHead, http.MethodOptions:
		return true
	}
	return r.Method == http.MethodPost && slices.Contains([]string{"/lookup", "/extract", "/extract/files", "/expand", "/expand/files", "/check", "/check/files"}, strings.TrimPrefix(r.URL.Path, apiPrefix))
}

func (s *server) allowOrigins() echo.MiddlewareFunc {
	return middleware.CORSWithConfig(middleware.CORSConfig{
		Skipper:      func(c echo.Context) bool { return !isAPI(c.Request()) || !onlyReads(c.Request()) },
		AllowOrigins: s.Origins,
		AllowMethods: []string{http.MethodGet, http.MethodPost},
		AllowHeaders: []string{"Authorization", "Content-Type"},
	})
}
