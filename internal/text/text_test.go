package text

import (
	"slices"
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	for _, same := range [][2]string{{"µg", "μG"}, {"ÅOP", "A\u030aop"}, {"ＧＰＵ", "gpu"}, {"Straße", "STRASSE"}, {"CO₂", "co2"}} {
		if Fold(same[0]) != Fold(same[1]) {
			t.Errorf("%q and %q fold apart", same[0], same[1])
		}
	}
	for _, apart := range [][2]string{{"µg", "g"}, {"ÅOP", "AOP"}, {"C", "C++"}, {"C#", "C++"}} {
		if Fold(apart[0]) == Fold(apart[1]) {
			t.Errorf("%q and %q fold together", apart[0], apart[1])
		}
	}
}

func TestAppendJoinedKeepsSigns(t *testing.T) {
	for in, want := range map[string]string{"read-copy update": "readcopyupdate", "x–ray": "xray", "rh-": "rh-", "-ve": "-ve"} {
		if got := string(AppendJoined(nil, in)); got != want {
			t.Errorf("%q: got %q, want %q", in, got, want)
		}
	}
}

func TestTerms(t *testing.T) {
	got := Terms("The CAFE\u0301's 2 x_1 I/O rates, 42 é")
	if want := []string{"café", "x_1", "rates", "42"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDecode(t *testing.T) {
	for _, c := range []struct{ content, encoding, want string }{
		{"caf\xc3\xa9", "", "café"},
		{"\xef\xbb\xbfcaf\xc3\xa9", "", "café"},
		{"\xff\xfec\x00\xe9\x00", "", "cé"},
		{"caf\xe9", "windows-1252", "café"},
		{"a\ncaf\xe9\n", "", "line 2 is not UTF-8"},
		{"\xef\xbb\xbfa\ncaf\xe9\n", "", "line 2 is not UTF-8"},
		{"c\x00a\x00", "", "NUL bytes"},
		{"a", "klingon", "unknown encoding"},
	} {
		got, err := Decode([]byte(c.content), c.encoding)
		if err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %q, %v; want %q", c.content, got, err, c.want)
		}
	}
}
