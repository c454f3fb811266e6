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

func TestVerbatim(t *testing.T) {
	for s, want := range map[string]string{
		"a `b` and ``c ` d`` e":                            "`b`|``c ` d``",
		"it costs $5 or $6, and $x_i$ or $$y$$ or \\(z\\)": "$x_i$|$$y$$|\\(z\\)",
		"see (https://a.example/B), [C](d.md) or e@f.org.": "https://a.example/B|](d.md)|e@f.org",
		"a\n```go\nB\n```\nc\n\n~~~\nD":                    "```go\nB\n```\n|~~~\nD",
		"Title\n~~~~~\nAPI\n~~~\nprose":                    "",
		"run::\n\n  B\n\n  C\nd":                           "\n  B\n\n  C\n",
		".. code-block:: c\n\n   B\n.. note::\n\n   C":     ".. code-block:: c\n\n   B\n",
		"\\begin{align*}\nA\n\\end{align*}\n``B'' c":       "\\begin{align*}\nA\n\\end{align*}\n|``",
		"one ` tick\n\nand ` another":                      "",
	} {
		var got []string
		for _, span := range Verbatim(s) {
			got = append(got, s[span.Start:span.End])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
}

func FuzzVerbatim(f *testing.F) {
	f.Add("a `b` $c$ https://d [e](f)\n```\ng\n```\n.. h::\n\n i")
	f.Fuzz(func(t *testing.T, s string) {
		done := 0
		for _, span := range Verbatim(s) {
			if span.Start < done || span.End <= span.Start || span.End > len(s) {
				t.Fatalf("%q: %v after %d", s, span, done)
			}
			done = span.End
		}
	})
}

func FuzzWords(f *testing.F) {
	f.Add("a_b, é́—图\xff 1")
	f.Fuzz(func(t *testing.T, s string) {
		var got []string
		for word := range Words(s) {
			got = append(got, s[word.Start:word.End])
		}
		if want := strings.FieldsFunc(s, func(r rune) bool { return !IsWordRune(r) }); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
