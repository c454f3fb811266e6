package text

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"longform/internal/fault"
)

// Decode turns a file's bytes into text. With no encoding named, the file must
// be UTF-8 or start with a byte order mark: a guess would garble text silently.
func Decode(content []byte, encodingName string) (string, error) {
	var decoder transform.Transformer = transform.Nop
	if encodingName != "" {
		named, err := htmlindex.Get(encodingName)
		if err != nil {
			return "", fault.New(fault.Invalid, "unknown encoding %q: try windows-1252, utf-16le or shift_jis", encodingName)
		}
		decoder = named.NewDecoder()
	}
	const advice = "save it as UTF-8, or name its encoding, as in --encoding windows-1252"
	result, _, err := transform.String(unicode.BOMOverride(decoder), string(content))
	if err != nil || !utf8.ValidString(result) {
		valid, _, _ := transform.String(encoding.UTF8Validator, result) // it stops at the fault
		return "", fault.New(fault.Invalid, "line %d is not UTF-8: %s", 1+strings.Count(valid, "\n"), advice)
	}
	if strings.IndexByte(result, 0) >= 0 {
		return "", fault.New(fault.Invalid, "the file holds NUL bytes, so it is not UTF-8 text: if it is text, %s", strings.Replace(advice, "windows-1252", "utf-16le", 1))
	}
	return result, nil
}

// WithUnixLineEnds turns the line ends of Windows and of old Mac programs into "\n".
func WithUnixLineEnds(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}
