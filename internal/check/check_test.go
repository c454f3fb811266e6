package check_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"longform/dictionary"
	"longform/index"
	"longform/internal/check"
	"longform/internal/document"
	"longform/internal/expand"
	"longform/internal/folder"
	"longform/internal/paging"
	. "longform/internal/testkit"
)

type fixture struct {
	testing.TB
	*folder.Folder
	expander *expand.Service
	file     string
}

func newFixture(t testing.TB) fixture {
	f := Must(folder.Open(t.Context(), t.TempDir(), folder.Options{Log: slog.Default()}))
	t.Cleanup(func() { Must(0, f.Close()) })
	Must(f.Dictionaries.Import(t.Context(), dictionary.Author{}, dictionary.File{Name: "team.csv", Content: []byte("TQB,tidy queue broker\nWVK,wide vector kernel\n")}))
	return fixture{t, f, expand.New(f.Dictionaries, f.Corpus, f.Detector), "a.md"}
}

func (f fixture) check(markdown string, options check.Options) ([]check.Finding, error) {
	source := Must(document.ReadSource(f.Context(), f.file, []byte(markdown), ""))[0]
	expanded := Must(f.expander.Expand(f.Context(), expand.Request{Text: source.Prose(), Code: source.Code, Declared: source.Declared}))
	return check.Check(f.Context(), f.Dictionaries, source.Prose(), expanded.Expansions, options)
}

// expect takes findings as "line:column rule abbreviation=long form", between semicolons.
func (f fixture) expect(name, markdown string, options check.Options, want string) {
	f.Helper()
	var got []string
	for _, found := range Must(f.check(markdown, options)) {
		got = append(got, strings.TrimSuffix(fmt.Sprintf("%d:%d %s %s=%s", found.Line, found.Column, found.Rule, found.Abbreviation, found.LongForm), "="))
		if found.LongForm != "" && found.Rule != "error-prone" && found.Rule != "defined-twice" && !strings.Contains(found.Message, found.LongForm) {
			f.Errorf("%s: %q does not suggest %q", name, found.Message, found.LongForm)
		}
	}
	if strings.Join(got, "; ") != want {
		f.Errorf("%s:\n got %s\nwant %s", name, strings.Join(got, "; "), want)
	}
}

const (
	defines = "We run a zebra quota exchange (ZQE) in each region.\n"
	uses    = "Then the ZQE settles the accounts.\n"
)

func TestRules(t *testing.T) {
	f := newFixture(t)
	for _, c := range [][3]string{
		{"clean", defines + uses, ""},
		{"undefined, once", uses + uses, "1:10 undefined ZQE"},
		{"undefined, with the dictionary's long form", "Then the TQB settles the accounts.", "1:10 undefined TQB=tidy queue broker"},
		{"no-break spaces", "Then the\u00a0ZQE\u00a0settles the accounts.", "1:10 undefined ZQE"},
		{"lines that end in CR", "A title\r\r" + strings.ReplaceAll(uses, "\n", "\r"), "3:10 undefined ZQE"},
		{"once beside a word that names things", uses + uses + "Then the ZQE parameters are tuned.", "1:10 undefined ZQE"},
		{"no capital from the sentence", uses + "Zebra quota exchange (ZQE) runs daily.", "1:10 used-before-definition ZQE=zebra quota exchange"},
		{"columns count code points", "Then 🦓 and the ZQE settle the accounts.", "1:16 undefined ZQE"},
		{"used before definition", uses + defines, "1:10 used-before-definition ZQE=zebra quota exchange"},
		{"conflicting definitions", defines + uses + "\nIt has a zonal query engine (ZQE) as well.", "4:30 conflicting-definitions ZQE=zebra quota exchange"},
		{"defined twice", defines + uses + "\n" + defines, "4:32 defined-twice ZQE=zebra quota exchange"},
		{"never used", defines, "1:32 never-used ZQE=zebra quota exchange"},
		{"error-prone", "Give the patient 10 U of insulin at night.", "1:21 error-prone U=unit"},
	} {
		f.expect(c[0], c[1], check.Options{}, c[2])
	}
	const differs = "We run a timed quota batch (TQB) in each region. Then the TQB settles the accounts."
	f.expect("differs from dictionary", differs, check.Options{Dictionaries: []string{"team"}}, "1:29 differs-from-dictionary TQB=tidy queue broker")
	f.expect("agrees but for case and number", "We run Tidy Queue Brokers (TQBs) here. Then the TQB settles the accounts.", check.Options{Dictionaries: []string{"team"}}, "")
	f.expect("no dictionary named", differs, check.Options{}, "")
	f.expect("differs from a starter", "We run a remote call unit (RCU) here. Then the RCU settles the accounts.", check.Options{Dictionaries: []string{"team"}}, "")
}

