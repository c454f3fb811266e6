package handlers

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"longform/dictionary"
	"longform/internal/access"
	"longform/internal/expand"
	"longform/internal/paging"
	. "longform/internal/testkit"
)

func TestEntriesAndDictionaries(t *testing.T) {
	const rcu = `{"abbreviation": "I/O", "definition": "input/output", "dictionary": "team", "domains": ["computing"]}`
	newSite(t, dictionary.HideStarters, Config{Loopback: true}).play([]exchange{
		{"", "GET /api/v1/lookup?q=x", "", 200, `{"total":0,"results":[]}`},
		{"editor", "POST /api/v1/entries", rcu, 201, `"id":1 … "dictionary":"team"`},
		{"editor", "POST /api/v1/entries", rcu, 200, `"id":1`},
		{"editor", "POST /api/v1/entries", `{"abbreviation": "I/O", "definition": "industrial/organizational"}`, 201, `"dictionary":"default"`},
		{"editor", "POST /api/v1/entries", `{"abbreviation": "x"}`, 422, "definition"},
		{"editor", "POST /api/v1/entries", `{"abbreviation": "x", "definition": "y", "note": "z"}`, 422, "note"},
		{"editor", "POST /api/v1/entries", "{\"abbreviation\": \"x\", \"definition\": \"caf\xe9\"}", 400, "UTF-8"},
		{"", "GET /api/v1/lookup?q=i%2Fo&limit=1", "", 200, `"total":2 … input/output … "match":"exact" … !industrial`},
		{"admin", "PATCH /api/v1/dictionaries/2", `{"name": "psychology", "priority": 5}`, 200, `"entries":1`},
		{"admin", "PATCH /api/v1/dictionaries/2", `{"name": "TEAM"}`, 409, "already"},
		{"", "GET /api/v1/lookup?q=i%2Fo&limit=1", "", 200, `"dictionary":"psychology"`},
		{"admin", "PATCH /api/v1/dictionaries/2", `{"enabled": false}`, 200, `"priority":5`},
		{"", "GET /api/v1/lookup?q=i%2Fo", "", 200, `"total":1`},
		{"", "GET /api/v1/lookup?q=i%2Fo&dictionary=team&dictionary=psychology", "", 200, `"total":2`},
		{"", "GET /api/v1/lookup?q=x&dictionary=none", "", 404, `no dictionary named`},
		{"", "GET /api/v1/lookup?q=x&limit=10001", "", 422, "limit"},
		{"", "GET /api/v1/lookup?q=%20", "", 422, "empty"},
		{"", "POST /api/v1/lookup?match=exact", `{"queries": ["I/O", " ", "none"]}`, 200, `"error":"the query is empty" … {"query":"I/O","total":1, … {"query":"none","total":0,`},
		{"editor", "PATCH /api/v1/entries/1", `{"notes": "disks"}`, 200, `"notes":"disks" … computing`},
		{"", "GET /api/v1/entries/1/history", "", 200, `"author":"an-editor","action":"edit" … "after":"disks"`},
		{"", "GET /api/v1/export?dictionary=team&format=json", "", 200, `"notes":"disks"`},
		{"", "GET /api/v1/export?format=doc", "", 422, "csv"},
		{"", "GET /api/v1/browse?letter=i", "", 200, `"definitions":["input/output"]`},
		{"editor", "DELETE /api/v1/entries/1", "", 204, ""},
		{"", "GET /api/v1/entries/1", "", 404, "no entry"},
		{"admin", "DELETE /api/v1/dictionaries/2", "", 204, ""},
		{"", "GET /api/v1/dictionaries", "", 200, `"total":1 … "entries":0`},
		{"", "GET /api/v1/nothing", "", 404, "Not Found"},
	})
}

