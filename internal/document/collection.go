package document

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"longform/internal/fault"
	"longform/internal/text"
)

// readCollection reads JSON Lines with a document on each line. Keys ignore case.
func readCollection(source string) (texts []Text, _ error) {
	taken, empty := map[string]bool{}, 0
	for i, line := range strings.Split(text.WithUnixLineEnds(source), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var record struct {
			Title, Abstract, Text, Content, Body, Domain string
			Name, ID                                     json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			return nil, fault.New(fault.Invalid, "line %d is not a JSON object with text: %v", i+1, err)
		}
		parts := slices.DeleteFunc([]string{record.Title, record.Abstract, record.Text, record.Content, record.Body}, func(s string) bool { return s == "" })
		if len(parts) == 0 {
			empty = cmp.Or(empty, i+1)
			continue
		}
		body := strings.Join(parts, paragraph)
		// A name that came from its place would change when a line above it went.
		part := cmp.Or(label(record.Name), label(record.ID), fmt.Sprintf("%08x", uint32(xxhash.Sum64String(body))))
		for taken[part] { // or one document would replace another
			part = fmt.Sprintf("%s-%d", part, i+1)
		}
		taken[part], texts = true, append(texts, Text{Part: part, Text: body, Domain: record.Domain})
	}
	if len(texts) == 0 && empty > 0 {
		return nil, fault.New(fault.Invalid, `line %d has no "text", "content", "body", "abstract" or "title", and nor has any other`, empty)
	}
	return texts, nil
}

// label is a string's text, or any other value as it is written.
func label(value json.RawMessage) (s string) {
	if json.Unmarshal(value, &s) != nil {
		return string(value)
	}
	return s
}
