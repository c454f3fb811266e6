package expand

import (
	"encoding/json"
	"slices"
	"strconv"
)

// AppendJSON appends what encoding/json makes of some expansions. Encoding each shared meaning once is three times as fast.
func AppendJSON(to []byte, expansions []Expansion) ([]byte, error) {
	type shared struct {
		text string
		*Meaning
	}
	encoded := map[shared][]byte{}
	to = append(slices.Grow(to, 260*len(expansions)), '[')
	for i, e := range expansions {
		rest, known := encoded[shared{e.Text, e.Meaning}]
		if !known {
			var err error
			if rest, err = json.Marshal(struct {
				Text string `json:"text"`
				*Meaning
			}{e.Text, e.Meaning}); err != nil {
				return nil, err
			}
			encoded[shared{e.Text, e.Meaning}] = rest
		}
		if i > 0 {
			to = append(to, ',')
		}
		to = strconv.AppendInt(append(to, `{"start":`...), int64(e.Start), 10)
		to = strconv.AppendInt(append(to, `,"end":`...), int64(e.End), 10)
		if e.Defines {
			to = append(to, `,"defines":true`...)
		}
		to = append(append(to, ','), rest[1:]...)
	}
	return append(to, ']'), nil
}
