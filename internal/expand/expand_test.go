package expand_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"longform/dictionary"
	"longform/index"
	"longform/internal/expand"
	"longform/internal/folder"
	"longform/internal/paging"
	. "longform/internal/testkit"
	"longform/internal/text"
)

type fixture struct {
	testing.TB
	*folder.Folder
	service *expand.Service
}

func newFixture(t testing.TB, starters dictionary.Starters) fixture {
	f := Must(folder.Open(context.Background(), t.TempDir(), folder.Options{Starters: starters, Log: slog.Default()}))
	t.Cleanup(func() { Must(0, f.Close()) })
	return fixture{t, f, expand.New(f.Dictionaries, f.Corpus, f.Detector)}
}

func (f fixture) list(name, rows string) {
	Must(f.Dictionaries.Import(f.Context(), dictionary.Author{}, dictionary.File{Name: name + ".csv", Content: []byte("abbreviation,definition\n" + rows)}))
}

func (f fixture) index(texts ...string) {
	for _, s := range texts {
		Must(f.Corpus.Add(f.Context(), []index.Document{{Name: fmt.Sprint("d", f.Corpus.Len()), Text: s}}))
	}
}

// expect takes answers as "MS=multiple sclerosis", with ~ for = if unsure, and = or ~ alike for *.
func (f fixture) expect(request expand.Request, want string) expand.Expanded {
	f.Helper()
	reply := Must(f.service.Expand(f.Context(), request))
	var got []string
	for _, e := range reply.Expansions {
		switch {
		case e.Definition == nil:
			got = append(got, e.Text+"?")
		case strings.Contains(want, e.Text+"*"):
			got = append(got, e.Text+"*"+*e.Definition)
		default:
			got = append(got, e.Text+map[bool]string{true: "=", false: "~"}[e.Sure]+*e.Definition)
		}
	}
	if strings.Join(got, "; ") != want {
		f.Errorf("%q:\n got %s\nwant %s", request.Text, strings.Join(got, "; "), want)
	}
	return reply
}

func (f fixture) reads(s, want string) expand.Expanded {
	f.Helper()
	return f.expect(expand.Request{Text: s}, want)
}

func TestTheNearestDefinitionWins(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	f.reads("MS is early. Multiple sclerosis (MS) is common. MS harms. Mass spectrometry (MS) finds it. MS is fast.",
		"MS=Multiple sclerosis; MS=Multiple sclerosis; MS=Multiple sclerosis; MS=Mass spectrometry; MS=Mass spectrometry")
	f.reads("We treat multiple sclerosis (MS).\n\nMS came next: mass spectrometry (MS) found it.", "MS=multiple sclerosis; MS=mass spectrometry; MS=mass spectrometry")
	f.reads("Two zebra quota exchanges (ZQEs) opened. One ZQE shut.", "ZQEs=zebra quota exchanges; ZQE=zebra quota exchange")
	f.reads("A zebra quota\nexchange (ZQE) opened. All ZQEs shut.", "ZQE=zebra quota exchange; ZQEs=zebra quota exchanges")
}

func TestContractions(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	f.reads("th bkgd proc snds a msg", "th=the; bkgd=background; proc*process; snds=sends; msg=message")
	f.reads("They r prt of th cntry's hstry n cultr.", "r=are; prt=part; th=the; cntry's=country's; hstry=history; n=and; cultr=culture")
	f.reads("The detector is sensitive to bkgd noise, so a background spectrum was subtracted.", "bkgd*background")
}

func TestPlainTextIsLeftAlone(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	for _, s := range []string{
		"", "It is in or near the car, as we saw at an old inn. So do I.", "Smyth and Ng met Mrs Thwaite in Brno.",
		"See https://bkgd.example/th?q=MS, mail msg@bkgd.example, or run `snd msg --API`.", "Call snd_msg(pkt) from src/bkgd/API.c with --cfg.",
		"```\nth bkgd proc API\n```", "Let $n = CPU + r$ hold.", "It was stage IV under Henry VIII, in the 1990s, on the 3rd day. Do NOT go.",
		"La información de los sistemas que se usan con el modelo del año pasado.", "Wir haben das nicht mit dem Zug gemacht, weil es zu teuer war.",
	} {
		f.reads(s, "")
	}
}

