package dictionary

import (
	"fmt"
	"testing"

	"longform/internal/paging"
	. "longform/internal/testkit"
)

func (f *fixture) queue() []Pending {
	return Must(f.Queue(f.t.Context(), paging.Window{Limit: 100})).Results
}

func TestSuggestionsWaitForAnEditor(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.add("MS", "mass spectrometry")
	for _, definition := range []string{"Mass-spectrometry", "multiple sclerosis", "Multiple Sclerosis"} {
		Must(f.SuggestEntry(ctx, "bo", "", "d", Fields{Abbreviation: "MS", Definition: definition}))
	}
	Must(f.SuggestFile(ctx, "bo", "", File{Name: "d.txt", Content: []byte("CI: confidence interval\n")}))
	f.expect("MS=mass spectrometry")

	var got string
	for _, p := range f.queue() {
		got += fmt.Sprintf("%d:%d,%d,%v ", p.ID, len(p.Duplicates), len(p.Conflicts), p.Repeats)
	}
	if want := "1:1,0,[] 2:0,1,[3] 3:0,1,[2] 4:0,0,[] "; got != want {
		t.Errorf("id:duplicates,conflicts,repeats: got %s, want %s", got, want)
	}

	Must(f.Decide(ctx, "ann", []int64{1}, false))
	decisions := Must(f.Decide(ctx, "ann", []int64{1, 2, 3, 4}, true))
	f.expect("CI=confidence interval MS=mass spectrometry MS=multiple sclerosis")
	if decisions[0].Error == "" || len(f.queue()) != 0 {
		t.Errorf("decisions %+v left %+v", decisions, f.queue())
	}
	if history := Must(f.History(ctx, decisions[1].Entry.ID)); len(history) != 1 || history[0].Author != "bo, approved by ann" {
		t.Errorf("history: %+v", history)
	}
}

func TestACorrectionKeepsEditsMadeSince(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	entry, gone := f.add("A", "alhpa"), f.add("B", "btea")
	Must(f.SuggestCorrection(ctx, "bo", "", entry.ID, Patch{Definition: new("alpha")}))
	Must(f.SuggestCorrection(ctx, "bo", "", gone.ID, Patch{Definition: new("beta")}))
	editNotes("A")(f)
	Must(0, f.Delete(ctx, ann, gone.ID))
	if queue := f.queue(); !queue[0].Stale || !queue[1].Stale {
		t.Errorf("not stale: %+v", queue)
	}
	decisions := Must(f.Decide(ctx, "ann", []int64{1, 2}, true))
	f.expect("A=alpha/edited")
	if decisions[1].Error == "" || len(f.queue()) != 1 {
		t.Errorf("the correction of a deleted entry: %+v", decisions[1])
	}
}

func TestEachVoterHasOneVoteOnASense(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	entry, twin := f.add("RCU", "read-copy update"), f.add("RCU", "read copy update")
	for i, step := range []struct {
		voter       string
		id          int64
		value, want int
	}{{"a", entry.ID, 1, 1}, {"a", entry.ID, 1, 1}, {"a", twin.ID, 1, 1}, {"b", twin.ID, 1, 2}, {"a", entry.ID, -1, 0}, {"a", entry.ID, 0, 1}} {
		if got := Must(f.Vote(ctx, step.voter, step.id, step.value)); got != step.want {
			t.Errorf("step %d: total %d, want %d", i, got, step.want)
		}
	}
	f.open(f.db)
	hit, _ := Must(f.View(Filter{})).First(0, "rcu")
	if got := f.Votes(hit); got != 1 {
		t.Errorf("after opening again: %d", got)
	}
}

func TestTheQueueShowsWhatApprovingWouldOverwrite(t *testing.T) {
	f := newFixture(t)
	Must(f.Update(t.Context(), ann, f.add("QD", "every day").ID, Patch{Warning: new("read as QID")}))
	Must(f.SuggestEntry(t.Context(), "bo", "", "d", Fields{Abbreviation: "QD", Definition: "Every day", Warning: "harmless"}))
	if got := fmt.Sprint(f.queue()[0].Changes); got != "[{warning read as QID harmless}]" {
		t.Errorf("got %s", got)
	}
}

func TestVotesFollowAMendedTypo(t *testing.T) {
	f := newFixture(t)
	entry := f.add("A", "alhpa")
	Must(f.Vote(t.Context(), "bo", entry.ID, 1))
	mended := Must(f.Update(t.Context(), ann, entry.ID, Patch{Definition: new("alpha")}))
	hit, _ := Must(f.View(Filter{})).First(0, "a")
	if ballot := Must(f.BallotOf(t.Context(), "bo", mended.Fields)); ballot != (Ballot{1, 1}) || f.Votes(hit) != 1 {
		t.Errorf("stored %+v, ranked by %d", ballot, f.Votes(hit))
	}
}
