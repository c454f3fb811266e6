package index

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"longform/internal/database"
	"longform/internal/detect"
	"longform/internal/paging"
	. "longform/internal/testkit"
	"longform/internal/text"
)

var everything = paging.Window{Limit: paging.Max}

type fixture struct {
	*Corpus
	t   *testing.T
	log bytes.Buffer
}

func newFixture(t *testing.T, texts ...string) *fixture {
	dir := t.TempDir()
	db := Must(database.Open(t.Context(), filepath.Join(dir, "db")))
	f := &fixture{t: t}
	f.Corpus = Must(Open(t.Context(), db, filepath.Join(dir, "index"), detect.BuiltIn, slog.New(slog.NewTextHandler(&f.log, nil))))
	t.Cleanup(func() { Must(0, f.Close()); Must(0, db.Close()) })
	for i, s := range texts {
		f.add(fmt.Sprint(i), s)
	}
	return f
}

func (f *fixture) add(name, s string) {
	Must(f.Add(f.t.Context(), []Document{{Name: name, Text: s}}))
}

func (f *fixture) delete(name string) {
	Must(0, f.Delete(f.t.Context(), Must(f.List(f.t.Context(), Listing{Name: name}, everything)).Results[0].ID))
}

func (f *fixture) reopen(meanwhile func()) {
	Must(0, f.Close())
	meanwhile()
	f.Corpus = Must(Open(f.t.Context(), f.db, f.dir, detect.BuiltIn, f.Corpus.log))
}

