package handlers

import (
	"net/url"
	"testing"

	"longform/dictionary"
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
