package format

import (
	"encoding/json"
	"io"
	"strings"
)

func writeJSON(w io.Writer, table Table) error {
	before := "\n"
	return table.writeEach(w, "[", "\n]\n", func(e Entry) (string, error) {
		line, err := jsonLine(e)
		line, before = before+strings.TrimSuffix(line, "\n"), ",\n"
		return line, err
	})
}

func writeJSONLines(w io.Writer, table Table) error { return table.writeEach(w, "", "", jsonLine) }

func jsonLine(e Entry) (string, error) {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(e)
	return line.String(), err
}
