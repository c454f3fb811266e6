package format

import (
	"bytes"
	"compress/gzip"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"longform/internal/fault"
	"longform/internal/text"
)

// Patterns that give a format away when a file's name does not.
var (
	jsonStart      = regexp.MustCompile(`\A\s*(\{\s*["}]|\[\s*[\[{"\]])`)
	htmlStart      = regexp.MustCompile(`(?i)\A\s*<(!doctype|html|\?xml|table)`)
	latexEntry     = regexp.MustCompile(`\\(newacronym|newabbreviation|acro|acrodef|newacro|DeclareAcronym|newglossaryentry|nomenclature)\s*[\[{]`)
	bibEntry       = regexp.MustCompile(`(?im)^\s*@(acronym|abbreviation|entry|symbol|dual\w+)\s*\{`)
	dictdStart     = regexp.MustCompile(`(?m)^00-?database-?[a-z]`)
	dictdEntries   = regexp.MustCompile(`(?m)^\S.*\n\s*[ \t]\S`)
	dictdIndexLine = regexp.MustCompile(`(?m)^00-?database\S*\t\S+\t\S+`)
	markdownLine   = regexp.MustCompile(`(?m)^(\*\[.+\]:|\|? *:?-+:? *\|[-:| ]*$|\| *:?-+:? *\||([-*+] +)?\*\*[^*\n]+\*\*)`)
	yamlStart      = regexp.MustCompile(`\A(\s*#.*\n)*\s*(%YAML|---\s*\n|[^\s#:][^\n:]*: *\n\s*(- | \S[^\n:]*:\s)|- [^\n:]+: .*\n +\w[^\n:]*:\s)`)
	openingFence   = regexp.MustCompile("\\A\\s*```[a-zA-Z]*[ \r]*\n")
)

// detect names the format of a text, from its extension if that is a telling one.
func detect(filename, source string) (string, error) {
	start := text.WithUnixLineEnds(source[:min(len(source), sampleBytes)])
	switch {
	case htmlStart.MatchString(start) && !strings.HasSuffix(filename, ".md"):
		return "", fault.New(fault.Invalid, "the file is HTML or XML: download the raw file, or paste its table into a spreadsheet and save that")
	case dictdIndexLine.MatchString(start):
		return "", dictdIndexFault(filename)
	}
	for _, in := range inputs() {
		if slices.Contains(in.extensions, path.Ext(filename)) {
			return in.name, nil
		}
	}
	switch {
	case jsonStart.MatchString(start):
		return "json", nil
	case dictdStart.MatchString(start) || dictdEntries.MatchString(start) && strings.HasSuffix(filename, ".dict"):
		return "dictd", nil
	case bibEntry.MatchString(start):
		return "bib", nil
	case latexEntry.MatchString(start):
		return "latex", nil
	case markdownLine.MatchString(start):
		return "markdown", nil
	case yamlStart.MatchString(start):
		return "yaml", nil
	}
	return plainFormat(start), nil
}

// plainFormat tells a table from plain lines, whose definitions may hold commas.
func plainFormat(start string) string {
	const most = 0.6
	best := bestSeparator(start)
	_, hinted := separatorHint(start)
	switch {
	case best.separator == '\t' && (best.named || best.wide > most):
		return "tsv"
	case hinted || best.named:
		return "csv"
	case best.separator != '\t' && best.divided > most && (best.tight > most || best.fitting > most/2) && !isMarked(start):
		return "csv"
	}
	return "lines"
}

// isMarked reports whether most lines have a divider before any comma.
func isMarked(start string) bool {
	return share(sampleLines(start), func(line string) bool {
		left, _, ok := divideAnyhow(line)
		return ok && !strings.ContainsAny(left, ",;|")
	}) > 0.5
}

// withoutFence removes a Markdown code fence around a whole text, and keeps
// the line numbers.
func withoutFence(source string) string {
	opening := openingFence.FindString(source[:min(len(source), 100)])
	if opening == "" {
		return source
	}
	inner, closed := strings.CutSuffix(strings.TrimRight(source[len(opening):], " \r\n"), "```")
	if !closed || strings.Contains(inner, "\n```") {
		return source
	}
	return strings.Repeat("\n", strings.Count(opening, "\n")) + inner
}

func isZip(content []byte) bool { return bytes.HasPrefix(content, []byte("PK\x03\x04")) }

// unpack undoes gzip, which is also how dictd's .dz files are packed.
func unpack(filename string, content []byte) (string, []byte, error) {
	if !bytes.HasPrefix(content, []byte("\x1f\x8b")) {
		return filename, content, nil
	}
	limit := unpackedLimit(len(content))
	stream, err := gzip.NewReader(bytes.NewReader(content))
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(stream, int64(limit)+1))
	}
	if err != nil {
		return "", nil, fault.New(fault.Invalid, "the compressed file is damaged (%v): download or copy it again", err)
	}
	if len(content) > limit {
		return "", nil, fault.New(fault.TooLarge, "the file unpacks to more than %d MB: unpack it yourself, and import that", limit>>20)
	}
	return strings.TrimSuffix(strings.TrimSuffix(filename, ".gz"), ".dz"), content, nil
}

// refuseUnreadable explains what to do with the kinds of file that people
// often try and that hold no dictionary in a form read here.
func refuseUnreadable(filename string, content []byte) error {
	if path.Ext(filename) == ".index" {
		return dictdIndexFault(filename)
	}
	const paste = "copy its glossary into a spreadsheet or a text file, and import that"
	for _, kind := range []struct{ magic, message string }{
		{"%PDF-", "a PDF: " + paste},
		{`{\rtf`, "an RTF document: " + paste},
		{"\xd0\xcf\x11\xe0", "an old Office file (.xls or .doc) or has a password: save it as .xlsx or CSV, without a password"},
		{"\x89PNG", "an image: import a spreadsheet or a text file"},
		{"\xff\xd8\xff", "an image: import a spreadsheet or a text file"},
		{"SQLite format 3", "an SQLite database: export its table as CSV"},
	} {
		if bytes.HasPrefix(content, []byte(kind.magic)) {
			return fault.New(fault.Invalid, "the file is %s", kind.message)
		}
	}
	return nil
}

func dictdIndexFault(filename string) error {
	wanted := "the .dict.dz or .dict file"
	if stem, ok := strings.CutSuffix(path.Base(filename), ".index"); ok {
		wanted = stem + ".dict.dz or " + stem + ".dict"
	}
	return fault.New(fault.Invalid, "the file is a dictd index, which holds no definitions: import %s beside it", wanted)
}
