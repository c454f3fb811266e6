package match

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"longform/internal/text"
)

// naiveTest is the slow, obvious twin of pattern.matches.
func naiveTest(pass Pass) func(s string) bool {
	query := text.Fold(pass.Query)
	var letters []string
	for _, r := range query {
		letters = append(letters, regexp.QuoteMeta(string(r)))
	}
	whole, scattered := strings.Join(letters, ""), strings.Join(letters, ".*")
	expression := regexp.MustCompile("(?s)" + map[Test]string{
		Equal: "^" + whole + "$", Prefix: "^" + whole, WordPrefix: `(^|[^a-z0-9\x{80}-\x{10ffff}])` + whole,
		Substring: whole, Contraction: "^" + scattered, Subsequence: scattered,
	}[pass.Test])
	return func(s string) bool {
		switch pass.Test {
		case Spelled:
			return text.Normalize(s) == text.Normalize(pass.Query)
		case Exact:
			return withoutStops(text.Fold(s)) == withoutStops(query)
		case Joined:
			return SenseKey(s, "") == SenseKey(pass.Query, "")
		default:
			return expression.MatchString(text.Fold(s))
		}
	}
}

type modelItem struct {
	Item
	priority int
}

func (m modelItem) of(field Field) string { return []string{m.Abbreviation, m.Definition}[field] }

func naiveSearch(items []modelItem, accept func(string) bool, passes []Pass) (found []string) {
	seen := map[string]bool{}
	for number, pass := range passes {
		matches := naiveTest(pass)
		hits := slices.DeleteFunc(slices.Clone(items), func(m modelItem) bool {
			return !matches(m.of(pass.Field)) || accept != nil && !accept(m.Facet)
		})
		slices.SortFunc(hits, func(a, b modelItem) int {
			return cmp.Or(b.priority-a.priority, cmp.Compare(b.Popularity, a.Popularity),
				len(text.Fold(a.of(pass.Field)))-len(text.Fold(b.of(pass.Field))), int(a.ID-b.ID))
		})
		for _, hit := range hits {
			if sense := SenseKey(hit.Abbreviation, hit.Definition); !seen[sense] && len(found) < Limit {
				seen[sense], found = true, append(found, fmt.Sprint(number, hit.Item))
			}
		}
	}
	return found
}

func search(scope *Scope, passes []Pass) (found []string) {
	for hit := range scope.Search(passes...) {
		found = append(found, fmt.Sprint(hit.Pass, hit.Item()))
	}
	return found
}

func randomString(random *rand.Rand, longest int) string {
	alphabet := []string{"a", "a", "b", "b", "A", "c", "q", "1", ".", " ", "-", "+", "µ", "μ", "é", "e\u0301", "ß", "я"}
	var s strings.Builder
	for range 1 + random.IntN(longest) {
		s.WriteString(alphabet[random.IntN(len(alphabet))])
	}
	return s.String()
}

func randomPasses(random *rand.Rand) []Pass {
	query, field := randomString(random, 4), Field(random.IntN(2))
	var passes []Pass
	for test := range Subsequence + 1 {
		if random.IntN(2) == 0 {
			passes = append(passes, Pass{field, test, query})
		}
		if random.IntN(6) == 0 {
			passes = append(passes, Pass{1 - field, test, query})
		}
	}
	return passes
}

func TestSearchAgreesWithAScanAfterEveryWrite(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		sources := []Source{{Priority: 0}, {Priority: 0}, {Priority: 5}}
		models := []map[int64]modelItem{{}, {}, {}}
		var lastID int64
		for version := range int64(25) {
			which := random.IntN(len(sources))
			var removed []int64
			var added []Item
			newItem := func(id int64) {
				item := Item{id, randomString(random, 3), randomString(random, 1+int(seed)*3), float64(random.IntN(3)), []string{"", "x"}[random.IntN(2)], "d\x00e"}
				added, models[which][id] = append(added, item), modelItem{item, sources[which].Priority}
			}
			for _, id := range slices.Sorted(maps.Keys(models[which])) {
				if random.Int64N(30) <= version%7*version%5 {
					delete(models[which], id)
					if removed = append(removed, id); random.IntN(2) == 0 {
						newItem(id)
					}
				}
			}
			for range random.IntN(1 << random.IntN(9)) {
				lastID++
				newItem(lastID)
			}
			sources[which].Stack = sources[which].Stack.Apply(version, removed, added)
			if got := sources[which].Stack.Len(); got != len(models[which]) {
				t.Fatalf("seed %d: %d items, want %d", seed, got, len(models[which]))
			}
			var all []modelItem
			for _, model := range models {
				all = slices.AppendSeq(all, maps.Values(model))
			}
			for range 6 {
				scope, passes := &Scope{Sources: sources}, randomPasses(random)
				if random.IntN(3) == 0 {
					scope.Accept = func(facet string) bool { return facet == "x" }
				}
				if got, want := search(scope, passes), naiveSearch(all, scope.Accept, passes); !slices.Equal(got, want) {
					t.Fatalf("seed %d, %v:\ngot  %q\nwant %q", seed, passes, got, want)
				}
			}
		}
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("read-copy update", "rcu")
	f.Add("U.S. µg", "us")
	f.Fuzz(func(t *testing.T, stored, query string) {
		stored, query = strings.ToValidUTF8(strings.ReplaceAll(stored, "\x00", ""), ""), strings.ToValidUTF8(query, "")
		if text.Fold(query) == "" || len(query) > 200 {
			return
		}
		item := Item{ID: 1, Abbreviation: "x", Definition: stored}
		scope := &Scope{Sources: []Source{{Stack: Stack{}.Apply(1, nil, []Item{item})}}}
		for test := range Subsequence + 1 {
			passes := []Pass{{Definition, test, query}}
			if got, want := search(scope, passes), naiveSearch([]modelItem{{Item: item}}, nil, passes); !slices.Equal(got, want) {
				t.Fatalf("test %d: got %q, want %q", test, got, want)
			}
			done := 0
			for _, span := range Highlight(stored, query, test) {
				if span.Start < done || span.End < span.Start || span.End > len(stored) {
					t.Fatalf("test %d: bad span %v", test, span)
				}
				done = span.End
			}
		}
	})
}