func TestWhatCountsAsADefinitionOrAUse(t *testing.T) {
	f := newFixture(t)
	for _, c := range [][2]string{
		{"plural use", defines + "Then the ZQEs settle the accounts."},
		{"plural definition", "We run zebra quota exchanges (ZQEs) in each region.\n" + uses},
		{"possessive use", defines + "Then the ZQE's accounts are settled."},
		{"wrapped long form", "We run a zebra quota\nexchange (ZQE) in each region.\n" + uses},
		{"wrapped before the bracket", "We run a zebra quota exchange\n(ZQE) in each region.\n" + uses},
		{"CR LF", "We run a zebra quota\r\nexchange (ZQE) in each region.\r\n" + uses},
		{"title case", "We run a Zebra Quota Exchange (ZQE) in each region.\n" + uses},
		{"lower-case short form", "We count zebra quotas per minute (zqpm) in each region. Then the zqpm is logged."},
		{"short form first", "We run a ZQE (zebra quota exchange) in each region.\n" + uses},
		{"linked long form", "We run a [zebra quota exchange](https://example.org/a_(b)) (ZQE) in each region.\n" + uses},
		{"linked by reference", "We run a [zebra quota exchange][1] (ZQE) in each region.\n" + uses + "\n[1]: https://example.org"},
		{"linked definition", "We run a [zebra quota exchange (ZQE)](zqe.md) in each region.\n" + uses},
		{"linked short form", "We run a zebra quota exchange ([ZQE](zqe.md)) in each region.\n" + uses},
		{"linked short form first", "We run a [ZQE](zqe.md) (zebra quota exchange) in each region.\n" + uses},
		{"linked use", defines + "Then the [ZQE](zqe.md) settles the accounts."},
		{"emphasis", "We run a **zebra quota exchange** (*ZQE*) in each region.\n" + uses},
		{"HTML's abbr", `Then the <abbr title="zebra quota exchange">ZQE</abbr> settles the accounts.`},
		{"a glossary at the end", uses + "\n## Glossary\n\nZQE: zebra quota exchange\n"},
		{"a heading before the definition", "# The ZQE at work\n\n" + defines + uses},
		{"a heading defines it too", "# Zebra quota exchange (ZQE)\n\n" + defines + uses},
		{"an abstract defines it too", "# Abstract\n\n" + defines + uses + "\n# Introduction\n\n" + defines + uses},
	} {
		f.expect(c[0], c[1], check.Options{}, "")
	}
	f.expect("a link's words are prose", "Then the [ZQE](zqe.md) settles the accounts.", check.Options{}, "1:11 undefined ZQE")
}

func TestExemptions(t *testing.T) {
	f := newFixture(t)
	for _, c := range [][2]string{
		{"inline code", "Then the `ZQE` settles the accounts."},
		{"fenced code", "```\n" + uses + "```"},
		{"indented code", "Like this:\n\n    " + uses},
		{"URL", "Then read https://example.org/ZQE/index to the end."},
		{"link target", "Then read [the guide](docs/ZQE.md) to the end."},
		{"inline mathematics", "Then the product $a ZQE b$ settles the accounts."},
		{"display mathematics", "Then we have\n$$\nthe ZQE of x\n$$\nfor all accounts."},
		{"well known", "Then the CPU sends the PDF to a URL over TCP/IP and stops."},
		{"shouted word", "You must NEVER settle the accounts twice."},
		{"constant", "Then set the ZQE flag and settle the accounts."},
		{"placeholder", "Then the XXXX settles the accounts."},
		{"word cut short", "Then the SYNC settles the accounts."},
		{"identifier", "Then the ZQE_MODE settles the accounts."},
		{"Roman numeral", "Then chapter XIV settles the accounts."},
	} {
		f.expect(c[0], c[1], check.Options{}, "")
	}
	f.expect("allowed", uses+"Then the ZQEs get 10 U of insulin.", check.Options{Allow: []string{"ZQE", "U"}}, "")
	f.expect("skipped", uses+defines, check.Options{Skip: []string{"used-before-definition"}}, "")
}

