package document

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"longform/internal/fault"
)

// readCollection reads JSON Lines with a document on each line. Keys ignore case.
func readCollection(source string) (texts []Text, _ error) {
	taken := map[string]bool{}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var record struct {
			Text, Content, Body, Abstract *string
			Name, Title, Domain           string
			ID                            json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			return nil, fault.New(fault.Invalid, "line %d is not a JSON object with text: %v", i+1, err)
		}
		body := cmp.Or(record.Text, record.Content, record.Body, record.Abstract)
		if body == nil {
			return nil, fault.New(fault.Invalid, `line %d has no "text", "content", "body" or "abstract"`, i+1)
		}
		part := cmp.Or(record.Name, strings.Trim(string(record.ID), `"`), fmt.Sprint(len(texts)+1))
		for taken[part] { // or one document would replace another
			part = fmt.Sprintf("%s-%d", part, i+1)
		}
		taken[part] = true
		if record.Title != "" {
			*body = record.Title + paragraph + *body
		}
		texts = append(texts, Text{part, *body, record.Domain})
	}
	return texts, nil
}
