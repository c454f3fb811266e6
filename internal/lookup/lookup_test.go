package lookup

import (
	"flag"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"longform/dictionary"
	"longform/index"
	"longform/internal/folder"
	"longform/internal/paging"
	. "longform/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const public = `abbreviation,definition,popularity,domains,language,warning
MS,multiple sclerosis,70,medicine,en,
MS,mass spectrometry,40,science,en-GB,
MS,morphine sulfate,10,medicine,en,Write it out.
ms,millisecond,60,science,en,
M.S.,Master of Science,50,,en,
MSG,monosodium glutamate,30,,en,
SMS,short message service,60,,en,
KPI,key performance indicator,50,,en,
OS,operating system,50,,en,
RCU,Read Copy Update,9,,en,Not the remote control.
RCU,remote control unit,50,,en,
TVA,taxe sur la valeur ajoutée,50,,fr,
bkgnd,background,5,,en,
HR,human resources,50,,en,
HR,heart rate,40,,en,
PT,part time,50,,en,
PT,physical therapy,40,,en,
`

func newService(t *testing.T) (*Service, *folder.Folder) {
	ctx := t.Context()
	f := Must(folder.Open(ctx, t.TempDir(), folder.Options{Starters: dictionary.HideStarters, Log: slog.New(slog.DiscardHandler)}))
	t.Cleanup(func() { _ = f.Close() })
	Must(f.Dictionaries.CreateDictionary(ctx, dictionary.Settings{Name: new("team"), Priority: new(10)}))
	Must(f.Dictionaries.Import(ctx, dictionary.Author{}, dictionary.File{Name: "public.csv", Content: []byte(public)}))
	Must(f.Dictionaries.Import(ctx, dictionary.Author{}, dictionary.File{Name: "team.txt", Content: []byte("RCU: read-copy update\n")}))
	Must(f.Corpus.Add(ctx, []index.Document{
		{Name: "lab", Text: "Mass spectrometry, then more mass spectrometry, on the adjuvant and the bulkhead_gasket_die."},
		{Name: "ward", Text: "Her heart rate rose. Resources for human care are adjacent, and so is adjacent parking. Adjust it."},
	}))
	return New(f.Dictionaries, f.Corpus), f
}

// checkGolden answers each "? query" line of a file, and compares the result with the file.
func checkGolden(t *testing.T, path string, answer func(url.Values) []string) {
	want := string(Must(os.ReadFile(path)))
	var got strings.Builder
	for line := range strings.Lines(want) {
		if !strings.HasPrefix(line, "  ") {
			got.WriteString(line)
		}
		if query, asks := strings.CutPrefix(strings.TrimSpace(line), "? "); asks {
			for _, result := range answer(Must(url.ParseQuery(query))) {
				got.WriteString("  " + result + "\n")
			}
		}
	}
	if *update {
		Must(0, os.WriteFile(path, []byte(got.String()), 0o600))
	} else if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("the ranking changed; if that is meant, run go test -update:\n%s", diff)
	}
}

func TestRanking(t *testing.T) {
	s, _ := newService(t)
	checkGolden(t, "testdata/senses.golden", func(v url.Values) (lines []string) {
		q := Query{Text: v.Get("q"), Match: v.Get("match"), In: v.Get("in"), Document: v.Get("document"), Window: paging.Window{Limit: 100},
			Filter: dictionary.Filter{Dictionaries: v["dictionary"], Domain: v.Get("domain"), Language: v.Get("language")}}
		reply := Must(s.Lookup(t.Context(), q))
		for i, r := range reply.Results {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %s (%s, %s %s, %d twins) %s", r.Abbreviation, r.Definition, r.Dictionary, r.Match, r.In, len(r.Also), r.Warning)))
			if i > 0 && r.Score > reply.Results[i-1].Score {
				t.Errorf("%v: the score rises at %d", v, i)
			}
			q.Window = paging.Window{Limit: 1, Offset: i}
			if page := Must(s.Lookup(t.Context(), q)); page.Total != len(reply.Results) || len(page.Results) != 1 || page.Results[0].ID != r.ID {
				t.Errorf("%v: page %d is %+v", v, i, page)
			}
		}
		if len(reply.DidYouMean) > 0 {
			lines = append(lines, "did you mean "+strings.Join(reply.DidYouMean, ", "))
		}
		return lines
	})
}

func TestCandidates(t *testing.T) {
	s, _ := newService(t)
	checkGolden(t, "testdata/candidates.golden", func(v url.Values) (lines []string) {
		limit, _ := strconv.Atoi(v.Get("limit"))
		q := CandidateQuery{Text: v.Get("q"), Document: v.Get("document"), ByTFIDF: v.Has("tfidf"), Ungroup: v.Has("ungroup"), Window: paging.Window{Limit: max(limit, 1)}}
		for _, c := range Must(s.Candidates(t.Context(), q)).Results {
			lines = append(lines, fmt.Sprintf("%s %.2f %.2f %d %v", c.Word, c.TFIDF, c.LetterRatio, c.VowelsDropped, c.Forms))
		}
		return lines
	})
}

func firstSense(t *testing.T, s *Service, query string) Result {
	return Must(s.Lookup(t.Context(), Query{Text: query, Window: paging.Window{Limit: 1}})).Results[0]
}

func TestVotesMoveTheRanking(t *testing.T) {
	s, f := newService(t)
	first := firstSense(t, s, "PT")
	Must(f.Dictionaries.Vote(t.Context(), "a", first.ID, -1))
	if now := firstSense(t, s, "PT"); first.Definition != "part time" || now.Definition != "physical therapy" {
		t.Errorf("%s, then %s", first.Definition, now.Definition)
	}
}

func TestCorpusUseCountsAmongThousandsOfSenses(t *testing.T) {
	s, f := newService(t)
	var rows []byte
	for i := range 2000 {
		rows = fmt.Appendf(rows, "ZZ,zebra zone%d\n", i)
	}
	Must(f.Dictionaries.Import(t.Context(), dictionary.Author{}, dictionary.File{Name: "z.csv", Content: rows}))
	Must(f.Corpus.Add(t.Context(), []index.Document{{Name: "z", Text: "In the zebra zone1777."}}))
	if got := firstSense(t, s, "ZZ"); got.Definition != "zebra zone1777" || got.Documents != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestCandidatesShowOnlyDocumentsThatAreThereAndMayBeRead(t *testing.T) {
	s, f := newService(t)
	offers := func(s *Service) bool {
		found := Must(s.Candidates(t.Context(), CandidateQuery{Text: "bkgd", Window: paging.Window{Limit: 100}}))
		return slices.ContainsFunc(found.Results, func(c Candidate) bool { return c.Word == "bulkhead_gasket_die" })
	}
	private := New(f.Dictionaries, nil)
	if !offers(s) || offers(private) || firstSense(t, private, "HR").Definition != "human resources" {
		t.Error("the corpus is missing for a reader, or shows to a visitor")
	}
	if Must(0, f.Corpus.Delete(t.Context(), 1)); offers(s) {
		t.Error("a deleted document's word is offered")
	}
}

func TestBrowse(t *testing.T) {
	s, f := newService(t)
	Must(f.Dictionaries.Import(t.Context(), dictionary.Author{}, dictionary.File{Name: "x.txt", Content: []byte("µg\tmicrogram\n3D\tthree-dimensional\n")}))
	for letter, want := range map[string]string{
		"m": "[{MS [multiple sclerosis millisecond Master of Science] 5} {MSG [monosodium glutamate] 1}]",
		"#": "[{3D [three-dimensional] 1} {µg [microgram] 1}]", "Q": "[]",
	} {
		if got := fmt.Sprint(Must(s.Browse(letter, dictionary.Filter{}, paging.Window{Limit: 9})).Results); got != want {
			t.Errorf("%s: got %s, want %s", letter, got, want)
		}
	}
}

func TestADocumentLiftsItsSensesFromAnywhereAmongThousands(t *testing.T) {
	s, f := newService(t)
	var rows strings.Builder
	lifted := map[int]string{3: "parking", 700: "adjacent", 1299: "rose"}
	for i := range 1300 {
		fmt.Fprintf(&rows, "ZQ%04d,filler %s,%d\n", i, lifted[i], 2000-i)
	}
	Must(f.Dictionaries.Import(t.Context(), dictionary.Author{}, dictionary.File{Name: "many.csv", Content: []byte("abbreviation,definition,popularity\n" + rows.String())}))
	for offset, want := range map[int]string{0: "ZQ0700 ZQ0003 ZQ1299 ZQ0000", 2: "ZQ1299 ZQ0000 ZQ0001 ZQ0002", 1298: "ZQ1297 ZQ1298"} {
		reply := Must(s.Lookup(t.Context(), Query{Text: "ZQ", Match: "prefix", Document: "ward", Window: paging.Window{Limit: 4, Offset: offset}}))
		var got []string
		for _, r := range reply.Results {
			got = append(got, r.Abbreviation)
		}
		if strings.Join(got, " ") != want || reply.Total != 1300 {
			t.Errorf("from %d: got %v of %d, want %s", offset, got, reply.Total, want)
		}
	}
}
