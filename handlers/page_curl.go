package handlers

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"
)

// curlFor returns the commands that fetch what a page shows, or nothing for a page that is only a form.
func (s *server) curlFor(c echo.Context, page string, data any) string {
	command := func(path string, query url.Values, more string) string {
		address := s.baseURL(c) + apiPrefix + strings.TrimSuffix(path+"?"+query.Encode(), "?")
		if callerOf(c.Request().Context()).SignedIn {
			more += " \\\n  -H \"Authorization: Bearer $LONGFORM_TOKEN\""
		}
		return "curl " + quoteForShell(address) + more
	}
	// get passes on those of the page's own parameters that the endpoint shares.
	get := func(path string, shared ...string) string {
		query := url.Values{}
		for _, name := range append(shared, "offset") {
			if value := c.QueryParam(name); value != "" {
				query.Set(name, value)
			}
		}
		return command(path, query, "")
	}
	id := url.PathEscape(c.Param("id"))
	switch page {
	case "search":
		if strings.TrimSpace(c.QueryParam("q")) == "" {
			return command("/lookup", url.Values{"q": {"RCU"}}, "")
		}
		return get("/lookup", "q", "match", "in", "document", "dictionary", "domain", "language")
	case "browse":
		view := data.(map[string]any)
		return command("/browse", url.Values{"letter": {view["Letter"].(string)}, "dictionary": c.QueryParams()["dictionary"], "offset": c.QueryParams()["offset"]}, "")
	case "documents":
		if strings.TrimSpace(c.QueryParam("q")) != "" {
			return get("/search", "q")
		}
		return get("/documents")
	case "document":
		return get("/documents/"+id) + "\n" + command("/tfidf", url.Values{"document": {data.(map[string]any)["Name"].(string)}}, "")
	case "paste", "read":
		if indexed := data.(readView).Source.DocumentID; indexed != 0 {
			return command(fmt.Sprintf("/documents/%d/expansions", indexed), nil, "")
		}
		file := url.Values{"filename": {"notes.txt"}}
		return command("/expand/files", file, " --data-binary @notes.txt") + "\n" + command("/check/files", file, " --data-binary @notes.txt")
	case "entry-form":
		return command("/entries", nil, ` -d '{"abbreviation": "RCU", "definition": "read-copy update"}'`)
	case "preview":
		query := c.Request().URL.Query()
		query.Set("dry_run", "true")
		return command("/suggestions/"+id+"/import", query, " -X POST")
	case "abbreviation":
		return get("/usage", "q", "dictionary", "domain", "language")
	}
	if path := map[string]string{
		"entry": "/entries/" + id, "dictionaries": "/dictionaries", "import": "/imports", "review": "/suggestions", "mined-list": "/mined", "mined": "/mined/" + id,
		"tokens": "/tokens", "overview": "/overview", "undefined": "/undefined", "reference": "/openapi.json",
	}[page]; path != "" {
		return get(path)
	}
	return ""
}

func quoteForShell(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
