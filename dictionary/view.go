package dictionary

import (
	"iter"
	"slices"
	"strings"

	"longform/dictionary/match"
	"longform/internal/fault"
	"longform/internal/text"
)

// Filter narrows what a look-up or an export sees. The zero value sees every enabled dictionary.
type Filter struct {
	Dictionaries []string
	Domain       string
	Language     string // "en" also accepts "en-GB"
	NoStarter    bool
	// Mined is the senses that documents define, for a caller who may see them. They count as one more dictionary.
	Mined *match.Stack
	// WithMined keeps those in view although dictionaries are named.
	WithMined bool
}

// View is the entries that pass a filter, as they were at one moment.
// It is for one goroutine.
type View struct {
	match.Scope
	shelves []*shelf // by source
}

// View returns the current entries that pass a filter.
func (s *Store) View(filter Filter) (*View, error) {
	shelves := *s.shelves.Load()
	mined := Dictionary{Name: MinedName, Priority: minedPriority, Enabled: true}
	var named []int64
	for _, name := range filter.Dictionaries {
		sh, found := s.shelfNamed(name)
		if filter.Mined != nil && strings.EqualFold(name, MinedName) {
			sh, found = shelf{Dictionary: mined}, true
		}
		if !found || s.hides(&sh) {
			return nil, fault.New(fault.NotFound, "there is no dictionary named %q", name)
		}
		named = append(named, sh.ID)
	}
	v := &View{shelves: make([]*shelf, 0, len(shelves)+1)}
	v.Sources = make([]match.Source, 0, len(shelves)+1)
	include := func(sh *shelf) {
		byDefault := named == nil && sh.Enabled && !s.hides(sh) && (!sh.Starter || !filter.NoStarter)
		if byDefault || filter.WithMined && sh.ID == 0 || slices.Contains(named, sh.ID) {
			v.shelves = append(v.shelves, sh)
			v.Sources = append(v.Sources, match.Source{Stack: sh.stack, Priority: sh.Priority})
		}
	}
	for i := range shelves {
		include(&shelves[i])
	}
	if filter.Mined != nil && len(*filter.Mined) > 0 {
		include(&shelf{mined, *filter.Mined})
	}
	if filter.Domain != "" || filter.Language != "" {
		v.Accept = filter.accepts
	}
	return v, nil
}

// Entry returns the entry that a search of this view found.
func (v *View) Entry(hit match.Hit) Entry { return toEntry(hit.Item(), v.shelves[hit.Source].Name) }

// All yields every item in view, a dictionary at a time.
func (v *View) All() iter.Seq[match.Item] {
	return func(yield func(match.Item) bool) {
		for _, sh := range v.shelves {
			for item := range sh.stack.All() {
				if (v.Accept == nil || v.Accept(item.Facet)) && !yield(item) {
					return
				}
			}
		}
	}
}

// Dictionary returns the dictionary that a hit is from.
func (v *View) Dictionary(hit match.Hit) Dictionary { return v.shelves[hit.Source].Dictionary }

func (f Filter) accepts(facet string) bool {
	domains, language, _ := strings.Cut(strings.TrimPrefix(facet, match.Unlisted), facetSeparator)
	return (f.Domain == "" || hasDomain(strings.Split(domains, ";"), text.Squeeze(f.Domain))) &&
		(f.Language == "" || strings.HasPrefix(text.Fold(language)+"-", text.Fold(f.Language)+"-"))
}