func TestImportsAndReview(t *testing.T) {
	const file = "Our terms\n\nCode;Meaning;Owner\nCI;continuous integration;ops\nPR;;dev\n"
	newSite(t, dictionary.HideStarters, Config{Loopback: true}).play([]exchange{
		{"editor", "POST /api/v1/imports?filename=ops.csv&dryrun=true", file, 422, "unknown query parameter"},
		{"editor", "POST /api/v1/imports?filename=ops.csv&dry_run=true", file, 200, `"added":1 … "row":5,"reason":"the definition is empty" … "definition":"Meaning" … !"id"`},
		{"editor", "POST /api/v1/imports?filename=ops.csv&strict=true", file, 422, "row 5"},
		{"editor", "POST /api/v1/imports?filename=ops.csv&strict=true&dry_run=true", file, 200, `"refusal":"the import is strict`},
		{"editor", "POST /api/v1/imports?filename=ops.csv&dry_run", file, 422, "dry_run=true"},
		{"editor", "POST /api/v1/imports?dictionary=R;D", file, 422, "percent-encode"},
		{"editor", "POST /api/v1/imports", "", 422, "empty"},
		{"", "GET /api/v1/dictionaries", "", 200, `"total":0`},
		{"editor", "POST /api/v1/imports?filename=ops.csv", file, 200, `"id":1,"dictionary":"ops"`},
		{"", "GET /api/v1/lookup?q=CI", "", 200, `"extra":{"Owner":"ops"}`},
		{"editor", "GET /api/v1/imports/1/rejected", "", 200, "PR,,, … dev,row 5: the definition is empty"},
		{"editor", "PATCH /api/v1/entries/1", `{"notes": "mine"}`, 200, ""},
		{"editor", "POST /api/v1/imports/1/undo", "", 409, "CI (entry 1)"},
		{"editor", "POST /api/v1/imports/1/undo?edits=keep", "", 200, `"removed":0 … "notes":"mine"`},
		{"editor", "GET /api/v1/imports", "", 200, `"author":"an-editor" … "undone":true`},

		{"", "POST /api/v1/suggestions", `{"abbreviation": "CI", "definition": "confidence interval", "dictionary": "ops"}`, 202, `"id":1`},
		{"reader", "POST /api/v1/entries/1/corrections", `{"notes": "theirs"}`, 202, `"kind":"correction"`},
		{"reader", "POST /api/v1/suggestions/files?filename=more.csv", file, 202, `"dictionary":"more"`},
		{"", "GET /api/v1/lookup?q=CI", "", 200, `"total":1 … !theirs`},
		{"editor", "GET /api/v1/suggestions", "", 200, `"total":3 … "conflicts":[{"id":1 … "before":"mine","after":"theirs"`},
		{"editor", "POST /api/v1/suggestions/3/import?dry_run=true&column=definition%3DOwner", "", 200, `"added":2 … "definition":"dev"`},
		{"editor", "POST /api/v1/suggestions/decisions", `{"ids": [1, 2], "decision": "approve"}`, 200, "!error"},
		{"editor", "POST /api/v1/suggestions/decisions", `{"ids": [3], "decision": "reject"}`, 200, "!error"},
		{"", "GET /api/v1/lookup?q=CI", "", 200, `"total":2 … theirs`},
		{"", "PUT /api/v1/entries/2/vote", `{"value": 1}`, 200, `{"votes":1}`},
		{"", "GET /api/v1/lookup?q=CI&limit=1", "", 200, `confidence interval … "votes":1`},
	})
}

func TestDocuments(t *testing.T) {
	newSite(t, dictionary.HideStarters, Config{Loopback: true}).play([]exchange{
		{"editor", "POST /api/v1/documents", `{"name": "a", "text": "old"}`, 200, `"added":1`},
		{"editor", "POST /api/v1/documents", `[{"name": "a", "text": "🚀 <b>IT</b> backlog"}, {"name": "b", "text": "heart rate", "domain": "Medicine"}]`, 200, `"added":1,"replaced":1`},
		{"editor", "POST /api/v1/documents", `{"name": "a", "body": "oops"}`, 422, "has no text"},
		{"", "GET /api/v1/search?q=IT", "", 200, `"document":"a" … "snippet":"🚀 <b>IT</b> backlog","highlights":[[5,7]]`},
		{"", "GET /api/v1/search?q=heart&domain=law", "", 200, `"total":0,"results":[]`},
		{"", "GET /api/v1/search?q=heart&domain=medicine", "", 200, `"total":1`},
		{"", "GET /api/v1/tfidf?document=a", "", 200, `[{"term":"backlog","weight":1}]`},
		{"", "GET /api/v1/tfidf?document=z", "", 404, "no document"},
		{"", "GET /api/v1/candidates?q=bkg&document=a&rank=tfidf&limit=1", "", 200, `"word":"backlog","score":1,"tfidf":1`},
		{"editor", "POST /api/v1/entries", `{"abbreviation": "HR", "definition": "heart rate"}`, 201, ""},
		{"", "GET /api/v1/entries/1/documents", "", 200, `"document":"b" … "score":0.7071`},
		{"editor", "DELETE /api/v1/documents/3", "", 204, ""},
		{"editor", "DELETE /api/v1/documents/3", "", 404, "no document"},
		{"", "GET /api/v1/documents", "", 200, `"total":1`},
	})
}

