package dictionary

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"longform/dictionary/match"
)

// overlay returns old with the fields that update gives. A blank keeps the old
// value, so a plain list does not wipe the notes that an editor added.
func overlay(old, update match.Item) match.Item {
	if update.ID = old.ID; update == old {
		return old
	}
	was, now := toFields(old), toFields(update)
	if len(now.Domains) == 0 {
		now.Domains = was.Domains
	}
	now.Language, now.Notes = cmp.Or(now.Language, was.Language), cmp.Or(now.Notes, was.Notes)
	now.Source, now.Warning = cmp.Or(now.Source, was.Source), cmp.Or(now.Warning, was.Warning)
	now.Popularity = cmp.Or(now.Popularity, was.Popularity)
	if was.Extra != nil {
		maps.Copy(was.Extra, now.Extra)
		now.Extra = was.Extra
	}
	return toItem(old.ID, now)
}

// combine makes one entry of two rows that give the same sense, keeping what each says.
func combine(first, second match.Item) (match.Item, error) {
	if first.Facet == second.Facet && first.Details == second.Details {
		first.Popularity = max(first.Popularity, second.Popularity)
		return first, nil
	}
	a, b := toFields(first), toFields(second)
	a.Domains = append(a.Domains, b.Domains...)
	a.Language, a.Popularity = cmp.Or(a.Language, b.Language), max(a.Popularity, b.Popularity)
	a.Notes, a.Source, a.Warning = joinLines(a.Notes, b.Notes), joinLines(a.Source, b.Source), joinLines(a.Warning, b.Warning)
	if a.Extra == nil {
		a.Extra = map[string]string{}
	}
	for name, value := range b.Extra {
		a.Extra[name] = joinLines(a.Extra[name], value)
	}
	a, err := clean(a)
	return toItem(0, a), err
}

func joinLines(a, b string) string {
	if a == "" || b == "" || a == b || slices.Contains(strings.Split(a, "\n"), b) {
		return cmp.Or(a, b)
	}
	return a + "\n" + b
}

// rebase returns current with the fields in which proposed differs from original.
func rebase(original, proposed, current Fields) Fields {
	if !slices.Equal(original.Domains, proposed.Domains) {
		current.Domains = proposed.Domains
	}
	if !maps.Equal(original.Extra, proposed.Extra) {
		current.Extra = proposed.Extra
	}
	takeIfChanged(&current.Abbreviation, original.Abbreviation, proposed.Abbreviation)
	takeIfChanged(&current.Definition, original.Definition, proposed.Definition)
	takeIfChanged(&current.Language, original.Language, proposed.Language)
	takeIfChanged(&current.Notes, original.Notes, proposed.Notes)
	takeIfChanged(&current.Source, original.Source, proposed.Source)
	takeIfChanged(&current.Warning, original.Warning, proposed.Warning)
	takeIfChanged(&current.Popularity, original.Popularity, proposed.Popularity)
	return current
}

func takeIfChanged[T comparable](current *T, original, proposed T) {
	if original != proposed {
		*current = proposed
	}
}
