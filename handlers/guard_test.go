package handlers

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"longform/dictionary"
	"longform/internal/access"
	. "longform/internal/testkit"
)

// Every route, by the least role that may call it. Ids are written as 9, which nothing has.
var routesByRole = map[access.Role]string{
	access.Nobody: `GET /healthz, HEAD /healthz, GET /static, GET /static/*, GET /sign-in, POST /sign-in, POST /sign-out, GET /reference, GET /opensearch.xml,
		GET /api/v1/openapi.json, GET /api/v1/openapi.yaml, GET /api/v1/openapi-3.0.json, GET /api/v1/openapi-3.0.yaml`,
	access.Visitor: `GET /, GET /results, GET /browse, GET /dictionaries, GET /import, POST /import, GET /entries/new, POST /entries/new,
		GET /entries/9, GET /entries/9/edit, POST /entries/9/edit, POST /entries/9/vote,
		GET /api/v1/lookup, POST /api/v1/lookup, GET /api/v1/candidates, GET /api/v1/browse, GET /api/v1/entries/9, PUT /api/v1/entries/9/vote,
		GET /abbreviation, GET /read, POST /read, POST /read/download, POST /api/v1/check, GET /api/v1/usage,
		POST /api/v1/expand, POST /api/v1/examples, GET /api/v1/abbreviate,
		POST /api/v1/extract, GET /api/v1/dictionaries, GET /api/v1/export, POST /api/v1/suggestions, POST /api/v1/suggestions/files, POST /api/v1/entries/9/corrections`,
	access.Reader: `GET /documents, GET /documents/9, GET /mined, GET /mined/9, GET /api/v1/mined, GET /api/v1/mined/9, POST /api/v1/extract/files,
		GET /metrics, GET /overview, GET /undefined, GET /api/v1/overview, GET /api/v1/undefined, POST /api/v1/check/files,
		POST /api/v1/expand/files, GET /api/v1/examples, GET /api/v1/stats,
		GET /api/v1/entries/9/history, GET /api/v1/entries/9/documents, GET /api/v1/documents, GET /api/v1/documents/9, GET /api/v1/documents/9/expansions, GET /api/v1/search, GET /api/v1/tfidf`,
	access.Editor: `POST /entries/9/delete, POST /imports/9/undo, GET /review, POST /review, GET /review/9, POST /review/9, GET /review/9/rejected,
		POST /documents, POST /documents/samples, POST /documents/9/delete, POST /mined/9/promote, POST /mined/9/reject,
		POST /api/v1/mined/9/promote, POST /api/v1/mined/9/reject, POST /api/v1/documents/files, POST /api/v1/documents/deletions,
		POST /api/v1/entries, PATCH /api/v1/entries/9, DELETE /api/v1/entries/9, POST /api/v1/documents, DELETE /api/v1/documents/9,
		POST /api/v1/imports, GET /api/v1/imports, GET /api/v1/imports/running, GET /api/v1/imports/9/rejected, POST /api/v1/imports/9/undo,
		GET /api/v1/suggestions, POST /api/v1/suggestions/decisions, POST /api/v1/suggestions/9/import, DELETE /api/v1/examples/9,
		POST /examples/9/delete, POST /read/keep`,
	access.Admin: `POST /dictionaries, POST /dictionaries/9, POST /dictionaries/9/delete, GET /tokens, POST /tokens, POST /tokens/9/revoke,
		GET /api/v1/backup, GET /api/v1/doctor,
		POST /api/v1/dictionaries, PATCH /api/v1/dictionaries/9, DELETE /api/v1/dictionaries/9, GET /api/v1/tokens, POST /api/v1/tokens, DELETE /api/v1/tokens/9`,
}

func TestWhoMayCallEachRoute(t *testing.T) {
	closed, public := newSite(t, dictionary.HideStarters, Config{}), newSite(t, dictionary.HideStarters, Config{Public: access.Visitor})
	var listed []string
	for least, routes := range routesByRole {
		for _, route := range regexp.MustCompile(`,\s*`).Split(routes, -1) {
			listed = append(listed, route)
			for role := range access.Admin + 1 {
				s, token, refusal := closed, role.String(), http.StatusForbidden
				if role <= access.Visitor {
					s, token, refusal = []*site{closed, public}[role], "", http.StatusUnauthorized
				}
				status := s.send(token, route, "").Code
				if refused := status == http.StatusUnauthorized || status == http.StatusForbidden; refused != (role < least) || refused && status != refusal || status >= 500 {
					t.Errorf("%s as %s: status %d", route, role, status)
				}
			}
		}
	}
	var document struct {
		OpenAPI string
		Paths   map[string]map[string]any
	}
	Must(0, json.Unmarshal(closed.send("", "GET /api/v1/openapi.json", "").Body.Bytes(), &document))
	for _, r := range closed.handler.(*echo.Echo).Routes() {
		if route := r.Method + " " + strings.ReplaceAll(r.Path, ":id", "9"); !slices.Contains(listed, route) {
			t.Errorf("%s is not in the table", route)
		}
		described := document.Paths[strings.ReplaceAll(r.Path, ":id", "{id}")][strings.ToLower(r.Method)] != nil
		if strings.HasPrefix(r.Path, apiPrefix) && !strings.Contains(r.Path, "openapi") && (!described || !strings.HasPrefix(document.OpenAPI, "3.1")) {
			t.Errorf("%s %s is not in an OpenAPI 3.1 document", r.Method, r.Path)
		}
	}
}

