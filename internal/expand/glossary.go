package expand

// GlossaryItem is an abbreviation with one meaning: its surest use, and how many there are.
type GlossaryItem struct {
	Expansion
	Uses int
}

// Glossary lists each meaning of each abbreviation once, in the order of their first uses.
func Glossary(expansions []Expansion) (items []GlossaryItem) {
	places := map[[2]string]int{}
	for _, e := range expansions {
		key := [2]string{e.Text}
		if e.Definition != nil {
			key[1] = *e.Definition
		}
		place, seen := places[key]
		if !seen {
			place, places[key], items = len(items), len(items), append(items, GlossaryItem{Expansion: e})
		}
		if items[place].Uses++; e.Confidence > items[place].Confidence {
			items[place].Expansion = e
		}
	}
	return items
}