func TestLaTeX(t *testing.T) {
	f := newFixture(t)
	f.file = "a.tex"
	for _, definition := range []string{
		`We run a \emph{zebra quota exchange} (ZQE) here.`, `We run a zebra quota exchange~(\textsc{ZQE}) here.`, `We run a \textbf{\emph{zebra}} quota exchange (ZQE) here.`,
		`\newacronym{zqe}{ZQE}{zebra quota exchange}`, `\acro{ZQE}{zebra quota exchange}`, `\acro{ZQE}[ZQE]{zebra quota exchange}`,
		"\\newacronym[description={see [1]}]{zqe}{ZQE}\n  {zebra quota exchange}", `Type \verb|5%| for the zebra quota exchange (ZQE).`,
	} {
		f.expect(definition, definition+"\n"+uses+"% Then ask the JKL about it.\nThen see \\cite{the JKL of it} or $a JKL b$ too.", check.Options{}, "")
	}
	f.expect("a dash and a sign", uses+"We save 5\\% by a zebra--quota exchange (ZQE).", check.Options{}, "1:10 used-before-definition ZQE=zebra-quota exchange")
}

func TestBadOptionsAreNamed(t *testing.T) {
	f := newFixture(t)
	for want, options := range map[string]check.Options{
		`no rule named "typo"`: {Skip: []string{"typo"}}, "is a starter": {Dictionaries: []string{"Starter-Computing"}}, `named "none"`: {Dictionaries: []string{"none"}},
	} {
		if _, err := f.check(uses, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSARIFPointsAtTheAbbreviation(t *testing.T) {
	finding := check.Finding{File: "docs/a b.md", Line: 3, Column: 7, Start: 40, End: 43, Rule: "never-used", Abbreviation: "ZQE", Message: "[a] {0}"}
	log := string(Must(json.Marshal(check.SARIF([]check.Finding{finding}, "v1"))))
	for _, want := range []string{`"version":"2.1.0"`, `"uri":"docs/a%20b.md"`, `"region":{"endColumn":10,"startColumn":7,"startLine":3}`, `"ruleIndex":4`, `"text":"\\[a\\] {{0}}"`} {
		if !strings.Contains(log, want) {
			t.Errorf("no %s in %s", want, log)
		}
	}
}

func TestToDoListsWhatNothingDefines(t *testing.T) {
	f := newFixture(t)
	for i, s := range []string{uses, uses + "Then the JXV waits for the WVK and the CPU.", "Then the ZQE waits for the JXV and the WVK.", "A quick zone probe (QZP) runs. Then the QZP stops.", "ZQE"} {
		Must(f.Corpus.Add(t.Context(), []index.Document{{Name: fmt.Sprint(i), Text: s}}))
	}
	toDo := &check.ToDo{Dictionaries: f.Dictionaries, Corpus: f.Corpus, Expander: f.expander}
	expect := func(want string) {
		t.Helper()
		var got []string
		for _, u := range Must(toDo.List(t.Context(), paging.Window{Limit: 10})).Results {
			got = append(got, fmt.Sprint(u.Abbreviation, " in ", u.Documents))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	expect("ZQE in 4, JXV in 2")
	if _, _, err := f.Dictionaries.Add(t.Context(), dictionary.Author{}, "team", dictionary.Fields{Abbreviation: "ZQE", Definition: "zebra quota exchange"}); err != nil {
		t.Fatal(err)
	}
	expect("JXV in 2")
}

func FuzzCheck(f *testing.F) {
	shared := newFixture(f)
	f.Add("# A (B)\n===\n"+uses+defines+"| 10 U | [ZQEs](a) `b` \\emph{c}", true)
	f.Fuzz(func(t *testing.T, s string, latex bool) {
		own := fixture{t, shared.Folder, shared.expander, map[bool]string{true: "a.tex", false: "a.md"}[latex]}
		s = "A\n" + strings.ReplaceAll(strings.ToValidUTF8(s, ""), "\x00", "")
		for _, found := range Must(own.check(s, check.Options{Dictionaries: []string{"team"}})) {
			before := string([]rune(s)[:found.Start])
			if line, column := 1+strings.Count(before, "\n"), 1+len([]rune(before[strings.LastIndex(before, "\n")+1:])); found.Line != line || found.Column != column {
				t.Fatalf("%+v is at %d:%d of %q", found, line, column, s)
			}
		}
	})
}
