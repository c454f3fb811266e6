package dictionary

import (
	"bytes"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"longform/dictionary/format"
	"longform/internal/database"
	"longform/internal/fault"
	. "longform/internal/testkit"
)

var ann = Author{Name: "ann"}

// A fixture is a store on a real database, with short ways to call it that fail the test on an error.
type fixture struct {
	*Store
	t   testing.TB
	dir string
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{t: t, dir: t.TempDir()}
	db := Must(database.Open(t.Context(), filepath.Join(f.dir, "db")))
	t.Cleanup(func() { _ = db.Close() })
	f.open(db)
	return f
}

func (f *fixture) open(db *database.DB) {
	f.Store = Must(Open(f.t.Context(), db, Options{CacheDir: filepath.Join(f.dir, "cache"), Starters: LeaveStarters, Log: slog.New(slog.DiscardHandler)}))
}

func (f *fixture) add(abbreviation, definition string) Entry {
	entry, _, err := f.Add(f.t.Context(), ann, "d", Fields{Abbreviation: abbreviation, Definition: definition})
	return Must(entry, err)
}

func (f *fixture) load(rows string, options ...func(*File)) Report {
	file := File{Name: "d.csv", Content: []byte("abbreviation,definition,notes\n" + rows)}
	for _, option := range options {
		option(&file)
	}
	return Must(f.Import(f.t.Context(), ann, file))
}

func replacing(file *File) { file.Replace = true }

