package handlers

import (
	"fmt"
	"html"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"longform/dictionary"
	"longform/internal/paging"
	. "longform/internal/testkit"
)

func TestFormsWorkWithoutScripts(t *testing.T) {
	newSite(t, dictionary.HideStarters, Config{Loopback: true}).play([]exchange{
		{"admin", "POST /dictionaries", "name=team&priority=3", 303, "done=saved"},
		{"editor", "GET /entries/new?abbreviation=CI", "", 200, `value="CI" … value="team"`},
		{"editor", "POST /entries/new", "abbreviation=CI&definition=+&notes=typed", 422, "The definition is empty. … typed"},
		{"editor", "POST /entries/new", "abbreviation=CI&definition=continuous+integration&domains=a,+b", 303, "/entries/1"},
		{"editor", "POST /entries/1/edit", "warning=Careful&was-domains=a,+b", 303, "/entries/1"},
		{"editor", "POST /entries/1/edit", "notes=from+a+form+opened+before+the+warning", 303, "/entries/1"},
		{"", "GET /?q=integ", "", 200, "continuous <mark>integ</mark>ration … easy to misread"},
		{"", "POST /entries/1/vote", "value=1", 303, "/entries/1"},
		{"", "GET /entries/1", "", 200, `aria-pressed="true" … Careful … <del dir="auto">a, b</del> … Suggest a correction`},
		{"", "POST /entries/1/edit", "abbreviation=CI&definition=confidence+interval&warning=Careful", 303, "done=suggested"},
		{"editor", "GET /review", "", 200, "1 waiting … confidence interval"},
		{"editor", "POST /review", "id=1&id=7&decision=approve", 409, "Suggestion 7 … Nothing is waiting"},
		{"admin", "POST /dictionaries/1", "name=renamed&priority=1&enabled=on", 303, ""},
		{"", "GET /browse?letter=c", "", 200, "confidence interval"},
		{"", "GET /dictionaries", "", 200, "renamed … 1 entry … !Delete"},
		{"editor", "POST /entries/1/delete", "", 303, "done=deleted"},
		{"", "GET /?q=CI", "", 200, "No dictionary lists"},
		{"admin", "POST /dictionaries/1/delete", "", 303, ""},
		{"admin", "POST /tokens", "name=bo&role=editor", 200, "lf_"},
		{"", "GET /reference", "", 200, "/api/v1/documents … results.abbreviation … --json"},
		{"", "GET /nowhere", "", 404, "Not found"},
	})
}

func TestSignInStaysOnThisSite(t *testing.T) {
	s := newSite(t, dictionary.HideStarters, Config{})
	for next, want := range map[string]string{"/review?offset=50": "/review?offset=50", "//other.example": "/", `/\other.example`: "/", "https://other.example": "/"} {
		w := s.send("", "POST /sign-in", url.Values{"token": {s.tokens["editor"]}, "next": {next}}.Encode())
		if cookies := w.Result().Cookies(); w.Header().Get("Location") != want || len(cookies) != 1 || !cookies[0].HttpOnly {
			t.Errorf("%s: went to %s with %v", next, w.Header().Get("Location"), cookies)
		}
	}
	s.play([]exchange{{"", "POST /sign-in", "token=wrong", 401, "wrong or has been revoked"}})
}

func TestMarkupStaysText(t *testing.T) {
	const markup, safe = `<img src=x>`, "&lt;img … !<img"
	entry := `{"abbreviation": "` + markup + `", "definition": "` + markup + ` b", "notes": "` + markup + `", "dictionary": "` + markup + `"}`
	query := url.QueryEscape(markup)
	newSite(t, dictionary.HideStarters, Config{Loopback: true}).play([]exchange{
		{"editor", "POST /api/v1/entries", entry, 201, ""},
		{"editor", "POST /api/v1/suggestions", entry, 202, ""},
		{"editor", "POST /api/v1/documents", `{"name": "` + markup + `", "text": "a ` + markup + ` b"}`, 200, ""},
		{"editor", "GET /?q=" + query + "&document=" + query, "", 200, safe},
		{"editor", "GET /?q=x&dictionary=" + query + "2", "", 404, safe},
		{"editor", "GET /entries/1", "", 200, safe},
		{"editor", "GET /entries/1/edit", "", 200, safe},
		{"editor", "GET /browse?letter=%23", "", 200, safe},
		{"admin", "GET /dictionaries", "", 200, safe},
		{"editor", "GET /review", "", 200, safe},
		{"editor", "GET /documents?q=img", "", 200, safe},
		{"editor", "GET /documents/1", "", 200, safe},
	})
}

