package detect

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	. "longform/internal/testkit"
	"longform/internal/text"
)

func pairsIn(m *Model, s string) string {
	var pairs []string
	for _, p := range m.Extract(s).Pairs {
		pairs = append(pairs, p.Abbreviation.Text+"="+p.LongForm.Text)
	}
	return strings.Join(pairs, "; ")
}

// The cases are model-written and model-labelled, after faults reported against similar tools.
func TestCases(t *testing.T) {
	for _, e := range Must(ReadExamples(string(Must(os.ReadFile("testdata/cases.jsonl"))))) {
		var want []string
		for _, pair := range e.Pairs {
			want = append(want, pair[0]+"="+pair[1])
		}
		if got := pairsIn(BuiltIn(), e.Text); got != strings.Join(want, "; ") {
			t.Errorf("%s\ngot  %s\nwant %s", e.Text, got, strings.Join(want, "; "))
		}
	}
}

func TestPairs(t *testing.T) {
	for s, want := range map[string]string{
		"It needs an electro-\ncardiogram (ECG) first.":                              "ECG=electro-\ncardiogram",
		"We used 2,4-dinitrotoluene (DNT) and N-acetylcysteine (NAC).":               "DNT=2,4-dinitrotoluene; NAC=N-acetylcysteine",
		"See the [Border Gateway Protocol](https://example.org/b) (BGP) guide.":      "BGP=Border Gateway Protocol",
		"BMI body mass index\nCKD chronic kidney disease\n":                          "BMI=body mass index; CKD=chronic kidney disease",
		"The European Central Bank (hereinafter, ECB) met.":                          "ECB=European Central Bank",
		"Ein Lastkraftwagen (kurz: LKW) ist schwer und wird oft gebraucht.":          "LKW=Lastkraftwagen",
		"El producto interior bruto, o PIB, creció en el año.":                       "PIB=producto interior bruto",
		"Ủy ban nhân dân (sau đây gọi tắt là UBND) họp.":                             "UBND=Ủy ban nhân dân",
		"گزارش از نیروی انتظامی جمهوری اسلامی (ناجا) رسید.":                          "ناجا=نیروی انتظامی جمهوری اسلامی",
		"This is the initial input (ii) to the loop.":                                "",
		"json, jsonl\tOne entry a line\nhtm, html\tA page\nSave it as jpeg (jpg).":   "",
		"*[DOM]: Document Object Model":                                              "DOM=Document Object Model",
		"Das Arbeitszeitgesetz (ArbZG) gilt auch hier.":                              "ArbZG=Arbeitszeitgesetz",
		"Asistió el Programa Mundial de Alimentos (WFP) a la reunión.":               "WFP=Programa Mundial de Alimentos",
		"Chúng tôi dùng hệ điều hành (HĐH) mới cho các máy.":                         "HĐH=hệ điều hành",
		"این کار با شبکه عصبی مصنوعی (ANN) انجام شد.":                                "ANN=شبکه عصبی مصنوعی",
		"Copyright (C) 2020. The call returns MAX(a, b) and sets PTR = next->value;": "",
	} {
		if got := pairsIn(BuiltIn(), s); got != want {
			t.Errorf("%s\ngot  %q\nwant %q", s, got, want)
		}
	}
}

