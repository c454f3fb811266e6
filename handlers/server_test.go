package handlers

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"longform/dictionary"
	"longform/internal/access"
	"longform/internal/folder"
	. "longform/internal/testkit"
)

// A site is the handlers on a real data folder, with a token for each role.
type site struct {
	t       *testing.T
	folder  *folder.Folder
	handler http.Handler
	tokens  map[string]string
	log     bytes.Buffer
}

func newSite(t *testing.T, starters dictionary.Starters, config Config) *site {
	s := &site{t: t, tokens: map[string]string{}}
	config.Log = slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelInfo}))
	s.folder = Must(folder.Open(t.Context(), t.TempDir(), folder.Options{Starters: starters, Log: config.Log}))
	t.Cleanup(func() {
		if err := s.folder.Close(); err != nil || s.log.Len() > 0 {
			t.Errorf("closing: %v; the log: %s", err, &s.log)
		}
	})
	for _, role := range []access.Role{access.Reader, access.Editor, access.Admin} {
		s.tokens[role.String()] = Must(s.folder.Tokens.Create(t.Context(), "an-"+role.String(), role.String())).Secret
	}
	s.handler = New(s.folder, config)
	return s
}

// send makes a request as the holder of a role's token, or with none. Headers alternate names and values.
func (s *site) send(role, route, body string, headers ...string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(route, " ")
	r := httptest.NewRequestWithContext(s.t.Context(), method, "http://localhost:8417"+target, strings.NewReader(body))
	if body != "" {
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d does, whatever the body is
	}
	if role != "" {
		r.Header.Set("Authorization", "Bearer "+s.tokens[role])
	}
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	w := httptest.NewRecorder()
	s.handler.ServeHTTP(w, r)
	return w
}

// An exchange is a request and what its reply must hold. A part after "!" must be absent.
type exchange struct {
	role, route, body string
	status            int
	holds             string // parts, separated by " … "
}

func (s *site) play(exchanges []exchange) {
	s.t.Helper()
	for _, e := range exchanges {
		w := s.send(e.role, e.route, e.body)
		body := w.Header().Get("Location") + string(Must(io.ReadAll(w.Body)))
		if w.Code != e.status {
			s.t.Fatalf("%s: status %d, want %d: %.600s", e.route, w.Code, e.status, body)
		}
		for part := range strings.SplitSeq(e.holds, " … ") {
			if absent, negated := strings.CutPrefix(part, "!"); strings.Contains(body, absent) == negated {
				s.t.Errorf("%s: want %q in %.1500s", e.route, part, body)
			}
		}
		if kind := w.Header().Get("Content-Type"); w.Code >= 400 && strings.Contains(e.route, apiPrefix) && kind != "application/problem+json" {
			s.t.Errorf("%s: an error of type %s", e.route, kind)
		}
	}
}