func TestDosesKeepTheirUnits(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	reply := f.reads("Give 5 µg, then 5μg, 2 mg and 3 g.", "µg=microgram; μg=microgram; mg=milligram; g~gram")
	if warning := reply.Expansions[0].Warning; !strings.Contains(warning, "thousandfold") {
		t.Errorf("the warning is %q", warning)
	}
	f.expect(expand.Request{Text: "5 µg or 5 µ g", Spans: [][2]int{{3, 4}, {12, 13}, {2, 4}}}, "g?; g?; µg=microgram")
	f.reads("Give 2 MG now.", "")
	if e := f.reads("give 10 u insulin", "u~unit").Expansions[0]; !strings.Contains(e.Warning, "tenfold") {
		t.Errorf("the warning is %q", e.Warning)
	}
	f.reads("He raised £5m in a year.", "m~meter")
	f.reads("Myasthenia gravis (MG) is rare. Give 5 MG for MG.", "MG=Myasthenia gravis; MG~Myasthenia gravis; MG=Myasthenia gravis")
	f.reads("Die Dosis ist 5 mg und nicht mehr.", "mg~milligram")

	f = newFixture(t, dictionary.HideStarters)
	f.list("units", "g,gram\nmg,milligram\n")
	f.reads("Give 5 µg or 5 Mg, e.g. now.", "")
}

func TestAWarningTravelsWithADefinedSense(t *testing.T) {
	reply := newFixture(t, dictionary.SeedStarters).reads("Give morphine sulfate (MS) slowly.", "MS=morphine sulfate")
	if e := reply.Expansions[0]; !strings.Contains(e.Warning, "magnesium") || e.Source != expand.FromDefinition || !e.Defines {
		t.Errorf("got %+v", e.Meaning)
	}
}

func TestADefinitionDoesNotReachCodeOrNumerals(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	f.reads("The confidence interval (CI) is wide. See src/CI/run.sh and $CI and CI.yml and --CI and CI() now.", "CI=confidence interval")
	f.reads("Intravenous (IV) fluids were given for stage IV cancer to Henry IV.", "IV=Intravenous; IV~Intravenous")
	f.reads("See [it][msg] or <a class=\"btn msg\">this</a>.\n\n[msg]: ./docs/msg\n\n<pre>\ncat msg | grep pkg\n</pre>\n", "")
}

func TestAWarningSurvivesOtherWords(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	Must(f.Dictionaries.AddExamples(t.Context(), dictionary.Author{}, []dictionary.Confirmation{
		{Use: dictionary.Use{Opening: "Take it ", Abbreviation: "QD", Closing: "."}, Definition: "daily"},
		{Use: dictionary.Use{Opening: "Start Heparin ", Abbreviation: "IV", Closing: " today."}, Definition: "intravenous"},
	}))
	for s, want := range map[string]string{"Take it QD.": "QD=daily", "Morphine sulphate (MS) was given.": "MS=Morphine sulphate"} {
		if f.reads(s, want).Expansions[0].Warning == "" {
			t.Errorf("%s: no warning", s)
		}
	}
	f.reads("Start Heparin IV today.", "IV=intravenous")
}

