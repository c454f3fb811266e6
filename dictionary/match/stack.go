package match

import (
	"cmp"
	"iter"
	"slices"
)

// Stack is the segments of one dictionary, oldest and largest first. It is
// immutable: a write gives a new stack, and searches under way keep the old.
//
// A write pushes a segment, merged with those below that are at most twice its
// size. So a stack has about log n layers, an item is rebuilt about log n
// times, and one write into a large dictionary never rebuilds the whole.
type Stack []Layer

// Layer is a segment less the rows that later writes removed or replaced.
type Layer struct {
	*Segment
	// Version is the caller's name for the write that made the segment.
	Version int64
	dead    []uint64
	deaths  int
}

func (l *Layer) isDead(row uint32) bool { return l.dead != nil && l.dead[row/64]&(1<<(row%64)) != 0 }

func (l *Layer) shows(row uint32, accepted []bool) bool {
	return !l.isDead(row) && (accepted == nil || accepted[l.facetOf[row]])
}

// Without returns the layer less the items with these IDs.
func (l Layer) Without(ids []int64) Layer {
	shared := true
	for _, id := range ids {
		row, found := l.rowOf(id)
		if !found || l.isDead(uint32(row)) {
			continue
		}
		if shared {
			dead := make([]uint64, (l.Len()+63)/64)
			copy(dead, l.dead)
			l.dead, shared = dead, false
		}
		l.dead[row/64] |= 1 << (row % 64)
		l.deaths++
	}
	return l
}

// Len is the number of live items.
func (s Stack) Len() int {
	n := 0
	for _, layer := range s {
		n += layer.Len() - layer.deaths
	}
	return n
}

// Apply returns the stack without the removed IDs and with the added items.
// An item that changes is in both. Apply may sort added by ID.
func (s Stack) Apply(version int64, removed []int64, added []Item) Stack {
	next := make(Stack, len(s), len(s)+1)
	keep := len(s)
	for i, layer := range s {
		next[i] = layer.Without(removed)
		if next[i].deaths > layer.Len()/2 {
			keep = min(keep, i)
		}
	}
	for keep > 0 && next[keep-1:keep].Len() <= 2*(len(added)+next[keep:].Len()) {
		keep--
	}
	if merged := next[keep:].Len(); merged > 0 {
		added = append(slices.AppendSeq(make([]Item, 0, merged+len(added)), next[keep:].All()), added...)
	}
	clear(next[keep:]) // let the merged segments go
	if len(added) == 0 {
		return next[:keep]
	}
	byID := func(a, b Item) int { return cmp.Compare(a.ID, b.ID) }
	if !slices.IsSortedFunc(added, byID) {
		slices.SortFunc(added, byID)
	}
	return append(next[:keep], Layer{Segment: NewSegment(added), Version: version})
}

// All yields the live items.
func (s Stack) All() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for _, layer := range s {
			for row := range uint32(layer.Len()) {
				if !layer.isDead(row) && !yield(layer.item(row)) {
					return
				}
			}
		}
	}
}

// Get returns the live item with this ID.
func (s Stack) Get(id int64) (Item, bool) {
	for _, layer := range s {
		if row, found := layer.rowOf(id); found && !layer.isDead(uint32(row)) {
			return layer.item(uint32(row)), true
		}
	}
	return Item{}, false
}