func numbered(n int) []Item {
	items := make([]Item, n)
	for i := range items {
		items[i] = Item{ID: int64(i + 1), Abbreviation: fmt.Sprint("a", i), Definition: fmt.Sprint("the number ", i)}
	}
	return items
}

func TestTheLimitKeepsTheClosestMatches(t *testing.T) {
	items := append(numbered(Limit+500), Item{ID: 1e6, Abbreviation: "z", Definition: "number, the longest of all these"})
	scope := &Scope{Sources: []Source{{Stack: Stack{}.Apply(1, nil, items)}}}
	hits := slices.Collect(scope.Search(Pass{Definition, Prefix, "number"}, Pass{Definition, Substring, "number"}))
	if len(hits) != Limit || hits[0].Item().Abbreviation != "z" {
		t.Errorf("%d hits, the first %v", len(hits), hits[0].Item())
	}
}

func TestOneWriteLeavesALargeSegmentAlone(t *testing.T) {
	stack := Stack{}.Apply(1, nil, numbered(5000))
	large := stack[0].Segment
	for i := range int64(300) {
		stack = stack.Apply(i+2, []int64{i + 1}, []Item{{ID: i + 1, Abbreviation: "b", Definition: fmt.Sprint(i)}})
	}
	if stack[0].Segment != large || len(stack) > 10 || stack.Len() != 5000 {
		t.Errorf("%d layers of %d items; rebuilt: %v", len(stack), stack.Len(), stack[0].Segment != large)
	}
}

func TestFileRoundTripAndDamage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "segment")
	built := NewSegment(numbered(300))
	if _, err := built.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	passes := []Pass{{Abbreviation, Exact, "A.7"}, {Definition, Substring, "ber 1"}, {Definition, Subsequence, "nr29"}}
	from := func(s *Segment) []string {
		return search(&Scope{Sources: []Source{{Stack: Stack{{Segment: s}}}}}, passes)
	}
	if got, want := from(loaded), from(built); !slices.Equal(got, want) || len(got) < 100 {
		t.Errorf("got %q, want %q", got, want)
	}
	content, _ := os.ReadFile(path)
	flipped := slices.Clone(content)
	flipped[len(flipped)/2]++
	for name, damaged := range map[string][]byte{"empty": nil, "cut": content[:len(content)-8], "stub": content[:20], "flipped": flipped} {
		if err := os.WriteFile(path+name, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path + name); err == nil {
			t.Errorf("the %s file loaded", name)
		}
	}
}

func TestHighlight(t *testing.T) {
	for _, c := range []struct {
		s, query string
		test     Test
		want     string
	}{
		{"programming gram", "GRAM", Substring, "programming [gram]"},
		{"background", "bkgd", Contraction, "[b]ac[kg]roun[d]"},
		{"recursive copy update", "rcu", Contraction, "[r]ecursive [c]opy [u]pdate"},
		{"Straße 5µg", "sse 5μ", Substring, "Stra[ße 5µ]g"},
		{"A\u030aOP", "å", Prefix, "[A\u030a]OP"},
	} {
		got := c.s
		for _, span := range slices.Backward(Highlight(c.s, c.query, c.test)) {
			got = got[:span.Start] + "[" + got[span.Start:span.End] + "]" + got[span.End:]
		}
		if got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.query, c.s, got, c.want)
		}
	}
}
