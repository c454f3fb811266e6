package handlers

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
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
		if !callerOf(r.Context()).SignedIn {
			caller, err := s.identify(r)
			if err != nil {
				return err
			}
			c.SetRequest(withCaller(r, caller))
		}
		return next(c)
	}
}

func (s *server) identify(r *http.Request) (access.Caller, error) {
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
	caller := access.Caller{Name: access.AnonymousName, Role: s.Public, Key: networkOf(r)}
	if s.Loopback && isLocal(r) {
		caller.Role = access.Reader
	}
	return caller, nil
}

// isLocal is false for another host name, which is how a rebinding attack or a
// proxy arrives on loopback, and for a request that says it was forwarded.
func isLocal(r *http.Request) bool {
	forwarded := slices.ContainsFunc([]string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Via"},
		func(name string) bool { return r.Header[name] != nil })
	host := (&url.URL{Host: r.Host}).Hostname()
	address, err := netip.ParseAddr(host)
	return !forwarded && (strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback())
}

// networkOf is the caller's address, or for IPv6 its network: one subscriber has a whole /64.
func networkOf(r *http.Request) string {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // callers with no address share the zero one
	address := remote.Addr().Unmap()
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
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
