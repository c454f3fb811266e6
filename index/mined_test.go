package index

import (
	"fmt"
	"testing"

	"longform/internal/contraction"
	"longform/internal/detect"
	. "longform/internal/testkit"
)

func (f *fixture) expectMined(want string) {
	f.t.Helper()
	for range 2 { // as the writes left it, and as it is loaded
		got := ""
		for _, s := range Must(f.MinedSenses(everything)).Results {
			got += fmt.Sprintf("%s=%s×%d ", s.Abbreviation, s.Definition, s.Documents)
		}
		if got != want {
			f.t.Errorf("got  %s\nwant %s", got, want)
		}
		f.reopen(func() {})
	}
}

func TestMinedSensesFollowTheirDocuments(t *testing.T) {
	f := newFixture(t,
		"Intro here. We track key performance indicators (KPIs) weekly. Each Key Performance Indicator (KPI) has an owner.",
		"A Key-Performance Indicator (KPI) and the mean arterial pres-\nsure (MAP).",
		"One key performance\nindicator (KPI) is new.",
	)
	f.expectMined("KPI=key performance indicator×3 MAP=mean arterial pressure×1 ")
	kpi := Must(f.MinedSenses(everything)).Results[0].ID
	if got := Must(f.Evidence(t.Context(), kpi, 1)); len(got) != 1 || got[0].Sentence != "We track key performance indicators (KPIs) weekly." {
		t.Errorf("evidence: %+v", got)
	}
	f.delete("0")
	f.add("2", "Nothing is defined now.")
	f.expectMined("KPI=Key-Performance Indicator×1 MAP=mean arterial pressure×1 ")

	Must(0, f.Reject(t.Context(), "ann", kpi))
	f.delete("1")
	f.add("3", "The key performance indicator (KPI) is back.")
	f.expectMined("")
}

func TestMinedSpelling(t *testing.T) {
	for given, want := range map[[2]string]string{
		{"LDCs", "least developed countries"}: "LDC least developed country",
		{"PCAs", "principal analyses"}:        "PCA principal analysis",
		{"ESs", "endangered species"}:         "ES endangered species",
		{"BMIs", "body mass indices"}:         "BMI body mass index",
		{"POIs", "points of interest"}:        "POI point of interest",
		{"TCR", "T-\ncell receptor"}:          "TCR T-cell receptor",
		{"DBs", "databases"}:                  "DB database",
		{"MGs", "mailboxes"}:                  "MG mailbox",
		{"Mbps", "megabits"}:                  "Mbps megabits",
		{"RT", "real-\n * time"}:              "RT real-time",
		{"ECG", "electro-\ncardiogram"}:       "ECG electrocardiogram",
	} {
		if short, long := contraction.Singular(given[0], detect.Unwrap(given[1])); short+" "+long != want {
			t.Errorf("%q: got %s %s", given, short, long)
		}
	}
}

func TestBritishAndAmericanSpellingsAreOneSense(t *testing.T) {
	newFixture(t, "The tumour necrosis factor (TNF).", "A tumor necrosis factor (TNF).", "Our tumor necrosis factor (TNF).").expectMined("TNF=tumor necrosis factor×3 ")
}
