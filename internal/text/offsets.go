package text

import (
	"slices"

	"longform/internal/fault"
)

// InBytes turns spans that count code points into spans of s.
func InBytes(s string, spans [][2]int) ([]Span, error) {
	if len(spans) == 0 {
		return nil, nil
	}
	var wanted []int
	for _, span := range spans {
		wanted = append(wanted, span[:]...)
	}
	slices.Sort(wanted)
	wanted = slices.Compact(wanted)
	offsets, count := make(map[int]int, len(wanted)), 0
	for offset := range s + " " { // the end is an offset too
		for ; len(wanted) > 0 && wanted[0] <= count; wanted = wanted[1:] {
			offsets[wanted[0]] = offset
		}
		count++
	}
	inBytes := make([]Span, len(spans))
	for i, span := range spans {
		if span[0] < 0 || span[0] > span[1] || span[1] >= count {
			return nil, fault.New(fault.Invalid, "the span %v is not within the text's %d code points", span, count-1)
		}
		inBytes[i] = Span{offsets[span[0]], offsets[span[1]]}
	}
	return inBytes, nil
}
