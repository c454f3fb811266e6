package expand_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"longform/dictionary"
	"longform/internal/expand"
	. "longform/internal/testkit"
)

const note = "Record 88231 of ann@example.org, seen 2027-01-02: the ZQR fell to 4.5mg after surgery. A zebra quota (ZQ) rose."

// standIn is a service that answers as told, and keeps what it was sent.
func standIn(t *testing.T, answer http.HandlerFunc) (url string, sent chan string) {
	sent = make(chan string, 20)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent <- fmt.Sprint(r.Method, " ", r.URL, " ", r.Header.Get("Authorization"), " ", string(Must(io.ReadAll(r.Body))))
		answer(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, sent
}

func replying(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { Must(io.WriteString(w, body)) }
}

func saying(content string) http.HandlerFunc {
	return replying(fmt.Sprintf(`{"choices": [{"message": {"role": "assistant", "content": %s}}]}`, Must(json.Marshal(content))))
}

func TestAChatModelIsAskedOnlyAboutUnsureUses(t *testing.T) {
	f := newFixture(t, dictionary.HideStarters)
	url, sent := standIn(t, saying("```json\n{\"definition\": \"zinc quenching rate\"}\n```"))
	reply := f.expect(expand.Request{Text: note, Outside: &expand.Outside{ChatURL: url + "/v1/", ChatModel: "small", ChatKey: "key"}}, "ZQR~zinc quenching rate; ZQ=zebra quota")
	if reply.Expansions[0].Source != expand.FromModel || len(reply.Notes) > 0 || len(sent) != 1 {
		t.Fatalf("%d requests gave %+v, %v", len(sent), reply.Expansions[0].Meaning, reply.Notes)
	}
	request := <-sent
	if !strings.HasPrefix(request, "POST /v1/chat/completions Bearer key ") || !strings.Contains(request, "Record of seen the ZQR fell to after surgery.") || !strings.Contains(request, "json_object") {
		t.Errorf("it was sent %s", request)
	}
}

func TestPrivateTokensStayHere(t *testing.T) {
	f := newFixture(t, dictionary.HideStarters)
	url, sent := standIn(t, saying(`{"definition": null}`))
	f.expect(expand.Request{
		Text:    "See www.clinic.example/jane and `hunter two` or key=word for the ZQR now. Case JONES-XQW-1980 shut.",
		Outside: &expand.Outside{ChatURL: url},
	}, "ZQR?; JONES-XQW?")
	if request := <-sent; len(sent) > 0 || !strings.Contains(request, `Context: See and or for the ZQR now. Case shut."`) {
		t.Errorf("it was sent %s and %d more", request, len(sent))
	}
}

func TestAWebSearchFeedsMining(t *testing.T) {
	f := newFixture(t, dictionary.HideStarters)
	url, sent := standIn(t, replying(`{"results": [{"title": "Zinc Quenching Rate", "content": "The zinc quenching rate (ZQR) falls after surgery."}, {"title": "Surgery"}]}`))
	reply := f.expect(expand.Request{Text: note, Outside: &expand.Outside{SearchURL: url}}, "ZQR*zinc quenching rate; ZQ=zebra quota")
	if request := <-sent; reply.Expansions[0].Source != expand.FromWeb || !strings.HasPrefix(request, "GET /search?format=json&q=ZQR+record+seen+fell+surgery") {
		t.Errorf("%s gave %+v", request, reply.Expansions[0].Meaning)
	}
}

func TestTheLocalAnswerStandsWhenAServiceFails(t *testing.T) {
	f := newFixture(t, dictionary.HideStarters)
	f.list("team", "ZQR,zero quota rule\nZQR,zone query reply\n")
	for want, answer := range map[string]http.HandlerFunc{
		"429": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) },
		"307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		},
		"in time":           func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"could not be read": replying(`{"choices": []}`),
	} {
		url, sent := standIn(t, answer)
		outside := &expand.Outside{ChatURL: url, SearchURL: url, Timeout: map[bool]time.Duration{true: 200 * time.Millisecond}[want == "in time"]}
		reply := f.expect(expand.Request{Text: "The ZQR and the XQY.", Outside: outside}, "ZQR~zero quota rule; XQY?")
		if notes := strings.Join(reply.Notes, " "); strings.Count(notes, want) != 2 || strings.Contains(notes, "ZQR") || len(sent) > 2 {
			t.Errorf("after %d requests: %q, want %q from both", len(sent), notes, want)
		}
	}
	for content, want := range map[string]string{`{"definition": "something else"}`: "does not fit", "I think it is a rule.": "could not be read", `{"definition": null}`: ""} {
		url, _ := standIn(t, saying(content))
		reply := f.expect(expand.Request{Text: "The ZQR.", Outside: &expand.Outside{ChatURL: url}}, "ZQR~zero quota rule")
		if notes := strings.Join(reply.Notes, ""); !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("%s: the notes are %q", content, notes)
		}
	}
}
