package text

import (
	"unicode/utf8"

	"longform/internal/fault"
)

// maxQuery is the longest query, in characters.
const maxQuery = 1000

// CleanQuery tidies what someone typed into a search, or says why it is no query.
func CleanQuery(typed string) (string, error) {
	switch typed = Squeeze(typed); {
	case typed == "":
		return "", fault.New(fault.Invalid, "the query is empty")
	case !utf8.ValidString(typed):
		return "", fault.New(fault.Invalid, "the query is not valid UTF-8")
	case utf8.RuneCountInString(typed) > maxQuery:
		return "", fault.New(fault.Invalid, "the query is longer than %d characters", maxQuery)
	}
	return typed, nil
}