func TestLimits(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	for want, request := range map[string]expand.Request{
		"200 characters":  {Text: strings.Repeat("a ", 200), Spans: [][2]int{{0, 201}}},
		"3 abbreviations": {Text: strings.Repeat("the CPU ", 9), MaxUses: 3},
	} {
		if _, err := f.service.Expand(t.Context(), request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOneSenseAmongThousands(t *testing.T) {
	f, rows := newFixture(t, dictionary.HideStarters), ""
	for i := range 2000 {
		rows += fmt.Sprintf("ZQ,zone %d\n", i)
	}
	f.list("team", rows+"ZQ,zebra quota\n")
	f.reads("Each zebra counts towards the ZQ.", "ZQ*zebra quota")
}

func TestDictionariesAreWeighed(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	f.reads("Her MS relapsed; the MRI and the CSF show it.", "MS*multiple sclerosis; MRI=magnetic resonance imaging; CSF*cerebrospinal fluid")
	f.reads("Ask about the MS.", "MS~Microsoft")
	f.expect(expand.Request{Text: "Ask about the MS.", Subject: "science"}, "MS~mass spectrometry")
	f.list("team", "MS,milestone\nZQ,zebra quota\n")
	f.reads("Ask about the MS and the ZQs.", "MS=milestone; ZQs=zebra quotas")
	f.expect(expand.Request{Text: "The CPU met th ZQ.", Filter: dictionary.Filter{Dictionaries: []string{"team"}}}, "CPU?; ZQ=zebra quota")
}

func TestTheCorpusTellsSensesApart(t *testing.T) {
	f := newFixture(t, dictionary.HideStarters)
	f.list("team", "PT,page table\nPT,physical therapy\n")
	f.reads("Ask about the PT.", "PT~page table")
	f.index("The kernel walks the page table to map a virtual address.", "Each page table entry holds a physical address for the kernel.",
		"After knee surgery, physical therapy restores strength.", "Her physical therapy sessions eased the knee pain.")
	reply := f.reads("The kernel maps the address through the PT.", "PT=page table")
	if e := reply.Expansions[0]; !strings.Contains(e.Evidence, "“kernel”") || e.Alternatives[0].Definition != "physical therapy" {
		t.Errorf("got %+v", e.Meaning)
	}
	f.reads("PT helped her knee after surgery.", "PT=physical therapy")
	f.reads("Her knee hurt after surgery, so PT restores strength."+strings.Repeat(" And so on.", 40)+" Then PT ended.", "PT*physical therapy; PT*physical therapy")

	f.index("We run a zebra quota exchange (ZQE) daily.")
	if e := f.reads("The ZQE is shut.", "ZQE*zebra quota exchange").Expansions[0]; e.Source != expand.FromMined {
		t.Errorf("the source is %s", e.Source)
	}
	f.service = expand.New(f.Dictionaries, nil, f.Detector)
	f.reads("The ZQE is shut.", "ZQE?")
}

func TestACorrectionCountsAtOnce(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	const s = "We sent the MS to the journal for peer review. The MS came back."
	confirm := func(definition string) {
		Must(f.Dictionaries.AddExamples(t.Context(), dictionary.Author{Name: "bo"}, []dictionary.Confirmation{{Use: dictionary.UseAt(s, text.Span{Start: 12, End: 14}), Definition: definition}}))
	}
	confirm("mission statement")
	confirm("manuscript")
	if e := f.reads(s, "MS=manuscript; MS=manuscript").Expansions[0]; e.Source != expand.FromExample || !strings.Contains(e.Evidence, "bo") {
		t.Errorf("got %+v", e.Meaning)
	}
	f.reads("The journal sent our MS out for peer review.", "MS*manuscript")
	f.reads("Multiple sclerosis showed on the MRI, and her MS relapsed.", "MRI*magnetic resonance imaging; MS*multiple sclerosis")
	if e := Must(f.service.Expand(t.Context(), expand.Request{Text: "Give MS 4 mg for pain."})).Expansions[0]; e.Sure {
		t.Errorf("one correction made MS %s everywhere", *e.Definition)
	}
	examples := Must(f.Dictionaries.Examples(t.Context(), paging.Window{Limit: 5})).Results
	if len(examples) != 1 || examples[0].Closing != " to the journal for peer review." {
		t.Fatalf("stored %+v", examples)
	}
	Must(0, f.Dictionaries.DeleteExample(t.Context(), examples[0].ID))
	if e := Must(f.service.Expand(t.Context(), expand.Request{Text: s})).Expansions[0]; e.Source == expand.FromExample {
		t.Error("a deleted example still counts")
	}
}

func TestMining(t *testing.T) {
	f := newFixture(t, dictionary.HideStarters)
	f.reads("We measured the glomerular filtration rate in forty adults. The GFR fell with age.", "GFR=glomerular filtration rate")
	f.reads("Es wurde ein Elektrocardiogramm geschrieben. Das EKG war normal.", "EKG*Elektrocardiogramm")
	f.reads("Es folgt eine Oesophagogastroduodenoskopie. Die ÖGD war unauffällig.", "ÖGD*Oesophagogastroduodenoskopie")
	f.reads("Es folgt eine Ösophagogastroduodenoskopie. Die OeGD war unauffällig.", "OeGD*Ösophagogastroduodenoskopie")
	f.expect(expand.Request{Text: "An intravenous infusion is in XLII and II.", Spans: [][2]int{{30, 34}, {39, 41}}}, "XLII?; II?")

	f.index("Kidney function is judged by the glomerular filtration rate, which creatinine predicts.", "A good fruit rota keeps the office fed.")
	if e := f.reads("Creatinine rose and kidney GFR fell.", "GFR*glomerular filtration rate").Expansions[0]; e.Source != expand.FromCorpus {
		t.Errorf("the source is %s", e.Source)
	}
}

func TestTheCorpusServesOtherLanguages(t *testing.T) {
	f := newFixture(t, dictionary.HideStarters)
	f.index(strings.Repeat("La información sobre el presupuesto del departamento es necesaria para la reunión. ", 20))
	f.reads("La información sobre el prspsto del dprtmnto es necesaria.", "prspsto*presupuesto; dprtmnto*departamento")
}

func TestSpansCountCodePoints(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	f.expect(expand.Request{Text: "😀 שלום CPU é DNA", Spans: [][2]int{{13, 16}, {7, 10}, {7, 10}, {0, 1}, {3, 3}}},
		"DNA*deoxyribonucleic acid; CPU*central processing unit; CPU*central processing unit; 😀?; ?")
	f.expect(expand.Request{Text: "The CPU.", Spans: [][2]int{}}, "")
	if _, err := f.service.Expand(t.Context(), expand.Request{Text: "é", Spans: [][2]int{{0, 2}}}); err == nil {
		t.Error("a span beyond the text was taken")
	}
}

func TestWritingUsesOnlySureAnswers(t *testing.T) {
	f := newFixture(t, dictionary.SeedStarters)
	const s = "Zebra quota exchange (ZQE) is new. ZQE took 5µg, then 6 µg, from the ZQE and the MS."
	reply := Must(f.service.Expand(t.Context(), expand.Request{Text: s}))
	if got := expand.Rewrite(s, reply.Expansions); got != "Zebra quota exchange (ZQE) is new. Zebra quota exchange took 5 microgram, then 6 microgram, from the zebra quota exchange and the MS." {
		t.Errorf("rewritten: %s", got)
	}
	if got := expand.Annotate(s, reply.Expansions); !strings.Contains(got, "ZQE took 5µg [microgram. In a medication order") || strings.Count(got, "[") != 1 {
		t.Errorf("annotated: %s", got)
	}
}

func checkSound(f fixture, s string, spans [][2]int) {
	reply, err := f.service.Expand(context.Background(), expand.Request{Text: s, Spans: spans})
	if err != nil {
		f.Fatalf("%q: %v", s, err)
	}
	runes, done := []rune(s), 0
	for _, e := range reply.Expansions {
		if string(runes[e.Start:e.End]) != string([]rune(e.Text)) || spans == nil && e.Start < done || !(e.Confidence >= 0 && e.Confidence <= 1) || e.Sure && e.Definition == nil {
			f.Fatalf("%q: %+v %+v", s, e, e.Meaning)
		}
		done = e.End
	}
	var written bytes.Buffer
	if err := expand.WriteJSON(&written, reply.Expansions); err != nil {
		f.Fatal(err)
	} else if fast, plain := written.Bytes(), Must(json.Marshal(reply.Expansions)); !sameJSON(fast, plain) {
		f.Fatalf("%s is not %s", fast, plain)
	}
	expand.Annotate(s, reply.Expansions)
	expand.Rewrite(s, reply.Expansions)
}

func sameJSON(a, b []byte) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && fmt.Sprint(x) == fmt.Sprint(y)
}

func TestAnyTextGivesSoundAnswers(t *testing.T) {
	f, random := newFixture(t, dictionary.SeedStarters), rand.New(rand.NewPCG(1, 2))
	f.index("The page table (PT) maps a page.")
	pieces := strings.Split("MS| | | |th|bkgd|PT|page table|(|)|5|µg|mg|/|.|'s|\n|\n\n|`|$|_|-|IV|😀|é|中|A|s/p|e.g.|aaaa|AAAAAA|5HT|::|́", "|")
	for range 1500 {
		var s string
		for range random.IntN(14) {
			s += pieces[random.IntN(len(pieces))]
		}
		checkSound(f, s, nil)
		end := random.IntN(len([]rune(s)) + 1)
		checkSound(f, s, [][2]int{{random.IntN(end + 1), end}})
	}
}

func FuzzExpand(f *testing.F) {
	shared := newFixture(f, dictionary.SeedStarters)
	f.Add("Pt c/o 5µg/kg; th bkgd proc (BP) snds `a` msg", 3, 6)
	f.Add("0V!.!"+strings.Repeat("0", 50)+"V", 41, 56) // every digit is a joint, so the ways to fit are countless
	f.Fuzz(func(t *testing.T, s string, start, end int) {
		own := fixture{t, shared.Folder, shared.service}
		if checkSound(own, s, nil); start >= 0 && start <= end && end <= min(start+200, len([]rune(s))) {
			checkSound(own, s, [][2]int{{start, end}})
		}
	})
}

func BenchmarkSentence(b *testing.B) {
	f := newFixture(b, dictionary.SeedStarters)
	for name, s := range map[string]string{
		"terse": "th bkgd proc snds a msg to evry clnt whn th srvr is rdy n th cnfg hs chngd",
		"plain": "The patient has MS, and an MRI showed two new lesions since the CSF was last sampled.",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Must(f.service.Expand(b.Context(), expand.Request{Text: s}))
			}
		})
	}
}

func FuzzReadLabelled(f *testing.F) {
	f.Add(`{"text": "é MS", "start": 2, "end": 4, "definition": "mass spectrometry"}` + "\r" + `{"text": "th msg", "expanded": "the message"}`)
	f.Fuzz(func(t *testing.T, content string) {
		all, _ := expand.ReadLabelled(content) // an error is a fine answer
		for _, l := range all {
			if l.Expanded == "" && (l.Start < 0 || l.Start >= l.End || l.End > utf8.RuneCountInString(l.Text)) {
				t.Fatalf("%+v", l)
			}
		}
	})
}