func TestLimits(t *testing.T) {
	s := newSite(t, dictionary.HideStarters, Config{Loopback: true})
	s.play([]exchange{
		{"editor", "POST /api/v1/entries", `{"abbreviation": "a", "definition": "b"}`, 201, ""},
		{"editor", "POST /api/v1/entries", strings.Repeat(" ", maxBody+1), 413, "limit"},
		{"reader", "POST /api/v1/suggestions/files", strings.Repeat(" ", maxReadersUpload+1), 413, "16 MiB"},
		{"", "GET /api/v1/lookup?q=" + strings.Repeat("x", 1001), "", 422, "1000 characters"},
	})
	for sent := 0; s.send("", "PUT /api/v1/entries/1/vote", `{"value": 1}`).Code != http.StatusTooManyRequests; sent++ {
		if sent > 5000 {
			t.Fatal("votes are not limited")
		}
	}
	s.play([]exchange{{"reader", "PUT /api/v1/entries/1/vote", `{"value": 1}`, 200, `{"votes":2}`}})
}

func TestMicrosoftsExcludedAcronymsAreKeptButNotShown(t *testing.T) {
	const file = "Acronym,Stands for,Url,Description,State\nOLD,obsolete thing,,,Excluded\nOK,fine,,,Published\n"
	newSite(t, dictionary.HideStarters, Config{Loopback: true}).play([]exchange{
		{"editor", "POST /api/v1/imports", file, 200, `"added":2`},
		{"editor", "POST /api/v1/imports", file, 200, `"unchanged":2`},
		{"", "GET /api/v1/lookup?q=O", "", 200, `"total":1 … fine`},
		{"", "GET /api/v1/export?format=microsoft", "", 200, "OLD,obsolete thing,,,Excluded"},
	})
}

func TestExtractionAndMinedSenses(t *testing.T) {
	const page = `<p>🚀 The zebra quota exchange (ZQX) and a <abbr title="no letter fits">ZQM</abbr>.`
	s := newSite(t, dictionary.HideStarters, Config{Public: access.Visitor})
	s.play([]exchange{
		{"", "POST /api/v1/extract", `{"text": "🚀 heart rate (HR)"}`, 200, `"abbreviation":{"start":14,"end":16,"text":"HR"},"long_form":{"start":2,"end":12,`},
		{"", "POST /api/v1/extract", `{"text": ""}`, 200, `{"abbreviations":[],"long_forms":[],"pairs":[]}`},
		{"reader", "POST /api/v1/extract/files?filename=a.html", page, 200, `"text":"🚀 The zebra … "text":"no letter fits"},"confidence":1`},
		{"editor", "POST /api/v1/documents/files?filename=a.html&domain=zoo", page, 200, `"added":1`},
		{"editor", "POST /api/v1/documents/files?filename=a.xml", "<a/>", 422, "not a JATS article"},
		{"reader", "GET /api/v1/lookup?q=zqx&domain=zoo", "", 200, `"dictionary":"mined" … "documents":1,"evidence":[{"document_id":1,"document":"a.html","sentence":"🚀 The zebra`},
		{"reader", "GET /?q=zqx", "", 200, "defined in 1 document … <mark>zebra quota exchange</mark>"},
		{"", "GET /api/v1/lookup?q=zqx", "", 200, `"total":0 … !ZQM`},
		{"", "GET /api/v1/browse?letter=z", "", 200, `"total":0`},
		{"", "GET /api/v1/lookup?q=zqx&dictionary=mined", "", 404, ""},
	})
	senses := Must(s.folder.Corpus.MinedSenses(paging.Window{Limit: 2})).Results
	zqm, zqx := fmt.Sprint(senses[0].ID), fmt.Sprint(senses[1].ID)
	s.play([]exchange{
		{"reader", "GET /entries/" + zqx, "", 303, "/mined/" + zqx},
		{"editor", "GET /mined/" + zqx, "", 200, "Promote … a.html"},
		{"editor", "POST /api/v1/mined/" + zqx + "/promote?dictionary=team", "", 201, `"id":1`},
		{"reader", "GET /api/v1/lookup?q=zqx", "", 200, `"total":1 … "id":1, … "mined":{"id":` + zqx},
		{"", "GET /api/v1/lookup?q=zqx", "", 200, `zebra … !mined … !a.html`},
		{"editor", "POST /mined/" + zqm + "/reject", "", 303, ""},
		{"reader", "GET /mined", "", 200, "ZQX … !ZQM"},
		{"editor", "POST /api/v1/documents/deletions", `{"ids": [1]}`, 204, ""},
		{"reader", "GET /api/v1/lookup?q=zq", "", 200, `"total":1 … !mined`},
	})
}

