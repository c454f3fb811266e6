package expand

import (
	"net/http"
	"net/url"
	"strings"

	"longform/internal/text"
)

// A search reads so many results, and so many bytes of each.
const webResults, webResultBytes = 30, 2000

// searchWeb mines the snippets that SearXNG finds for a window.
func (r *reader) searchWeb(g *group, window string) ([]candidate, error) {
	m := r.newMiner(g)
	if m == nil {
		return nil, nil
	}
	words := []string{g.spelling}
	for _, term := range text.Terms(window) {
		if len(words) <= searchedWords && !strings.EqualFold(term, g.spelling) {
			words = append(words, term)
		}
	}
	var reply struct {
		Results *[]struct{ Title, Content string }
	}
	address := strings.TrimSuffix(strings.TrimSuffix(r.Outside.SearchURL, "/"), "/search") + "/search?" + url.Values{"q": {strings.Join(words, " ")}, "format": {"json"}}.Encode()
	if err := r.Outside.call(r.ctx, http.MethodGet, address, "", nil, &reply); err != nil {
		return nil, err
	} else if reply.Results == nil {
		return nil, errMalformed
	}
	for _, result := range (*reply.Results)[:min(len(*reply.Results), webResults)] {
		snippet := result.Title + "\n\n" + result.Content
		m.minePassage(strings.ToValidUTF8(snippet[:min(len(snippet), webResultBytes)], ""), FromWeb, "")
	}
	return m.best(), nil
}
