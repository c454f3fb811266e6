package paging

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBestIsAPageOfTheSortedList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		all := make([]int, random.IntN(60))
		for i := range all {
			all[i] = random.IntN(30)
		}
		window := Window{Limit: random.IntN(12), Offset: random.IntN(70)}
		want := Of(slices.Sorted(slices.Values(all)), window)
		if got := Best(all, window, cmp.Compare[int]); got.Total != want.Total || !slices.Equal(got.Results, want.Results) {
			t.Fatalf("%+v: got %v, want %v", window, got, want)
		}
	}
}