func TestTheReaderKeepsMarkupAsText(t *testing.T) {
	form := url.Values{"name": {`a"<b>.txt`}, "text": {"<img src=x> We run a zebra quota exchange (ZQE). </textarea> The ZQE and the QXJ stop."}}.Encode()
	newSite(t, dictionary.HideStarters, Config{Loopback: true}).play([]exchange{
		{"", "POST /read", form, 200, "&lt;img … !<img … &lt;/textarea&gt; … !<b>.txt"},
		{"", "POST /read/download?as=html", form, 200, `&lt;img … !<img … The <abbr title="zebra quota exchange">ZQE</abbr> and the QXJ`},
		{"", "POST /read/download?as=text", form, 200, "The zebra quota exchange and the QXJ"},
		{"", "GET /api/v1/overview", "", 200, `"documents":0 … !waiting`},
		{"editor", "POST /read/keep", form + "&save-as=kept", 303, "/read?document=1"},
		{"editor", "POST /read/keep", form + "&save-as=kept", 303, "/read?document=2"},
		{"editor", "POST /read/keep", form, 303, "/read?document=3"},
		{"", "GET /documents", "", 200, ">kept< … kept (2) … >pasted text<"},
		{"", "POST /read/download", "text=the+ZQE+(zebra+quota+exchange)+ZQE+ZQE&code=31+34+99+999", 200, "exchange) ZQE zebra"},
		{"", "GET /abbreviation?q=ZQE", "", 200, "zebra quota exchange … !<img"},
		{"", "GET /opensearch.xml", "", 200, `template="http://localhost:8417/?q={searchTerms}"`},
	})
}

func TestEveryPageShowsACurlCommandThatWorks(t *testing.T) {
	Program(t, "curl")
	s := newSite(t, dictionary.SeedStarters, Config{Loopback: true})
	s.play([]exchange{
		{"editor", "POST /api/v1/documents", `{"name": "it's $HOME", "text": "We run a zebra quota exchange (ZQE)."}`, 200, ""},
		{"editor", "POST /api/v1/suggestions/files?filename=a.csv", "A,alpha", 202, ""},
	})
	server, work := httptest.NewServer(s.handler), t.TempDir()
	defer server.Close()
	Must(0, os.WriteFile(filepath.Join(work, "notes.txt"), []byte("Pt is s/p CABG."), 0o600))
	mined := Must(s.folder.Corpus.MinedSenses(paging.Window{Limit: 1})).Results[0].ID
	for path, holds := range map[string]string{
		"/": "read-copy", "/?q=C%2B%2B%27&match=prefix": `"total":0`, "/browse?letter=R": "RAM", "/abbreviation?q=ZQE": "it's $HOME", "/read": "status post", "/read?document=1": "zebra",
		"/overview": `"documents":1`, "/undefined": "results", "/entries/1": `"id":1`, "/entries/new": "RCU", "/dictionaries": "starter-chat", "/import": "results",
		"/review": "a.csv", "/review/1": `"dry_run":true`, "/documents": "$HOME", "/documents?q=zebra": "snippet", "/documents/1": "weight", "/mined": "ZQE",
		fmt.Sprint("/mined/", mined): "evidence", "/tokens": "an-editor", "/reference": "openapi",
	} {
		page := s.send("admin", "GET "+path, "", "Host", server.Listener.Addr().String()).Body.String()
		_, command, _ := strings.Cut(page, "with curl</summary><pre>")
		command, _, _ = strings.Cut(command, "</pre>")
		shell := exec.CommandContext(t.Context(), "sh", "-ec", strings.ReplaceAll(html.UnescapeString(command), "curl '", "curl --fail -sS '"))
		shell.Dir, shell.Env = work, []string{"PATH=" + os.Getenv("PATH"), "LONGFORM_TOKEN=" + s.tokens["admin"]}
		if output, err := shell.CombinedOutput(); err != nil || !strings.Contains(string(output), holds) {
			t.Errorf("%s: %s gave %v and %.300s", path, command, err, output)
		}
	}
}
