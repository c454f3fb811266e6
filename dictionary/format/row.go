// Package format reads dictionaries as people keep them and writes them for
// other tools. Each format has a file of its own, and all yield one row type.
package format

// Fields is what a file can say about one sense of an abbreviation.
type Fields struct {
	Abbreviation string            `json:"abbreviation" example:"RCU"`
	Definition   string            `json:"definition" example:"read-copy update"`
	Domains      []string          `json:"domains,omitempty" doc:"Subject areas, such as computing."`
	Language     string            `json:"language,omitempty" doc:"A language tag, such as en or pt-BR."`
	Notes        string            `json:"notes,omitempty"`
	Source       string            `json:"source,omitempty" doc:"Where the entry comes from."`
	Popularity   float64           `json:"popularity,omitempty" doc:"Zero or more. Higher ranks first."`
	Warning      string            `json:"warning,omitempty" doc:"Why this shorthand is easy to misread."`
	Extra        map[string]string `json:"extra,omitempty" doc:"Columns of an imported file that have no field here."`
}

// Row is one row of a file: a sense, or the reason why it could not be read.
type Row struct {
	Fields
	Number  int    // the line or row as an editor or spreadsheet shows it, from 1
	Sheet   string // in a workbook
	Problem string // when set, Fields holds whatever could be read
}

// Options override what Read would work out for itself.
type Options struct {
	Format   string
	Encoding string
	// Columns maps a field's JSON name to a column's heading or its number from 1.
	Columns map[string]string
	// Header is "yes" or "no" to say whether a table starts with headings.
	Header string
}

// Layout says how a file was read.
type Layout struct {
	Format    string            `json:"format"`
	Columns   map[string]string `json:"columns,omitempty" doc:"The column chosen for each field."`
	Available []string          `json:"available_columns,omitempty" doc:"Every column, by heading or by number."`
}

// Entry is a stored sense, as exports and the API show it.
type Entry struct {
	ID int64 `json:"id"`
	Fields
	Dictionary string `json:"dictionary"`
}
