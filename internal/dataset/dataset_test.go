package dataset

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"longform/internal/detect"
)

func TestLabelsAndFilters(t *testing.T) {
	long := strings.TrimSpace(strings.Repeat("word ", 13))
	var set Set
	set.Add("Heart rate (HR) rose, and HR fell with HRV. Only HR here. Plain sulfur (S) is dropped.\n\n"+
		"The rest (TR) is doubtful. So is "+long+" (LW). And so is a phrase (ABCDEFGHIJKLMNOP).\n\nHR\theart rate\n\nHeart rate (HR) rose, and HR fell with HRV.",
		NewList([][2]string{{"HR", "heart rate"}, {"S", "sulfur"}, {"TR", "the rest"}, {"LW", long}, {"ABCDEFGHIJKLMNOP", "phrase"}}))
	if len(set.Clean) != 1 || fmt.Sprint(set.Clean[0].Shorts, set.Clean[0].Longs) != "[{12 14} {26 28}] [{0 10}]" {
		t.Errorf("clean: %+v", set.Clean)
	}
	for i, words := range []string{"stop word", "12 words", "15 characters"} {
		if len(set.ForReview) != 3 || !strings.Contains(set.ForReview[i].Doubt, words) {
			t.Fatalf("for review: %+v", set.ForReview)
		}
	}
}

func TestSplitIsSeededAndOutputFeedsTraining(t *testing.T) {
	var set Set
	for i := range 100 {
		set.Add(fmt.Sprintf("Café %d has wide-area networks (WANs).", i), NewList([][2]string{{"WAN", "wide-area network"}}))
	}
	texts := func(segments []Segment) (all []string) {
		for _, s := range segments {
			all = append(all, s.Text)
		}
		return all
	}
	train, validation, test := set.Split(1)
	again, _, _ := set.Split(1)
	other, _, _ := set.Split(2)
	distinct := slices.Compact(slices.Sorted(slices.Values(texts(slices.Concat(train, validation, test)))))
	if len(train) != 70 || len(validation) != 15 || len(distinct) != 100 || !slices.Equal(texts(train), texts(again)) || slices.Equal(texts(train), texts(other)) {
		t.Errorf("%d, %d and %d of %d", len(train), len(validation), len(test), len(distinct))
	}
	for _, write := range []func(io.Writer, []Segment) error{WriteJSONLines, WriteCoNLL} {
		var file strings.Builder
		if err := write(&file, test); err != nil {
			t.Fatal(err)
		}
		read, err := detect.ReadExamples(file.String())
		if err != nil || len(read) != 15 || fmt.Sprint(read[0]) != fmt.Sprint(test[0].Example) {
			t.Errorf("read %v, %v; wrote %v", read, err, test[0])
		}
	}
}
