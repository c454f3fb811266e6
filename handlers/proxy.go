package handlers

// Routes, templates and redirects are all written as if Longform were at the root.
// A path prefix is taken off each request here, and put on each link and redirect.

import (
	"bytes"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// underPrefix takes a path with or without the prefix, since some proxies take it off themselves.
func (s *server) underPrefix(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, header := c.Request(), c.Response().Header()
		if rest, has := strings.CutPrefix(r.URL.Path+"/", s.PathPrefix+"/"); has && !isOwners(r) {
			r.URL.Path, r.URL.RawPath = "/"+strings.TrimSuffix(rest, "/"), ""
		}
		c.Response().Before(func() {
			if to := header.Get("Location"); strings.HasPrefix(to, "/") {
				header.Set("Location", s.PathPrefix+to)
			}
		})
		return next(c)
	}
}

// ownLink cannot match users' text, in which a template escapes every quotation mark.
var ownLink = regexp.MustCompile(` (href|src|action|formaction|data-source)="/`)

func (s *server) withPrefix(page *bytes.Buffer) []byte {
	if s.PathPrefix == "" {
		return page.Bytes()
	}
	return ownLink.ReplaceAll(page.Bytes(), []byte(` $1="`+s.PathPrefix+"/"))
}

// baseURL is where the caller finds this server.
func (s *server) baseURL(c echo.Context) string {
	return c.Scheme() + "://" + c.Request().Host + s.PathPrefix
}

// addressFinder believes X-Forwarded-For only as far as trusted proxies wrote it.
func addressFinder(proxies []*net.IPNet) echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(proxy))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

// isLocal is false for another host name, which is how a rebinding attack or a proxy arrives on loopback,
// and for a request that says it was forwarded. By default nginx gives neither sign, but it speaks HTTP/1.0.
func (s *server) isLocal(r *http.Request) bool {
	forwarded := slices.ContainsFunc([]string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Via"},
		func(name string) bool { return r.Header[name] != nil })
	if !s.Loopback || forwarded || !r.ProtoAtLeast(1, 1) || len(s.TrustedProxies) > 0 || s.PathPrefix != "" {
		return false
	}
	host := (&url.URL{Host: r.Host}).Hostname()
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// networkOf is the caller's address, or for IPv6 its network: one subscriber has a whole /64.
func networkOf(c echo.Context) string {
	address, _ := netip.ParseAddr(c.RealIP()) // callers with no address share the zero one
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}