func TestMentions(t *testing.T) {
	for s, want := range map[string]string{
		"HIV-positive staff of the EU use mRNA, I/O and R&D in the U.S. today.": "HIV EU mRNA I/O R&D U.S.",
		"CHAPTER IV GENERAL PROVISIONS, by McDonald, sets CONFIG_FOO for NATO.": "NATO",
		"See https://example.org/API/V2 for the IL-6 data.":                     "IL-6",
		"At 900 rpm it hums, where revolutions per minute (rpm) are counted.":   "rpm rpm",
		"Det koster ca. 5 mio. kroner i EU-landene, og det er bl.a. for meget.": "ca. mio. EU bl.a.",
		"سیستم\u200cهای SCADAها در شبکه":                                        "SCADA",
	} {
		var got []string
		for _, q := range BuiltIn().Extract(s).Abbreviations {
			got = append(got, q.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\ngot  %s\nwant %s", s, strings.Join(got, " "), want)
		}
	}
}

func TestAPhraseThatOnlySpellsIsALongFormAndNoPair(t *testing.T) {
	found := BuiltIn().Extract("The Service Level Agreement is strict, so the SLA matters.")
	if len(found.Pairs) != 0 || len(found.LongForms) != 1 || found.LongForms[0].Text != "Service Level Agreement" {
		t.Errorf("%+v", found)
	}
}

func FuzzExtract(f *testing.F) {
	for _, e := range Must(ReadExamples(string(Must(os.ReadFile("testdata/cases.jsonl"))))) {
		f.Add(e.Text)
	}
	// A lexicon turns off skipPlain, so this model is also the scan's slow twin.
	wordByWord := &Model{weights: BuiltIn().weights, lexicon: newLexicon([]string{"neverinanytext"})}
	f.Fuzz(func(t *testing.T, s string) {
		s = strings.ToValidUTF8(s, "")
		found, runes := BuiltIn().Extract(s), []rune(s)
		quotes := slices.Concat(found.Abbreviations, found.LongForms)
		for _, p := range found.Pairs {
			quotes = append(quotes, p.Abbreviation, p.LongForm)
		}
		for _, q := range quotes {
			if q.Text == "" || !utf8.ValidString(q.Text) || string(runes[q.Start:q.End]) != q.Text {
				t.Fatalf("%+v is not in %q", q, s)
			}
		}
		for i := 1; i < len(found.Abbreviations); i++ {
			if found.Abbreviations[i].Start < found.Abbreviations[i-1].End {
				t.Fatalf("mentions overlap: %v", found.Abbreviations)
			}
		}
		if all, only := BuiltIn().Find(s).Pairs, BuiltIn().Pairs(s); !slices.Equal(all, only) {
			t.Fatalf("Find has %v and Pairs has %v", all, only)
		}
		if slow := wordByWord.Extract(s); fmt.Sprint(slow) != fmt.Sprint(found) {
			t.Fatalf("word by word %v, skipping %v", slow, found)
		}
	})
}

// bestScore tries every placing of the letters from one on.
func (w *window) bestScore(after *letterMatch, first, end int) int16 {
	letter, place, word := -1, w.words[first].letters-1, first-1
	if after != nil {
		letter, place, word = after.short, after.place, int(w.letters[after.place].word)
	}
	best := w.passOver(letter, len(w.short), word, end).score
	for i := range w.matches {
		if m := &w.matches[i]; m.short > letter && m.place > place && m.place < w.words[end].letters && (after == nil || m.short <= letter+3) {
			l := w.letters[m.place]
			step := w.passOver(letter, m.short, word, int(l.word)).plus(w.place(l, word == int(l.word), m.place == place+1))
			best = max(best, step.score+w.bestScore(m, first, end))
		}
	}
	return best
}

func TestAlignFindsTheBestPlacing(t *testing.T) {
	random, words := rand.New(rand.NewPCG(8, 9)), strings.Fields("ab ba cab of the Abc c1 bb")
	for range 500 {
		var long, short string
		for range 1 + random.IntN(5) {
			long, short = long+words[random.IntN(len(words))]+" ", short+string("ABCO1"[random.IntN(5)])
		}
		var w window
		w.readOn(long, 0, 9)
		w.describe(long)
		w.findMatches(short, true)
		for end := 1; end <= w.len(); end++ {
			for first := range end {
				if got, want := w.align(first, end).score, w.bestScore(nil, first, end); got != want {
					t.Fatalf("%s in words %d to %d of %q: %d, want %d", short, first, end, long, got, want)
				}
			}
		}
	}
}

// fieldExamples have a convention of their own: "vel" is an abbreviation, and ACME is not.
func fieldExamples() (examples []Example) {
	for i := range 60 {
		s := fmt.Sprintf("Run %d at ACME raised the vel and the flow rate (FR).", i)
		examples = append(examples, Example{Text: s, Shorts: slices.Concat(occurrences(s, "vel"), occurrences(s, "FR")), Longs: occurrences(s, "flow rate")})
	}
	return examples
}

func TestTrainLearnsAFieldReproducibly(t *testing.T) {
	var files [2]bytes.Buffer
	for i := range files {
		model, _, err := Train(t.Context(), BuiltIn(), fieldExamples())
		Must(0, Must(model, err).Save(&files[i]))
	}
	if !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("two runs gave different models")
	}
	before, after := BuiltIn().Evaluate(fieldExamples()), Must(Load(files[0].Bytes())).Evaluate(fieldExamples())
	if before.Abbreviations != (Measure{0.5, 0.5, 0.5}) || after.Overall.F1 != 1 {
		t.Errorf("before %+v, after %+v", before, after)
	}
}

