// Package paging is the shape that every list shares.
package paging

import "slices"

// Max is the longest page, and the count at which a total stops.
const Max = 10_000

// Window chooses a page of a list.
type Window struct {
	Limit  int `query:"limit" default:"20" minimum:"0" maximum:"10000" doc:"How many results to return."`
	Offset int `query:"offset" minimum:"0" maximum:"1000000000" doc:"How many results to skip."`
}

// End is the index after the window's last.
func (w Window) End() int { return w.Offset + w.Limit }

// Holds reports whether the result with this index is in the window.
func (w Window) Holds(index int) bool { return index >= w.Offset && index < w.End() }

// List is a page of results.
type List[T any] struct {
	Total   int `json:"total" doc:"How many results there are, counted up to 10,000."`
	Results []T `json:"results" nullable:"false"`
}

// Of returns a window's page of a whole list.
func Of[T any](all []T, w Window) List[T] {
	return List[T]{min(len(all), Max), append([]T{}, all[min(w.Offset, len(all)):min(w.End(), len(all))]...)}
}

// Best returns the page that Of would return if all were sorted. It sorts only
// what could still reach the window, and leaves all in disorder.
func Best[T any](all []T, w Window, compare func(a, b T) int) List[T] {
	wanted := min(w.End(), len(all))
	kept, sorted := 0, false
	for i := 0; i < len(all) && wanted > 0; i++ {
		if sorted && compare(all[i], all[wanted-1]) >= 0 {
			continue
		}
		all[i], all[kept] = all[kept], all[i]
		if kept++; kept == 2*wanted {
			slices.SortFunc(all[:kept], compare)
			kept, sorted = wanted, true
		}
	}
	slices.SortFunc(all[:kept], compare)
	return Of(all, w)
}
