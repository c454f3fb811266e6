package dictionary

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"longform/dictionary/starter"
	"longform/internal/fault"
	"longform/internal/paging"
	. "longform/internal/testkit"
)

func expectCounts(t *testing.T, report Report, want string) {
	t.Helper()
	if got := fmt.Sprint(report.Counts, report.Rejected); got != want {
		t.Errorf("{added updated unchanged removed} [rejected]: got %s, want %s", got, want)
	}
}

func TestImportReportsAndRepeats(t *testing.T) {
	f := newFixture(t)
	const rows = "A,alpha,one\nB,\nA,Alpha,two\nC,gamma\n"
	dry := f.load(rows, func(file *File) { file.DryRun = true })
	expectCounts(t, dry, "{2 0 1 0} [row 3: the definition is empty]")
	if added := dry.Preview.Added; len(added) != 2 || added[1].Row != 5 || len(f.Dictionaries()) != 0 {
		t.Errorf("the dry run previewed %v and left %v", added, f.Dictionaries())
	}
	report := f.load(rows)
	f.expect("A=alpha/one\ntwo C=gamma")
	if got := Must(f.Rejections(t.Context(), report.ID)); len(got) != 1 || got[0].Abbreviation != "B" {
		t.Errorf("stored rejections: %v", got)
	}
	expectCounts(t, f.load(rows), "{0 0 3 0} [row 3: the definition is empty]")
	if listed := Must(f.Imports(t.Context(), paging.Window{Limit: 5})); listed.Total != 2 || listed.Results[1].Added != 2 {
		t.Errorf("listed: %+v", listed)
	}
}

func TestImportKeepsWhatTheFileDoesNotSay(t *testing.T) {
	f := newFixture(t)
	f.load("A,alpha,mine\nB,beta,old\n")
	expectCounts(t, f.load("A,alpha\nB,beta,new\n"), "{0 1 1 0} []")
	f.expect("A=alpha/mine B=beta/new")
}

func TestReplaceMatchesTheFileAndKeepsIDs(t *testing.T) {
	f := newFixture(t)
	f.load("A,alpha,note\nB,beta\nC,gamma\n")
	a, c := f.id("A"), f.id("C")
	report := f.load("A,alpha\nC,gamma\nD,delta\n", replacing)
	expectCounts(t, report, "{1 1 1 1} []")
	f.expect("A=alpha C=gamma D=delta")
	if f.id("A") != a || f.id("C") != c || report.Preview.Removed[0].Abbreviation != "B" {
		t.Errorf("ids moved, or the removal is not named: %+v", report.Preview)
	}
}

func TestRefusedImportsWriteNothing(t *testing.T) {
	f := newFixture(t)
	f.load("A,alpha\n")
	for words, file := range map[string]File{
		"strict, so nothing was written: row 3": {Content: []byte("short,long\nB,beta\nC,\n"), Strict: true},
		"would empty the dictionary":            {Content: []byte("short,long\n"), Replace: true},
		"no row could be imported":              {Content: []byte("short,long\nB,\n")},
		"--encoding":                            {Content: []byte("short,long\nB,caf\xe9\n")},
	} {
		file.Name = "d.csv"
		_, err := f.Import(t.Context(), ann, file)
		expectFault(t, err, fault.Invalid, words)
	}
	f.expect("A=alpha")
}

func TestAChangeThatFailsHalfwayLeavesNoTrace(t *testing.T) {
	f := newFixture(t)
	f.load("A,alpha\n")
	ctx, cancel := context.WithCancel(t.Context())
	c := change{action: actionImport, remove: []int64{f.id("A")}, progress: func(int) { cancel() }}
	for i := range 1000 {
		c.add = append(c.add, toItem(0, Fields{Abbreviation: "B", Definition: fmt.Sprint(i)}))
	}
	if err := f.commit(ctx, Must(f.shelfToWrite("d")), &c); err == nil {
		t.Fatal("the cancelled change landed")
	}
	f.expect("A=alpha")
	f.open(f.db)
	f.expect("A=alpha")
}

func TestUndo(t *testing.T) {
	const before = "A=alpha/old B=beta"
	for _, c := range []struct {
		name    string
		later   func(f *fixture)
		choice  LaterEdits
		want    string
		refused bool
	}{
		{name: "untouched", later: func(*fixture) {}, want: before},
		{name: "unrelated entry", later: func(f *fixture) { f.add("Z", "zeta") }, want: before + " Z=zeta"},
		{name: "edit", later: editNotes("C"), want: "A=alpha/new C=gamma/edited", refused: true},
		{name: "edit kept", later: editNotes("C"), choice: KeepEdits, want: before + " C=gamma/edited"},
		{name: "edit discarded", later: editNotes("A"), choice: DiscardEdits, want: before},
		{name: "deletion", later: func(f *fixture) { Must(0, f.Delete(f.t.Context(), ann, f.id("A"))) }, want: "C=gamma", refused: true},
		{name: "removed sense entered again", later: func(f *fixture) { f.add("B", "BETA") }, choice: DiscardEdits, want: "A=alpha/old B=BETA"},
		{name: "added again", later: func(f *fixture) { f.add("C", "gamma") }, choice: KeepEdits, want: before + " C=gamma"},
		{name: "in a later file", later: func(f *fixture) { f.load("C,gamma\nD,delta\n") }, want: "A=alpha/new C=gamma D=delta", refused: true},
		{name: "the same file again", later: func(f *fixture) { f.load("A,alpha,new\nC,gamma\n") }, want: before},
		{name: "later import undone", later: func(f *fixture) { Must(f.Undo(f.t.Context(), ann, f.load("C,gamma,x\n", replacing).ID, "")) }, want: before},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t)
			f.load("A,alpha,old\nB,beta\n")
			b := f.id("B")
			report := f.load("A,alpha,new\nC,gamma\n", replacing)
			c.later(f)
			undone, err := f.Undo(t.Context(), ann, report.ID, c.choice)
			if c.refused {
				expectFault(t, err, fault.Conflict, "since the import")
			} else if err != nil || len(undone.Kept) == 0 && f.id("B") != b {
				t.Errorf("%v, or B lost its id", err)
			}
			f.expect(c.want)
		})
	}
}

