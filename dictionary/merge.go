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

// addedAgain is overlay for a sense that someone adds a second time: its first spelling stays.
func addedAgain(old, item match.Item) match.Item {
	item.Definition = old.Definition
	return overlay(old, item)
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

// joinLines lists the first few distinct values, and then an ellipsis.
func joinLines(a, b string) string {
	const mostLines, more = 20, "\n…"
	switch lines := strings.Split(a, "\n"); {
	case a == "" || b == "" || a == b || slices.Contains(lines, b) || strings.HasSuffix(a, more):
		return cmp.Or(a, b)
	case len(lines) >= mostLines:
		return a + more
	}
	return a + "\n" + b
}