func TestAdaptGrowsSurerOfWhatTheTextsRepeat(t *testing.T) {
	const doubtful = "We saw the gross margin ratio GMR fall."
	sureness := func(m *Model) float32 {
		x := m.start(doubtful)
		defer x.release()
		x.propose()
		return x.shorts[0].confidence
	}
	adapted, labels, err := Adapt(t.Context(), BuiltIn(), slices.Repeat([]string{"The gross margin ratio (GMR) rose.", doubtful}, 20))
	if err != nil || labels != 40 || sureness(adapted) <= sureness(BuiltIn()) {
		t.Errorf("%d labels moved it from %v to %v: %v", labels, sureness(BuiltIn()), sureness(adapted), err)
	}
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	flipped := slices.Clone(builtInFile)
	flipped[len(flipped)-20]++
	for words, file := range map[string][]byte{
		"not a file that": []byte("{}"), "another version": []byte(modelKind + "99\n"), "damaged: unexpected EOF": builtInFile[:len(builtInFile)/2], "checksum": flipped,
	} {
		if _, err := Load(file); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func TestReadExamples(t *testing.T) {
	const want = `[{🚀 heart rate (HR) [{17 19}] [{5 15}]`
	for _, content := range []string{
		"\r\n" + `{"text": "🚀 heart rate (HR)", "abbreviations": [[14, 16]], "long_forms": [[2, 12]]}` + "\r\n\r\n",
		"-DOCSTART- O\n\n🚀\tO\nheart\tB-LF\nrate\tI-LF\n(\tO\nHR\tB-AC\n)\tO",
		"# a comment here\r\n🚀 SYM B-O\r\nheart NOUN b-long\r\nrate NOUN i-long\r\n( X B-O\r\nHR NOUN B-short\r\n) X B-O\r\n",
	} {
		if got, err := ReadExamples(content); err != nil || !strings.HasPrefix(fmt.Sprint(got), want) || len(got) != 1 {
			t.Errorf("%q: got %v, %v", content, got, err)
		}
	}
	for content, words := range map[string]string{
		`{"text": "ab", "abbreviations": [[0, 3]]}`: "line 1: the span", `{"text": "ab"}`: "needs", "a O\nb B-PER": "line 2", `{"text": "ab", "abbreviations": [[null, 1]]}`: "null",
	} {
		if _, err := ReadExamples(content); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, want %q", content, err, words)
		}
	}
}

func FuzzReadExamples(f *testing.F) {
	f.Add("a\tB-LF\nb\tI-LF\n\nc B-AC")
	f.Add(`{"text": "é (E)", "abbreviations": [[3, 4]], "long_forms": [[0, 1]]}`)
	f.Fuzz(func(t *testing.T, content string) {
		examples, _ := ReadExamples(content) // an error is a fine answer
		for _, e := range examples {
			if slices.ContainsFunc(slices.Concat(e.Shorts, e.Longs), func(s text.Span) bool { return s.Start < 0 || s.Start >= s.End || s.End > len(e.Text) }) {
				t.Fatalf("%+v", e)
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for name, piece := range map[string]string{
		"prose":    "Readers never block, since the writer copies the table before it swaps the pointer under read-copy update (RCU). ",
		"brackets": "a b (AB) ((CD [e] ", "one word": "AB", "capitals": "AB-CD/EF.GH ",
	} {
		s := strings.Repeat(piece, 1<<20/len(piece))
		b.Run(name, func(b *testing.B) {
			for b.SetBytes(int64(len(s))); b.Loop(); {
				BuiltIn().Find(s)
			}
		})
	}
}

// The fuzzer cannot guess a checksum, so the test wraps what it makes.
func FuzzLoad(f *testing.F) {
	f.Add([]byte("\x01\x01\x05\x00\x00\x80\x3fthe\nof"))
	f.Fuzz(func(t *testing.T, body []byte) {
		file := bytes.NewBufferString(modelHeader)
		zipped, _ := gzip.NewWriterLevel(file, gzip.NoCompression)
		if _, err := zipped.Write(body); err != nil || zipped.Close() != nil {
			t.Fatal(err)
		}
		m, err := Load(file.Bytes())
		if err != nil {
			if !strings.Contains(err.Error(), "damaged") {
				t.Fatal(err)
			}
			return
		}
		m.Find("Readers never block under read-copy update (RCU).")
	})
}