func TestExpansionAndExamples(t *testing.T) {
	const question = `{"text": "We sent the MS to the journal."}`
	const example = `[{"text": "Private. We sent the MS to the journal. Also private.", "start": 21, "end": 23, "definition": "manuscript"}]`
	s := newSite(t, dictionary.SeedStarters, Config{Loopback: true})
	s.play([]exchange{
		{"", "POST /api/v1/expand", question, 200, `"start":12,"end":14,"text":"MS" … "sure":false … !manuscript`},
		{"", "POST /api/v1/examples", example, 202, `"pending":1`},
		{"", "POST /api/v1/expand", question, 200, `!manuscript`},
		{"editor", "GET /api/v1/suggestions", "", 200, `"kind":"example" … "opening":"We sent the " … !rivate`},
		{"editor", "GET /review", "", 200, `<mark>MS</mark> to the journal.`},
		{"editor", "POST /api/v1/suggestions/decisions", `{"ids": [1], "decision": "approve"}`, 200, `!error`},
		{"", "POST /api/v1/expand", question, 200, `"definition":"manuscript" … "sure":true,"source":"example" … approved by an-editor`},
		{"editor", "POST /api/v1/examples", strings.Replace(example, "manuscript", "mass spectrometry", 1), 200, `"added":1,"new_senses":0`},
		{"", "POST /api/v1/expand", `{"text": "We sent the MS to the journal.", "write": "rewritten"}`, 200, `"text":"We sent the mass spectrometry to the journal."`},
		{"editor", "POST /api/v1/examples", strings.Replace(example, "23", "230", 1), 422, `example 1: the span`},
		{"editor", "POST /api/v1/examples", strings.Replace(example, "manuscript", " ", 1), 422, `example 1: the definition is empty`},
		{"", "GET /api/v1/examples", "", 200, `"total":1 … "definition":"mass spectrometry"`},
		{"", "POST /api/v1/expand", `{"text": "MS", "spans": [[1, 0]]}`, 422, "not within"},
		{"", "POST /api/v1/expand", `{"text": "MS", "spans": [[0]]}`, 422, "spans"},
		{"", "POST /api/v1/expand/files?filename=a.jsonl", `{"text": "one CPU"}` + "\n" + `{"text": "no more"}`, 200, `central processing unit … "expansions":[]}`},
	})
	s.handler = New(s.folder, Config{Public: access.Visitor, Outside: &expand.Outside{}, Log: slog.Default()})
	s.play([]exchange{
		{"", "POST /api/v1/expand", question, 200, `!"source":"example" … !journal`},
		{"", "POST /api/v1/expand", `{"text": "MS", "consult": true}`, 401, "token"},
		{"editor", "DELETE /api/v1/examples/2", "", 204, ""},
		{"reader", "GET /api/v1/examples", "", 200, `"total":0`},
	})
}

func TestARequestWhoseCallerHasGoneDoesNothing(t *testing.T) {
	s := newSite(t, dictionary.HideStarters, Config{})
	gone, leave := context.WithCancel(t.Context())
	leave()
	for path, body := range map[string]string{
		"imports": "A,alpha", "documents": `{"name": "a", "text": "b"}`, "entries": `{"abbreviation": "a", "definition": "b"}`,
		"expand": `{"text": "an RCU"}`, "check": `{"text": "an RCU"}`, "lookup": `{"queries": ["a"]}`,
	} {
		r, w := httptest.NewRequestWithContext(gone, http.MethodPost, apiPrefix+"/"+path, strings.NewReader(body)), httptest.NewRecorder()
		r.Header.Set("Authorization", "Bearer "+s.tokens["editor"])
		if s.handler.ServeHTTP(w, r); w.Code != http.StatusRequestTimeout {
			t.Errorf("%s: status %d", path, w.Code)
		}
	}
	s.play([]exchange{{"editor", "GET /api/v1/overview", "", 200, `"entries":0,"documents":0`}})
}

func TestStrangersLargeBodiesShareOneAllowance(t *testing.T) {
	s := newSite(t, dictionary.HideStarters, Config{Public: access.Visitor})
	var senders sync.WaitGroup
	var open []*io.PipeWriter
	for range strangersBodies / maxText {
		body, w := io.Pipe()
		senders.Go(func() {
			s.handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodPost, apiPrefix+"/extract", body))
		})
		Must(w.Write([]byte("{"))) // it returns once the handler reads
		open = append(open, w)
	}
	large := `{"text": "` + strings.Repeat(" ", smallBody) + `"}`
	s.play([]exchange{{"", "POST /api/v1/extract", large, 429, "64 MiB"}, {"", "POST /api/v1/extract", `{"text": "a"}`, 200, ""}, {"reader", "POST /api/v1/extract", large, 200, ""}})
	for _, w := range open {
		Must(0, w.Close())
	}
	senders.Wait()
	s.play([]exchange{{"", "POST /api/v1/extract", large, 200, ""}})
}
