package dictionary

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"longform/dictionary/format"
	"longform/internal/fault"
	"longform/internal/text"
)

// Limits on an entry, in characters.
const (
	maxAbbreviation = 200
	maxDefinition   = 5_000
	maxLabel        = 200 // a domain, the language or an extra column's name
	maxProse        = 30_000
	maxDomains      = 50
	maxExtras       = 200
)

// cleaner tidies the fields of one entry and remembers the first thing wrong with them.
type cleaner struct{ err error }

// clean returns f as it will be stored, or the reason why it cannot be.
func clean(f Fields) (Fields, error) {
	var c cleaner
	f.Abbreviation = c.line("abbreviation", f.Abbreviation, maxAbbreviation)
	c.require(f.Abbreviation != "", "the abbreviation is empty")
	f.Definition = c.line("definition", f.Definition, maxDefinition)
	c.require(f.Definition != "", "the definition is empty")
	f.Language = c.line("language", f.Language, maxLabel)
	f.Notes = c.prose("notes", f.Notes, maxProse)
	f.Source = c.prose("source", f.Source, maxProse)
	f.Warning = c.prose("warning", f.Warning, maxProse)
	c.require(f.Popularity >= 0 && !math.IsInf(f.Popularity, 0), "the popularity must be a number, zero or more")
	f.Domains, f.Extra = c.domains(f.Domains), c.extra(f.Extra)
	return f, c.err
}

func (c *cleaner) require(ok bool, problem string, args ...any) {
	if !ok && c.err == nil {
		c.err = fault.New(fault.Invalid, problem, args...)
	}
}

func (c *cleaner) line(name, value string, limit int) string {
	return c.prose(name, text.Squeeze(value), limit)
}

func (c *cleaner) prose(name, value string, limit int) string {
	if value == "" {
		return ""
	}
	if !isPrintableASCII(value) {
		c.require(utf8.ValidString(value), "the %s is not valid UTF-8", name)
		value = norm.NFC.String(strings.Map(mendControl, strings.ReplaceAll(value, "\r\n", "\n")))
		if i := strings.IndexFunc(value, isControl); i >= 0 {
			control, _ := utf8.DecodeRuneInString(value[i:])
			c.require(false, "the %s holds the control character %U", name, control)
		}
	}
	// Text pasted from a page often starts or ends in a zero-width space or a byte order mark.
	value = strings.TrimFunc(value, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
	if len(value) > limit {
		c.require(utf8.RuneCountInString(value) <= limit, "the %s is longer than %d characters", name, limit)
	}
	return value
}

func (c *cleaner) domains(given []string) (domains []string) {
	for _, cell := range given {
		for _, domain := range format.SplitDomains(cell) {
			domain = c.line("domain", domain, maxLabel)
			if domain != "" && c.err == nil && !hasDomain(domains, domain) {
				domains = append(domains, domain)
				c.require(len(domains) <= maxDomains, "there are more than %d domains", maxDomains)
			}
		}
	}
	return domains
}

func (c *cleaner) extra(given map[string]string) (extra map[string]string) {
	for name, value := range given {
		if value = c.prose("extra column", value, maxProse); value == "" {
			continue
		}
		if extra == nil {
			extra = map[string]string{}
		}
		name = c.line("name of an extra column", name, maxLabel)
		c.require(name != "", "an extra column has no name")
		c.require(extra[name] == "", "two extra columns are named %q", name)
		extra[name] = value
		c.require(len(extra) <= maxExtras, "there are more than %d extra columns", maxExtras)
	}
	return extra
}

func hasDomain(domains []string, wanted string) bool {
	wanted = text.Fold(wanted)
	return slices.ContainsFunc(domains, func(domain string) bool { return text.Fold(domain) == wanted })
}

// mendControl reads U+0080 to U+009F as the quotes and dashes of Windows-1252,
// which is what they were before some earlier program took them for Latin-1.
func mendControl(r rune) rune {
	if r == '\r' {
		return '\n'
	} else if r >= 0x80 && r < 0xa0 && charmap.Windows1252.DecodeByte(byte(r)) != utf8.RuneError {
		return charmap.Windows1252.DecodeByte(byte(r))
	}
	return r
}

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

func isPrintableASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}
