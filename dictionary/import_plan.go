package dictionary

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"longform/dictionary/match"
	"longform/internal/text"
)

const previewRows = 100

// plan works out the change that brings rows into a dictionary, and counts it in
// report. Entries whose identity is in spared are left alone. It reuses rows.items.
func plan(stack match.Stack, rows validRows, replace bool, spared map[int64]bool, report *Report) *change {
	c := &change{add: rows.items[:0]}
	var surviving []int64
	for i, item := range rows.items {
		if spared != nil && spared[identity(&item)] {
			continue
		}
		old, exists := findSame(stack, &item)
		if !exists {
			c.add = append(c.add, item)
			preview(&report.Preview.Added, rows.numbers[i], &item, nil)
			continue
		}
		if replace {
			item.ID, surviving = old.ID, append(surviving, old.ID)
		} else {
			item = overlay(old, item)
		}
		if item == old {
			report.Unchanged++
			c.confirm = append(c.confirm, old.ID)
		} else {
			c.put = append(c.put, item)
			preview(&report.Preview.Updated, rows.numbers[i], &item, &old)
		}
	}
	if replace {
		slices.Sort(surviving)
		// A row that was rejected may be an entry's own, with one bad cell.
		rejected := map[string]bool{}
		for _, r := range report.Rejected {
			rejected[text.Normalize(text.Squeeze(r.Abbreviation))] = true
		}
		for old := range stack.All() {
			if _, survives := slices.BinarySearch(surviving, old.ID); !survives && !spared[identity(&old)] && !rejected[text.Normalize(old.Abbreviation)] {
				c.remove = append(c.remove, old.ID)
				preview(&report.Preview.Removed, 0, &old, nil)
			}
		}
	}
	report.Added, report.Updated, report.Removed = len(c.add), len(c.put), len(c.remove)
	if report.Added+report.Updated+report.Removed == 0 {
		c.confirm = nil // importing a file again changes nothing, not even what an undo does
	}
	sortByAbbreviation(c.add)
	gatherText(c.add)
	return c
}

func preview(list *[]RowChange, row int32, item, before *match.Item) {
	if len(*list) == previewRows {
		return
	}
	shown := RowChange{Row: int(row), Fields: toFields(*item)}
	if before != nil {
		shown.Changes = differences(toFields(*before), shown.Fields)
	}
	*list = append(*list, shown)
}

// sortByAbbreviation puts items in the order of SQLite's index, which then
// fills from left to right. Senses of one abbreviation keep the file's order.
func sortByAbbreviation(items []match.Item) {
	// Sorting small keys and moving each item once is several times faster than sorting the items.
	type key struct {
		start uint64 // the first eight bytes
		place int
	}
	keys := make([]key, len(items))
	for i := range items {
		var start [8]byte
		copy(start[:], items[i].Abbreviation)
		keys[i] = key{binary.BigEndian.Uint64(start[:]), i}
	}
	slices.SortFunc(keys, func(a, b key) int {
		switch {
		case a.start != b.start:
			return cmp.Compare(a.start, b.start)
		case a.start&0xff == 0:
			return a.place - b.place
		}
		return cmp.Or(strings.Compare(items[a.place].Abbreviation, items[b.place].Abbreviation), a.place-b.place)
	})
	for first := range keys { // follow each cycle of the permutation
		held, to := items[first], first
		for keys[to].place != first {
			from := keys[to].place
			items[to], keys[to].place, to = items[from], to, from
		}
		items[to], keys[to].place = held, to
	}
}

// gatherText copies the items' text side by side in their new order. The
// several passes that follow then read memory in sequence, at half the cost.
func gatherText(items []match.Item) {
	size := 0
	for i := range items {
		size += len(items[i].Abbreviation) + len(items[i].Definition)
	}
	var all strings.Builder
	all.Grow(size)
	for i := range items {
		all.WriteString(items[i].Abbreviation)
		all.WriteString(items[i].Definition)
	}
	rest := all.String()
	for i := range items {
		for _, s := range []*string{&items[i].Abbreviation, &items[i].Definition} {
			*s, rest = rest[:len(*s)], rest[len(*s):]
		}
	}
}
