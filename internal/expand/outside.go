package expand

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"

	"longform/internal/text"
)

const (
	// So many unsure abbreviations of a text are asked about, each with so many words and bytes to a side.
	mostConsulted, windowWords, windowBytes = 10, 12, 150
	longestToken                            = 40 // bytes
	maxReplyBytes                           = 4 << 20
)

// Outside is the services that the operator lets a request consult. Either URL may be empty.
type Outside struct {
	// ChatURL is the base of an OpenAI-compatible API, such as http://localhost:11434/v1.
	ChatURL, ChatModel, ChatKey string
	// SearchURL is the base of a SearXNG instance.
	SearchURL string
	// Timeout is for each call.
	Timeout time.Duration
}

// consult asks about unsure uses, and returns what went wrong. A service that fails is not asked again.
func (r *reader) consult(groups []*group) (notes []string) {
	searching, chatting, consulted := r.Outside.SearchURL != "", r.Outside.ChatURL != "", 0
	for _, g := range groups {
		unsure := &group{spelling: g.spelling, senses: g.senses, uses: slices.DeleteFunc(slices.Clone(g.uses), func(u *use) bool {
			return u.answer.Sure || u.answer.Source == FromDefinition || !r.isReported(u)
		})}
		if len(unsure.uses) == 0 || isPrivate(g.spelling) || r.closed && len(g.senses) == 0 || !searching && !chatting || r.windowAround(unsure.uses[0]) == "" {
			continue
		} else if consulted++; consulted > mostConsulted {
			return append(notes, fmt.Sprintf("Only the first %d unsure abbreviations were asked about.", mostConsulted))
		}
		window, phrases := r.windowAround(unsure.uses[0]), r.minePhrases(unsure)
		if searching {
			found, err := r.searchWeb(unsure, window)
			if phrases, searching = append(phrases, found...), err == nil; !searching {
				notes = append(notes, fmt.Sprintf("The web search %v, so the local answers stand.", err))
			}
			r.answerUndefined(unsure, phrases)
		}
		if chatting && !unsure.uses[0].answer.Sure {
			said, err := r.askModel(g.spelling, window)
			if chatting = err == nil; !chatting {
				notes = append(notes, fmt.Sprintf("The chat model %v, so the local answers stand.", err))
			} else if !r.weighModel(unsure, phrases, said) && said != "" {
				notes = append(notes, fmt.Sprintf("The chat model’s answer for %s does not fit its letters, so the local answer stands.", g.spelling))
			}
		}
	}
	return notes
}

// isPrivate is true for a token that may be a date, a dose, a record's number, an address or code.
func isPrivate(token string) bool {
	inner := strings.Trim(token, `.,;:!?"'()[]`)
	return len(token) > longestToken || strings.ContainsFunc(token, unicode.IsNumber) || strings.ContainsAny(token, "@=_\\`") ||
		len(inner) > len("b.i.d") && strings.ContainsAny(inner, "./")
}

// windowAround is all that leaves the machine of a text: a use, and a few whole tokens of prose on each side.
// It is empty if the use's own token is private.
func (r *reader) windowAround(u *use) string {
	start, end := max(0, u.Start-windowBytes), min(len(r.Text), u.End+windowBytes)
	var kept []string
	own, at := 0, start
	for token := range strings.FieldsSeq(r.Text[start:end]) {
		at += strings.Index(r.Text[at:], token)
		span := text.Span{Start: at, End: at + len(token)}
		at = span.End
		// A token that was cut may have had its digits in the other part. The page has no words of code.
		first, last := r.page.wordsIn(span)
		private := isPrivate(token) || first == last || span.Start == start && start > 0 || span.End == end && end < len(r.Text)
		if isOwn := span.Start < u.End && u.Start < span.End; isOwn && private {
			return ""
		} else if isOwn {
			own = len(kept)
		}
		if !private {
			kept = append(kept, token)
		}
	}
	return strings.Join(kept[max(0, own-windowWords):min(len(kept), own+1+windowWords)], " ")
}

var errMalformed = errors.New("gave a reply that could not be read")

// call decodes a service's reply. Its errors are fit to show and to log: Go's own would quote the URL, with the text in it.
func (o *Outside) call(ctx context.Context, method, address, key string, body io.Reader, reply any) error {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(o.Timeout, 30*time.Second))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return errors.New("has a URL that is not valid")
	}
	if request.Header.Set("Content-Type", "application/json"); key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	// A transport follows no redirect, which could take the text somewhere that the operator never named.
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		defer func() { _ = response.Body.Close() }() // it was only read
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
		}
		err = json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes)).Decode(reply)
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return errors.New("did not answer in time")
	case response == nil:
		return errors.New("could not be reached")
	}
	return errMalformed
}