func (f *fixture) found(query string) string {
	var names []string
	list := Must(f.Search(f.t.Context(), query, "", everything))
	for _, hit := range list.Results {
		names = append(names, hit.Document)
	}
	if list.Total != len(names) {
		f.t.Errorf("%q: the total is %d for %v", query, list.Total, names)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func bracketed(s Snippet) string {
	runes := []rune(s.Snippet)
	for _, span := range slices.Backward(s.Highlights) {
		runes = slices.Insert(slices.Insert(runes, span[1], ']'), span[0], '[')
	}
	return string(runes)
}

func TestSearch(t *testing.T) {
	f := newFixture(t,
		"The IT team writes C++ and asks WHO.",
		"It is C, who knows; I, O king.",
		"Disk I/O in F/C# waits for a grace period.",
		"A period of grace; call rcu_read_lock at 5 µg.",
		"本系统使用图形处理器 Tiếng Việt",
	)
	for query, want := range map[string]string{
		"IT": "0", "it": "0 1", "WHO": "0", "C++": "0", "c": "1", "C#": "2", "I/O": "2", "DISK": "2",
		"grace period": "2 3", `"grace period"`: "2", "“grace period”": "2", `"grace period`: "2", `"THE IT TEAM"`: "0",
		"rcu": "3", "rcu_read_lock": "3", "μG": "3", "处理器": "4", "器理": "", "Vie\u0323\u0302t": "4", "grace team": "", "gr*": "", "*": "",
	} {
		if got := f.found(query); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestSnippet(t *testing.T) {
	filler := strings.Repeat("lorem ipsum ", 40)
	for _, c := range []struct{ text, query, want string }{
		{"🚀 Fast  I/O\nin C++.", "c++ i/o", "🚀 Fast [I/O] in [C++]."},
		{"Grace and a grace\n period.", `"grace period"`, "Grace and a [grace period]."},
		{"it is IT", "IT", "it is [IT]"},
		{"alpha " + filler + "alpha beta", "alpha beta", "…ipsum lorem ipsum lorem ipsum lorem ipsum lorem ipsum lorem ipsum [alpha] [beta]"},
	} {
		if got := bracketed(snippet(c.text, parseQuery(c.query).phrases)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.query, got, c.want)
		}
	}
}

func FuzzSnippet(f *testing.F) {
	f.Add("The IT team's C++ I/O_x 图形", `"it team" c++ 图`)
	f.Fuzz(func(t *testing.T, s, query string) {
		s = strings.ToValidUTF8(s, "")
		got := snippet(s, parseQuery(query).phrases)
		done := 0
		for _, span := range got.Highlights {
			if span[0] < done || span[1] <= span[0] || span[1] > utf8.RuneCountInString(got.Snippet) {
				t.Fatalf("bad span %v in %q", span, got.Snippet)
			}
			done = span[1]
		}
		a := analysis{Document: Document{Text: s}}
		new(analyzer).analyze(&a)
		counted := 0
		for _, term := range a.terms {
			counted += term.count
		}
		if want := slices.DeleteFunc(text.Terms(s), func(term string) bool { return len(term) > maxTermBytes }); counted != len(want) {
			t.Fatalf("counted %v, want %q", a.terms, want)
		}
	})
}

func naiveWeights(texts map[string]string, name string) map[string]float64 {
	weights, squares := map[string]float64{}, 0.0
	for _, term := range text.Terms(texts[name]) {
		df := 0
		for _, other := range texts {
			if slices.Contains(text.Terms(other), term) {
				df++
			}
		}
		weights[term] += math.Log(float64(1+len(texts))/float64(1+df)) + 1
	}
	for _, w := range weights {
		squares += w * w
	}
	for term := range weights {
		weights[term] /= math.Sqrt(squares)
	}
	return weights
}

func TestWeightsAndSearchFollowEveryWrite(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(5, 6))
	words := strings.Fields("the Alpha alpha beta x gamma_1 café 42 C++ delta epsilon")
	texts := map[string]string{}
	for step := range 60 {
		name := fmt.Sprint(random.IntN(6))
		switch _, exists := texts[name]; {
		case step%20 == 19:
			f.reopen(func() {})
		case exists && random.IntN(3) == 0:
			f.delete(name)
			delete(texts, name)
		default:
			texts[name] = ""
			for range random.IntN(9) {
				texts[name] += words[random.IntN(len(words))] + " "
			}
			f.add(name, texts[name])
		}
		var holding []string
		for name, s := range texts {
			want, got := naiveWeights(texts, name), Must(f.Weights(t.Context(), name)).Heaviest(everything).Results
			if len(got) != len(want) || slices.ContainsFunc(got, func(w TermWeight) bool { return math.Abs(w.Weight-want[w.Term]) > 1e-12 }) {
				t.Fatalf("step %d, %q: got %v, want %v", step, s, got, want)
			}
			if want["beta"] > 0 {
				holding = append(holding, name)
			}
		}
		slices.Sort(holding)
		if got, uses := f.found("beta"), Must(f.Uses(t.Context(), "beta")); got != strings.Join(holding, " ") || uses != len(holding) {
			t.Fatalf("step %d: found %q and counted %d, want %v", step, got, uses, holding)
		}
	}
	if f.log.Len() > 0 {
		t.Errorf("a clean close cost a rebuild: %s", &f.log)
	}
}

func TestAddSaysWhatChanged(t *testing.T) {
	f := newFixture(t, "one", "two")
	got := Must(f.Add(t.Context(), []Document{{Name: "0", Text: "one"}, {Name: "1", Text: "deux"}, {Name: "2", Text: "old"}, {Name: "2", Text: "three"}}))
	if want := (Added{Added: 1, Replaced: 1, Unchanged: 1}); got != want || f.found("old") != "" || f.found("two") != "" || f.Len() != 3 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestIndexCatchesUpOrRebuilds(t *testing.T) {
	for name, c := range map[string]struct {
		harm     func(f *fixture, old string)
		rebuilds bool
	}{
		"deleted": {func(*fixture, string) {}, true},
		"stale":   {func(f *fixture, old string) { Must(0, os.Rename(old, f.dir)) }, false},
		"damaged": {func(f *fixture, old string) {
			Must(0, os.Rename(old, f.dir))
			Must(0, os.WriteFile(filepath.Join(f.dir, "store", "root.bolt"), []byte("rubbish"), 0o600))
		}, true},
		"one bit of a segment": {func(f *fixture, old string) {
			Must(0, os.Rename(old, f.dir))
			for _, path := range Must(filepath.Glob(filepath.Join(f.dir, "store", "*.zap"))) {
				content := Must(os.ReadFile(path))
				content[len(content)/3] ^= 1
				Must(0, os.WriteFile(path, content, 0o600))
			}
		}, true},
		"of another database": {func(f *fixture, _ string) {
			other := newFixture(f.t, "a", "b", "kept")
			Must(0, other.Close())
			Must(0, os.Rename(other.dir, f.dir))
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			f, old := newFixture(t, "kept", "removed"), filepath.Join(t.TempDir(), "old")
			f.reopen(func() { Must(0, os.CopyFS(old, os.DirFS(f.dir))) })
			f.delete("1")
			f.add("2", "later")
			f.reopen(func() {
				Must(0, os.RemoveAll(f.dir))
				c.harm(f, old)
			})
			if got := f.found("kept") + "," + f.found("removed") + "," + f.found("later"); got != "0,,2" {
				t.Errorf("found %s", got)
			}
			if said := strings.Contains(f.log.String(), "rebuilding"); said != c.rebuilds || f.log.Len() == 0 {
				t.Errorf("the log: %q", &f.log)
			}
		})
	}
}

func TestAnyDamageToTheIndexIsMended(t *testing.T) {
	f, sound := newFixture(t, "kept one", "removed", "kept two"), filepath.Join(t.TempDir(), "sound")
	f.delete("1")
	f.reopen(func() { Must(0, os.CopyFS(sound, os.DirFS(f.dir))) })
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		f.reopen(func() {
			Must(0, errors.Join(os.RemoveAll(f.dir), os.CopyFS(f.dir, os.DirFS(sound))))
			files := append(Must(filepath.Glob(filepath.Join(f.dir, "store", "*"))), filepath.Join(f.dir, "index_meta.json"))
			path := files[random.IntN(len(files))]
			content := Must(os.ReadFile(path))
			at := random.IntN(len(content)) >> random.IntN(4)
			switch harmed := content[at&^4095 : min(len(content), at&^4095+4096)]; random.IntN(3) {
			case 0:
				content = content[:at]
			case 1:
				clear(harmed)
			default:
				Must(rand.NewChaCha8([32]byte{byte(at)}).Read(harmed))
			}
			Must(0, os.WriteFile(path, content, 0o600))
		})
		if got := f.found("kept") + "," + f.found("removed"); got != "0 2," || f.CheckIndex(t.Context()) != nil {
			t.Fatalf("found %s; the check says %v", got, f.CheckIndex(t.Context()))
		}
	}
}

func TestHeaviestOrdersByWeight(t *testing.T) {
	f := newFixture(t, "a heart rate among many other unrelated distracting words", "heart rates, heart rates", "rate of the heart")
	var got []string
	for _, hit := range Must(f.Heaviest(t.Context(), "Heart rate", "", everything)).Results {
		got = append(got, hit.Document)
		if want := Must(f.Weights(t.Context(), hit.Document)).OfPhrase("heart rate"); math.Abs(hit.Score-want) > 1e-12 {
			t.Errorf("%s weighs %v, want %v", hit.Document, hit.Score, want)
		}
	}
	if !slices.Equal(got, []string{"1", "0"}) {
		t.Errorf("got %v", got)
	}
}

func TestConcurrentWritesAllLand(t *testing.T) {
	f := newFixture(t)
	var writers sync.WaitGroup
	for i := range 12 {
		writers.Go(func() {
			f.add(fmt.Sprint(i%8), fmt.Sprint("shared word", i))
			Must(f.Heaviest(t.Context(), "shared", "", everything))
		})
	}
	writers.Wait()
	if got := f.found("shared"); got != "0 1 2 3 4 5 6 7" {
		t.Errorf("found %s", got)
	}
}

func TestPhrasesMatchAsAPlainSearchWould(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	words := func(n int) (s string) {
		for range n {
			s += " " + []string{"of", "ax", "by", "of", "ax", "cat", "cats"}[random.IntN(7)]
		}
		return s + " "
	}
	f, texts := newFixture(t), make([]string, 40)
	for range 12 { // a batch may replace documents of earlier segments
		var batch []Document
		for _, i := range random.Perm(len(texts))[:10] {
			texts[i] = words(random.IntN(40))
			batch = append(batch, Document{Name: fmt.Sprint(i), Text: texts[i]})
		}
		Must(f.Add(t.Context(), batch))
		for range 50 {
			phrase, found, used := words(1+random.IntN(5)), 0, 0
			for _, s := range texts {
				found += min(1, strings.Count(s, phrase))
				used += min(1, strings.Count(s, phrase)+strings.Count(s, phrase[:len(phrase)-1]+"s "))
			}
			if got, uses := Must(f.Search(t.Context(), `"`+phrase+`"`, "", everything)).Total, Must(f.Uses(t.Context(), phrase)); got != found || uses != used {
				t.Fatalf("%q is found in %d and used in %d, want %d and %d", phrase, got, uses, found, used)
			}
		}
	}
}

func TestADocumentIsFoundOnceWhileItIsReplaced(t *testing.T) {
	f := newFixture(t, "pangolin")
	var writers sync.WaitGroup
	defer writers.Wait()
	for writer := range 3 {
		writers.Go(func() {
			for i := range 20 {
				f.add("0", fmt.Sprint("pangolin ", writer, i))
			}
		})
	}
	for range 300 {
		if hits := Must(f.Search(t.Context(), "pangolin", "", everything)); hits.Total != 1 || len(hits.Results) != 1 {
			t.Fatalf("%+v", hits)
		}
	}
}

func TestPassagesDoNotDependOnHowTheIndexWasBuilt(t *testing.T) {
	f := newFixture(t)
	for i := range MaxUses + 20 { // one at a time, so that segments merge
		f.add(fmt.Sprint(i), "Her heart rate was normal.")
	}
	passages, documents, err := f.Passages(t.Context(), "heart rate", 3, 1000)
	var names []string
	for _, p := range passages {
		names = append(names, p.Document)
	}
	if err != nil || documents != MaxUses+20 || !slices.Equal(names, []string{"0", "1", "2"}) {
		t.Errorf("got %v of %d documents, and %v", names, documents, err)
	}
}
