package dictionary

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// FieldChange is one field before and after, as text.
type FieldChange struct {
	Field  string `json:"field"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// differences lists the fields in which two versions of an entry differ.
func differences(before, after Fields) []FieldChange {
	number := func(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
	all := []FieldChange{
		{"abbreviation", before.Abbreviation, after.Abbreviation},
		{"definition", before.Definition, after.Definition},
		{"domains", strings.Join(before.Domains, ", "), strings.Join(after.Domains, ", ")},
		{"language", before.Language, after.Language},
		{"notes", before.Notes, after.Notes},
		{"source", before.Source, after.Source},
		{"warning", before.Warning, after.Warning},
		{"popularity", number(before.Popularity), number(after.Popularity)},
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(before.Extra)), maps.Keys(after.Extra))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		all = append(all, FieldChange{name, before.Extra[name], after.Extra[name]})
	}
	return slices.DeleteFunc(all, func(c FieldChange) bool { return c.Before == c.After })
}

// PatchBetween has the fields in which after differs from before.
func PatchBetween(before, after Fields) Patch {
	p := Patch{
		Abbreviation: ifChanged(before.Abbreviation, after.Abbreviation),
		Definition:   ifChanged(before.Definition, after.Definition),
		Language:     ifChanged(before.Language, after.Language),
		Notes:        ifChanged(before.Notes, after.Notes),
		Source:       ifChanged(before.Source, after.Source),
		Warning:      ifChanged(before.Warning, after.Warning),
		Popularity:   ifChanged(before.Popularity, after.Popularity),
	}
	if !slices.Equal(before.Domains, after.Domains) {
		p.Domains = &after.Domains
	}
	if !maps.Equal(before.Extra, after.Extra) {
		p.Extra = &after.Extra
	}
	return p
}

func ifChanged[T comparable](before, after T) *T {
	if before == after {
		return nil
	}
	return &after
}
