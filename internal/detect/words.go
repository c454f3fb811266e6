package detect

// What the detector knows of languages: their small words. Features see a
// word's part and not the word, so what is learned in one language carries over.

import (
	"math/bits"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"longform/internal/text"
)

type language uint32

const (
	english language = iota
	danish
	french
	spanish
	german
	vietnamese
	persian
	languages
)

// A part is what a small word does.
type part uint32

const (
	contentWord part = iota
	article
	linker // joins the words of a name: of, de, für
	conjunction
	smallWord // any other
)

// A smallWords entry may also say what the word does before or after a short form.
type known struct {
	part      part
	languages uint8 // a bit for each
	leadsIn   bool  // may stand between a bracket and its short form
	announces bool  // says that a short form follows
	explains  bool  // starts a phrase such as "stands for"
	greek     bool  // the name of a Greek letter
	dotted    uint8 // the languages in which it is an abbreviation when a full stop follows
}

var smallWords = sync.OnceValue(func() map[uint32]known {
	table := map[uint32]known{}
	set := func(words string, change func(*known)) {
		for word := range strings.FieldsSeq(words) {
			for _, spelled := range []string{word, strings.ToUpper(word)} { // hashLower leaves capitals with accents as they are
				k := table[hashLower(spelled)]
				change(&k)
				table[hashLower(spelled)] = k
			}
		}
	}
	// Articles, linkers, conjunctions, other small words and dotted abbreviations. The first part given for a word stays.
	for lang, lists := range [][5]string{
		english: {"the a an its their our this these", "of for on against", "and", "in to by with from at as is are was were be or that which using called via between under we has have not", ""},
		danish: {"den det et", "af om mod til", "og", "i på med som er fra ved at ikke vi jeg har eller kan skal også såkaldte",
			"hr nr ca mio mia osv kl stk dvs jf pga mht mv evt inkl ekskl vedr pct kr dr"},
		french:     {"le la les l une", "de des du d pour sur contre aux au à", "et", "dans par avec est sont ou qui que ce cette ses son sa a été", "cf"},
		spanish:    {"el los las una un su sus", "del para sobre contra", "y e", "en al por con es son o se como que entre", "sr sra dra núm pág págs"},
		german:     {"der die das dem ein eine einer einem eines", "für von zur zum über gegen", "und", "im mit ist sind oder auf bei wird wurde nicht als", "bzw ca vgl usw nr ggf evtl inkl dr prof mio mrd"},
		vietnamese: {"các những một", "của", "và", "là trong cho với được có này để trên từ hay như bằng dụng dùng gọi sẽ đã khi thì vào đó", "ts ths pgs gs"},
		persian:    {"یک يك این اين هر", "های هاي ها", "و", "در به از که كه را با است یا يا برای براي بر تا هم نیز نيز آن می مي باشد شود دارد کند شامل مانند توسط بین بين روی روي طریق نام عنوان استفاده", ""},
	} {
		for i, words := range lists[:4] {
			set(words, func(k *known) {
				if k.languages |= 1 << lang; k.part == contentWord {
					k.part = part(i + 1)
				}
			})
		}
		set(lists[4], func(k *known) { k.dotted |= 1 << lang })
	}
	set("de en la que", func(k *known) { k.languages |= 1<<spanish | 1<<french })
	set("de en for der", func(k *known) { k.languages |= 1 << danish })
	set(`hereinafter hereafter henceforth abbreviated aka or known referred called termed denoted dénommé dénommée après ou adelante denominado denominada siglas
		herefter forkortet kaldet eller o kurz abgekürzt folgenden oder tắt hay یا يا اختصار`, func(k *known) { k.leadsIn, k.announces = true, true })
	set("the as to also commonly simply short for ci en lo sucesivo la el le l im viết là gọi sau đây به", func(k *known) { k.leadsIn = true })
	set("stands stand means denotes refers is signifie désigne significa står betyder steht bedeutet là مخفف", func(k *known) { k.explains = true })
	set("alpha beta gamma delta epsilon kappa omega α β γ δ ε κ ω", func(k *known) { k.greek = true })
	return table
})

// explanations are the phrases between a short form and its long form.
var explanations = []string{
	"stands for ", "stand for ", "means ", "denotes ", "refers to ", "is short for ", "is an abbreviation for ", "is an abbreviation of ", "is an acronym for ",
	"signifie ", "désigne ", "significa ", "står for ", "betyder ", "steht für ", "bedeutet ", "là viết tắt của ", "مخفف ",
}

// guessLanguage counts the small words at the start of a text. It only chooses among weights.
func guessLanguage(s string) (best language) {
	var votes [languages]int
	table, start := smallWords(), s[:min(len(s), 400)]
	for word := range text.Words(start) {
		spelled := start[word.Start:word.End]
		if len(spelled) <= 6 {
			for speakers := table[hashLower(spelled)].languages; speakers != 0; speakers &= speakers - 1 {
				votes[bits.TrailingZeros8(speakers)]++
			}
		}
		for _, r := range spelled {
			switch {
			case r < utf8.RuneSelf:
			case unicode.Is(unicode.Arabic, r):
				votes[persian]++
			case r >= 0x1ea0 && r <= 0x1ef9 || r == 'đ' || r == 'ư' || r == 'ơ' || r == 'Đ':
				votes[vietnamese] += 2
			case r == 'æ' || r == 'ø' || r == 'å':
				votes[danish]++
			case r == 'ñ' || r == 'ó' || r == 'í':
				votes[spanish]++
			}
		}
	}
	for lang := range languages {
		if votes[lang] > votes[best] {
			best = lang
		}
	}
	return best
}

func isUnit(s string) bool {
	switch s {
	case "mg", "kg", "ng", "µg", "μg", "mm", "cm", "km", "nm", "ml", "mL", "ms", "ns", "min", "mol", "mV", "kV", "mA", "kW", "Hz", "kPa", "dB":
		return true
	}
	return false
}
