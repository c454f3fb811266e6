package main

import (
	"embed"
	"io/fs"
	"math/rand/v2"
	"strings"

	"longform/dictionary/format"
	"longform/dictionary/starter"
	"longform/internal/detect"
	"longform/internal/text"
)

//go:embed written
var written embed.FS

const (
	sentencesPerName = 24
	plainCopies      = 8
)

type name struct{ short, long string }

// A list is one language's material.
type list struct {
	names       []name
	uses, plain []string
}

// Ways to write a definition; the commoner are repeated. S is the short form and L the long.
var (
	anywhere = []string{"L (S)", "L (S)", "L (S)", "L (S)", "L (S)", "L (S)", "L (S)", "L (S)", "L (S)", "L (S)", "L (S)", "L ( S )", "L [S]", "L(S)", `"L" (S)`, "L (“S”)", "S (L)", "S (L)"}
	// These are believed only where the letters fit.
	whereLettersFit = []string{
		"L (S; see below)", "L (S, 2004)", "L, or S,", "L (hereinafter 'S')", "L (hereinafter referred to as the \"S\")", "L (or S)", "**L** (**S**)", "(L, S)", "(L; S)",
		"S, or L,", "S, which stands for L,", "S stands for L,", "S is short for L,", "L - S -", "S (L, in full)",
	}
	// Lists of definitions: what opens the list, each item, and what divides the items.
	legends = [][3]string{
		{"Note: ", "S = L", "; "}, {"", "S=L", ", "}, {"Abbreviations: ", "S, L", "; "}, {"", "S: L", "; "}, {"where ", "S = L", " "},
		{"Glossary\n", "S\tL", "\n"}, {"", "S   L", "\n"}, {"Terms\n\n", "S - L", "\n"}, {"", "- **S**: L", "\n"}, {"", "| S | L |", "\n"}, {"", "S — L", "\n"},
	}
)

type builder struct {
	*rand.Rand
	examples []detect.Example
}

func pick[T any](b *builder, from []T) T { return from[b.IntN(len(from))] }

func buildSentences() ([]detect.Example, error) {
	b := &builder{Rand: rand.New(rand.NewPCG(7, 11))}
	paths, err := fs.Glob(written, "written/*.txt")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		content, err := written.ReadFile(path)
		if err != nil {
			return nil, err
		}
		l := parseList(string(content))
		b.addAll(l, sentencesPerName)
		if path == "written/en.txt" || path == "written/en-science.txt" {
			if l.names, err = starterNames(); err != nil {
				return nil, err
			}
			b.addAll(list{names: l.names, uses: l.uses}, 1)
		}
	}
	return b.examples, nil
}

func parseList(content string) (l list) {
	for line := range strings.Lines(content) {
		switch kind, rest, _ := strings.Cut(strings.TrimSpace(line), " "); kind {
		case "name":
			short, long, _ := strings.Cut(rest, " = ")
			l.names = append(l.names, name{short, long})
		case "use":
			l.uses = append(l.uses, rest)
		case "plain":
			l.plain = append(l.plain, rest)
		}
	}
	return l
}

// starterNames returns the starters' acronyms whose letters fit; the others are Latin or symbols, and are seldom defined.
func starterNames() (names []name, _ error) {
	for _, path := range []string{"business.tsv", "computing.tsv", "government.tsv", "medicine.tsv", "science.tsv"} {
		content, err := starter.Files.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if _, err := format.Read(path, content, format.Options{}, func(row format.Row) error {
			if n := (name{row.Abbreviation, row.Definition}); n.fits() && len(n.short) > 1 && n.short[1:] != strings.ToLower(n.short[1:]) {
				names = append(names, n)
			}
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (n name) fits() bool {
	short, long := strings.TrimSuffix(strings.ToLower(n.short), "s"), strings.ToLower(n.long)
	short = strings.NewReplacer(".", "", "-", "", "&", "", "/", "").Replace(short)
	return short != "" && short[0] == long[0] && text.HasSubsequence(long, short)
}

func (b *builder) addAll(l list, perName int) {
	for _, n := range l.names {
		for range perName {
			way := pick(b, anywhere)
			switch roll := b.IntN(10); {
			case roll == 0 && n.fits():
				b.addLegend(l, n)
				continue
			case roll < 3 && n.fits():
				way = pick(b, whereLettersFit)
			}
			var e detect.Example
			for i, part := range strings.Split(pick(b, l.uses), "@") {
				if i > 0 {
					define(&e, way, b.vary(n))
				}
				e.Text += strings.ReplaceAll(part, "$", pick(b, l.names).short)
			}
			b.add(e)
		}
	}
	for _, sentence := range l.plain {
		for range plainCopies {
			b.add(detect.Example{Text: sentence})
		}
	}
}

func (b *builder) addLegend(l list, n name) {
	legend := pick(b, legends)
	e := detect.Example{Text: legend[0]}
	for i := range 3 {
		if i > 0 {
			e.Text += legend[2]
		}
		define(&e, legend[1], b.vary(n))
		for n = pick(b, l.names); !n.fits() && !strings.Contains(legend[1], "=") && legend[2] != "; "; {
			n = pick(b, l.names)
		}
	}
	e.Text += pick(b, []string{"", ".", ".\n", "\n\nThe rest follows."})
	b.add(e)
}

// vary writes a long form as a title or a heading would, or wraps it.
func (b *builder) vary(n name) name {
	switch words := strings.Fields(n.long); b.IntN(16) {
	case 0, 1, 2:
		for i, word := range words {
			if len(word) > 3 && word[0] < 0x80 && !text.IsStopWord(word) && n.fits() {
				words[i] = strings.ToUpper(word[:1]) + word[1:]
			}
		}
		n.long = strings.Join(words, " ")
	case 3:
		n.long = strings.Replace(n.long, " ", "\n", 1)
	}
	return n
}

func define(e *detect.Example, way string, n name) {
	for _, r := range way {
		start := len(e.Text)
		switch r {
		case 'S':
			e.Text += n.short
			e.Shorts = append(e.Shorts, text.Span{Start: start, End: len(e.Text)})
		case 'L':
			e.Text += n.long
			e.Longs = append(e.Longs, text.Span{Start: start, End: len(e.Text)})
		default:
			e.Text += string(r)
		}
	}
}

func (b *builder) add(e detect.Example) {
	e.OnlyPairs = true
	b.examples = append(b.examples, e)
}
