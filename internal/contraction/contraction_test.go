package contraction

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestWordListIsLargeSortedAndWellFormed(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(wordList), "\n")[1:]
	shape := regexp.MustCompile(`^\pL+\t\d{1,2}$`)
	if i := slices.IndexFunc(lines, func(line string) bool { return !shape.MatchString(line) }); i >= 0 {
		t.Errorf("line %q", lines[i])
	}
	if len(lines) < 120_000 || !slices.IsSorted(lines) {
		t.Errorf("%d words; sorted: %v", len(lines), slices.IsSorted(lines))
	}
}

func TestProbabilityIsTheSumOverEveryChoice(t *testing.T) {
	c := builtInChannel()
	for _, word := range []string{"a", "address", "banana", "queue"} {
		want := map[string]float64{}
		for kept := range 1 << len(word) {
			short, p, gap := "", 1.0, noGap
			for i := range len(word) {
				rate := float64(c[letterNumber(word[i])][placeOf(word, i)][gap])
				switch {
				case kept>>i&1 == 1:
					short, p, gap = short+word[i:i+1], p*rate, noGap
				case isVowel(word[i]) && gap != consonantGap:
					p, gap = p*(1-rate), vowelGap
				default:
					p, gap = p*(1-rate), consonantGap
				}
			}
			want[short] += p
		}
		want["zz"] = 0
		for short, p := range want {
			if got := Likelihood(short, word); math.Abs(got-p) > 1e-3*p {
				t.Errorf("P(%q | %q) = %v, want %v", short, word, got, p)
			}
		}
	}
}

func TestLearnFindsTheHabit(t *testing.T) {
	c := Learn([]Pair{{"bnn", "banana", 50}, {"ptt", "potato", 50}, {"tmt", "tomato", 50}})
	if vowelless, cut := c.Probability("cnd", "canada"), c.Probability("can", "canada"); vowelless < 0.5 || cut > 0.01 {
		t.Errorf("cnd %v, can %v", vowelless, cut)
	}
}

func TestMatchAgreesWithAScan(t *testing.T) {
	var lexicon Lexicon
	given := []string{"", "bkgdx", "background", "übermäßig", "b2b"}
	for _, known := range []int{0, 3, len(given)} {
		all := slices.Concat(regexp.MustCompile(`(?m)^\pL+`).FindAllString(wordList, -1), given[:known])
		for _, short := range []string{"bkgd", "zzz", "x", "üßg", "b2", "éc", "#", "aaaa"} {
			expression := regexp.MustCompile("^" + strings.Join(strings.Split(short, ""), ".*"))
			var got, want []string
			for _, word := range all {
				if strings.HasPrefix(word, short[:1]) && expression.MatchString(word) {
					want = append(want, word)
				}
			}
			for _, word := range lexicon.AppendMatches(nil, short, Terms{known, func(i int) string { return given[i] }}) {
				got = append(got, word.Text)
			}
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, slices.Compact(want)) {
				t.Errorf("%s with %d terms: got %v, want %v", short, known, got, want)
			}
		}
	}
}

// The decoder merges and prunes paths. Its twin sums over every one.
func TestDecoderAgreesWithEveryPath(t *testing.T) {
	var lexicon Lexicon
	var sentence []Slot
	for word := range strings.FieldsSeq("th cmpny ws fndd") {
		form := lexicon.Form(Spelling{Lower: word, Frequency: Frequency(word)}, nil, Corpus{Number: func(string) int { return 0 }})
		form.Readings = form.Readings[:min(len(form.Readings), 6)]
		sentence = append(sentence, Slot{Form: form})
	}
	sums, total := [4][6]float64{}, 0.0
	for path := range 6 * 6 * 6 * 6 {
		choices := [4]int{path % 6, path / 6 % 6, path / 36 % 6, path / 216}
		var alone []Slot
		for i, choice := range choices {
			if choice < len(sentence[i].Form.Readings) {
				alone = append(alone, Slot{Form: &Form{Readings: sentence[i].Form.Readings[choice : choice+1]}})
			}
		}
		if _, log := new(Decoder).decodeAs(alone, terse); len(alone) == len(choices) {
			for i, choice := range choices {
				sums[i][choice] += math.Exp(log)
			}
			total += math.Exp(log)
		}
	}
	chances, _ := new(Decoder).decodeAs(sentence, terse)
	for i := range chances {
		for r, chance := range chances[i] {
			if math.Abs(float64(chance)-sums[i][r]/total) > 0.02 {
				t.Errorf("%s: %.3f, want %.3f", sentence[i].Form.Readings[r].Text, chance, sums[i][r]/total)
			}
		}
	}
}

func TestTheLanguageModelFitsItsBudget(t *testing.T) {
	if size := len(ngramTable) + len(habitList) + len(mannersFile); size > 15e6 {
		t.Errorf("it takes %d bytes", size)
	}
	if of := GramOf("of"); of.Draws(GramOf("the")) < 2 || GramOf("bkgd").IsWord() {
		t.Error("the table does not hold English")
	}
}