func TestReadingWithoutATokenIsOnlyForThisMachine(t *testing.T) {
	s := newSite(t, dictionary.HideStarters, Config{Loopback: true})
	for _, c := range []struct {
		header, value string
		status        int
	}{
		{"Host", "localhost", 200}, {"Host", "127.0.0.1:8417", 200}, {"Host", "[::1]:8417", 200},
		{"Host", "glossary.example:8417", 401}, {"Host", "localhost.example", 401}, {"Host", "127.0.0.1.example", 401},
		{"X-Forwarded-For", "192.0.2.1", 401}, {"Authorization", "Bearer wrong", 401}, {"Cookie", "longform8417=stale", 200},
	} {
		if got := s.send("", "GET /api/v1/lookup?q=x", "", c.header, c.value).Code; got != c.status {
			t.Errorf("%s: %s gave %d, want %d", c.header, c.value, got, c.status)
		}
	}
}

func TestOtherSitesMayNotWriteAndOnlyNamedOnesRead(t *testing.T) {
	const wiki, entry = "https://wiki.example", `{"abbreviation": "a", "definition": "b"}`
	s := newSite(t, dictionary.HideStarters, Config{Loopback: true, Origins: []string{wiki}})
	for _, c := range []struct {
		origin, route, body string
		status              int
		allowed             string
	}{
		{wiki, "GET /api/v1/lookup?q=x", "", 200, wiki},
		{wiki, "POST /api/v1/lookup", `{"queries": ["x"]}`, 200, wiki},
		{wiki, "POST /api/v1/entries", entry, 403, ""},
		{wiki, "GET /tokens", "", 200, ""},
		{"https://other.example", "GET /api/v1/lookup?q=x", "", 200, ""},
		{"https://other.example", "POST /documents/samples", "", 403, ""},
	} {
		w := s.send("", c.route, c.body, "Origin", c.origin, "Sec-Fetch-Site", "cross-site", "Cookie", "longform8417="+s.tokens["admin"])
		if allowed := w.Header().Get("Access-Control-Allow-Origin"); w.Code != c.status || allowed != c.allowed {
			t.Errorf("%s from %s: status %d, allowing %q", c.route, c.origin, w.Code, allowed)
		}
	}
}

func TestAPublicDictionaryKeepsItsDocumentsPrivate(t *testing.T) {
	newSite(t, dictionary.HideStarters, Config{Public: access.Visitor}).play([]exchange{
		{"editor", "POST /api/v1/documents", `{"name": "payroll", "text": "heart rate hrsecret"}`, 200, ""},
		{"editor", "POST /api/v1/entries", `{"abbreviation": "hr", "definition": "heart rate"}`, 201, ""},
		{"reader", "GET /?q=hr", "", 200, "payroll … secret"},
		{"", "GET /?q=hr", "", 200, "heart rate … !payroll … !secret … !1 document"},
		{"", "GET /entries/1", "", 200, "!payroll … !secret … !an-editor"},
		{"", "GET /api/v1/lookup?q=hr", "", 200, "!documents"},
		{"", "GET /api/v1/lookup?q=hr&document=payroll", "", 401, ""},
		{"", "GET /api/v1/candidates?q=hrscrt", "", 200, "!hrsecret"},
	})
}

func TestARevokedTokenStopsAtOnce(t *testing.T) {
	newSite(t, dictionary.HideStarters, Config{}).play([]exchange{
		{"admin", "POST /api/v1/tokens", `{"name": "an-editor", "role": "reader"}`, 409, "taken"},
		{"admin", "GET /api/v1/tokens", "", 200, `"name":"an-editor" … !lf_ … !hash`},
		{"admin", "DELETE /api/v1/tokens/2", "", 204, ""},
		{"editor", "GET /api/v1/dictionaries", "", 401, "revoked"},
	})
}