// entries lists what look-ups see, as "abbreviation=definition/notes".
func (f *fixture) entries() string {
	var all []string
	for _, entry := range f.inMemory() {
		all = append(all, strings.TrimSuffix(entry.Abbreviation+"="+entry.Definition+"/"+entry.Notes, "/"))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func (f *fixture) inMemory() (entries []Entry) {
	for _, sh := range *f.shelves.Load() {
		for item := range sh.stack.All() {
			entries = append(entries, toEntry(item, sh.Name))
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return int(a.ID - b.ID) })
	return entries
}

func (f *fixture) id(abbreviation string) int64 {
	entries := f.inMemory()
	return entries[slices.IndexFunc(entries, func(e Entry) bool { return e.Abbreviation == abbreviation })].ID
}

func (f *fixture) expect(want string) {
	f.t.Helper()
	if got := f.entries(); got != want {
		f.t.Errorf("entries:\ngot  %s\nwant %s", got, want)
	}
}

func expectFault(t *testing.T, err error, kind fault.Kind, words string) {
	t.Helper()
	if err == nil || fault.KindOf(err) != kind || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want a fault of kind %d that says %q", err, kind, words)
	}
}

func TestSensesAccumulateAndNeverRepeat(t *testing.T) {
	f := newFixture(t)
	first := f.add("MS", "multiple sclerosis")
	f.add("MS", "mass spectrometry")
	f.add("ms", "millisecond")
	if again := f.add(" MS", "Multiple  Sclerosis\u200b"); again.ID != first.ID {
		t.Errorf("the same sense got the ids %d and %d", first.ID, again.ID)
	}
	f.expect("MS=mass spectrometry MS=multiple sclerosis ms=millisecond")
	_, err := f.Update(t.Context(), ann, first.ID, Patch{Definition: new("Mass spectrometry")})
	expectFault(t, err, fault.Conflict, "already has this sense")
}

func TestBadFieldsAreRefused(t *testing.T) {
	f := newFixture(t)
	for words, fields := range map[string]Fields{
		"abbreviation is empty": {Abbreviation: " ", Definition: "x"},
		"definition is empty":   {Abbreviation: "x"},
		"control character":     {Abbreviation: "x", Definition: "y", Notes: "\x1b[2J"},
		"longer than 200":       {Abbreviation: strings.Repeat("é", 201), Definition: "y"},
		"zero or more":          {Abbreviation: "x", Definition: "y", Popularity: -1},
		"not valid UTF-8":       {Abbreviation: "x", Definition: "caf\xe9"},
	} {
		_, _, err := f.Add(t.Context(), ann, "d", fields)
		expectFault(t, err, fault.Invalid, words)
	}
	if n := len(f.Dictionaries()); n != 0 {
		t.Errorf("refused writes made %d dictionaries", n)
	}
}

func TestHistoryNamesWhoChangedWhat(t *testing.T) {
	f := newFixture(t)
	f.load("A,alpha\nB,beta\n")
	f.load("A,alpha\n") // adds nothing, and must not be taken for B's creation
	id := f.id("B")
	Must(f.Update(t.Context(), Author{Name: "bo"}, id, Patch{Notes: new("second")}))
	Must(0, f.Delete(t.Context(), Author{Name: "cy"}, id))
	var got []string
	for _, step := range Must(f.History(t.Context(), id)) {
		got = append(got, fmt.Sprint(step.Author, " ", step.Action, " ", step.Entry != nil, step.Changes))
	}
	if diff := cmp.Diff([]string{"cy delete false []", "bo edit true [{notes  second}]", "ann import true []"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestExportRoundTripsEveryField(t *testing.T) {
	f := newFixture(t)
	want := Fields{
		Abbreviation: "=A1", Definition: `say "hi", twice`, Domains: []string{"a", "B c"}, Language: "pt-BR", Notes: "one\ntwo",
		Source: "@home", Popularity: 0.25, Warning: "-careful", Extra: map[string]string{"Owner": "+1", "notes": "mine"},
	}
	if _, _, err := f.Add(t.Context(), ann, "d", want); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"csv", "tsv", "xlsx", "json", "jsonl"} {
		output := Must(format.OutputNamed(name))
		var file bytes.Buffer
		Must(0, f.Export(t.Context(), &file, Must(f.View(Filter{Dictionaries: []string{"d"}})), output))
		Must(f.Import(t.Context(), ann, File{Name: name + output.Extension, Content: file.Bytes()}))
		entries := f.inMemory()
		if diff := cmp.Diff(want, entries[len(entries)-1].Fields); diff != "" || entries[len(entries)-1].Dictionary != name {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// After any writes, memory, SQLite and a store opened on any state of the cache agree.
func TestMemoryFollowsSQLite(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(3, 4))
	cacheDir, oldCache := filepath.Join(f.dir, "cache"), filepath.Join(f.dir, "old")
	var imports []int64
	for step := range 120 {
		entries := f.inMemory()
		switch choice := random.IntN(8); {
		case choice < 2 || len(entries) == 0:
			var rows strings.Builder
			for range 1 + random.IntN(1<<random.IntN(11)) {
				fmt.Fprintf(&rows, "K%d,word %d,note %d\n", random.IntN(60), random.IntN(30), random.IntN(2))
			}
			imports = append(imports, f.load(rows.String(), func(file *File) {
				file.Replace, file.Dictionary = random.IntN(5) == 0, fmt.Sprint("d", random.IntN(2))
			}).ID)
		case choice == 2:
			_, err := f.Undo(t.Context(), ann, imports[random.IntN(len(imports))], []LaterEdits{KeepEdits, DiscardEdits}[random.IntN(2)])
			if err != nil {
				expectFault(t, err, fault.Conflict, "already undone")
			}
		case choice == 3:
			Must(0, f.Delete(t.Context(), ann, entries[random.IntN(len(entries))].ID))
		case choice == 4:
			_, err := f.Update(t.Context(), ann, entries[random.IntN(len(entries))].ID, Patch{Definition: new(fmt.Sprint("word ", random.IntN(30)))})
			if err != nil {
				expectFault(t, err, fault.Conflict, "already has")
			}
		case choice == 5:
			f.add("new", fmt.Sprint("sense ", step))
		case choice == 6 && os.RemoveAll(oldCache) == nil:
			_ = os.CopyFS(oldCache, os.DirFS(cacheDir)) // there may be none yet
			f.open(f.db)
		default:
			Must(0, os.RemoveAll(cacheDir))
			_ = os.CopyFS(cacheDir, os.DirFS(oldCache))
			f.open(f.db)
		}
		var stored, seen []Fields
		for _, item := range Must(selectItems(t.Context(), f.db.Reader, "SELECT "+itemColumns+" FROM entries ORDER BY id")) {
			stored = append(stored, toFields(item))
		}
		for _, entry := range f.inMemory() {
			seen = append(seen, entry.Fields)
		}
		if fmt.Sprint(stored) != fmt.Sprint(seen) {
			t.Fatalf("step %d: %s", step, cmp.Diff(stored, seen))
		}
	}
}

func TestCacheOfAnotherDatabaseIsIgnored(t *testing.T) {
	rows := func(word string) (all string) {
		for i := range smallestCachedSegment {
			all += fmt.Sprintf("K%d,%s\n", i, word)
		}
		return all
	}
	ours, theirs := newFixture(t), newFixture(t)
	ours.load(rows("ours"))
	theirs.load(rows("theirs"))
	want := ours.entries()
	ours.dir = theirs.dir
	ours.open(ours.db)
	ours.expect(want)
}