func editNotes(abbreviation string) func(*fixture) {
	return func(f *fixture) { Must(f.Update(f.t.Context(), ann, f.id(abbreviation), Patch{Notes: new("edited")})) }
}

func TestStarterUpgradeRespectsPeoplesChanges(t *testing.T) {
	f := newFixture(t)
	seed := func(rows string) {
		content := []byte("abbreviation\tdefinition\tnotes\n" + strings.NewReplacer("=", "\t", "/", "\t", " ", "\n").Replace(rows))
		Must(0, f.seedStarters(t.Context(), fstest.MapFS{"a.tsv": {Data: content}}))
	}
	seed("A=alpha B=beta C=gamma D=wrong")
	Must(0, f.Delete(t.Context(), ann, f.id("A")))
	editNotes("B")(f)
	if _, _, err := f.Add(t.Context(), ann, "starter-a", Fields{Abbreviation: "M", Definition: "mine"}); err != nil {
		t.Fatal(err)
	}
	seed("A=alpha B=beta/theirs C=gamma/better E=new")
	f.expect("B=beta/edited C=gamma/better E=new M=mine")

	Must(0, f.DeleteDictionary(t.Context(), f.Dictionaries()[0].ID))
	seed("A=alpha F=newer")
	f.expect("")
}

func TestStartersAreLabelledAndWarn(t *testing.T) {
	f := newFixture(t)
	Must(0, f.seedStarters(t.Context(), starter.Files))
	entries, warned := f.inMemory(), map[string]bool{}
	for _, entry := range entries {
		warned[entry.Abbreviation] = warned[entry.Abbreviation] || entry.Warning != ""
		if entry.Source != "model-written" || entry.Popularity < 1 || entry.Popularity > 100 || entry.Extra != nil {
			t.Fatalf("%+v", entry)
		}
	}
	if len(entries) < 3000 || !warned["U"] || !warned["QD"] || !warned["MS"] {
		t.Errorf("%d entries; warnings on U, QD, MS: %v %v %v", len(entries), warned["U"], warned["QD"], warned["MS"])
	}
}

func BenchmarkImport(b *testing.B) {
	for _, rows := range []int{10_000, 100_000} {
		var content []byte
		for i := range rows {
			content = fmt.Appendf(content, "K%d,the meaning of number %d\n", i*7919%rows, i)
		}
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			f := newFixture(b)
			for i := 0; b.Loop(); i++ {
				Must(f.Import(b.Context(), ann, File{Name: fmt.Sprint(i, ".csv"), Content: content}))
			}
		})
	}
}

func TestReplaceSparesAnEntryWhoseRowIsRejected(t *testing.T) {
	f := newFixture(t)
	f.load("A,alpha\nB,beta\nC,gamma\n")
	expectCounts(t, f.load("A,alpha\nB,beta\x01\n", replacing), "{0 0 1 1} [row 3: the definition holds the control character U+0001]")
	f.expect("A=alpha B=beta")
}

func TestUndoingInEitherOrderEndsTheSame(t *testing.T) {
	for _, order := range [][]int64{{3, 2}, {2, 3}} {
		f := newFixture(t)
		f.load("A,alpha\n")
		f.load("BAD,wrong\n")
		f.load("C,gamma\n", replacing)
		for _, id := range order {
			Must(f.Undo(t.Context(), ann, id, ""))
		}
		f.expect("A=alpha")
	}
}

func TestRejectedRowsCanBeMendedAndImported(t *testing.T) {
	f := newFixture(t)
	var file strings.Builder
	Must(0, WriteRejections(&file, f.load("A,alpha\nB,,a note\n").Rejected))
	Must(f.Import(t.Context(), ann, File{Name: "d.csv", Content: []byte(strings.Replace(file.String(), "B,", "B,beta", 1))}))
	if f.expect("A=alpha B=beta/a note"); f.inMemory()[1].Extra != nil {
		t.Errorf("it gained %v", f.inMemory()[1].Extra)
	}
}

func TestImportsAsPeopleSaveThem(t *testing.T) {
	var repeats string
	for i := range 1500 {
		repeats += fmt.Sprintf("A,alpha,https://wiki.example/a/rather/long/address/%d\n", i)
	}
	for content, want := range map[string]string{
		"short,long\nCOR,Officer\u0092s aide\n":                         "COR=Officer’s aide",
		"1. SLA - service level\n2) RCU - read-copy update\n":           "RCU=read-copy update SLA=service level",
		`[{"A": "alpha"}, {"CODE": "a cipher"}]`:                        "A=alpha CODE=a cipher",
		"short,long,url\n" + repeats:                                    "A=alpha",
		`[{"short": "A", "long": "alpha"}, {"short": "B", "long": ""}]`: "A=alpha[row 2: the definition is empty]",
	} {
		f := newFixture(t)
		report := Must(f.Import(t.Context(), ann, File{Content: []byte(content)}))
		if got := f.entries() + strings.TrimSuffix(fmt.Sprint(report.Rejected), "[]"); got != want {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}
