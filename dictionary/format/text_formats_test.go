package format

import "testing"

func TestLines(t *testing.T) {
	checkReads(t, "", []readCase{
		{"wtf", "$Id: terms,v 1.2 $\n# chat\nAFK\t\taway, from keyboard\nBRB   be right back\n#\tnumber\n", "3 AFK=away, from keyboard | 4 BRB=be right back | 5 #=number"},
		{"equals", "% = percent\n% a comment\n= = equals\ne coli = escherichia coli\npw =pokeweed\n+ = positive\n", "1 %=percent | 3 ==equals | 4 e coli=escherichia coli | 5 pw=pokeweed | 6 +=positive"},
		{"dashes", "Our terms\n=========\nA\nA-D - analogue - digital\nAC – alternating current\nlost\n", "4 A-D=analogue - digital | 5 AC=alternating current | 6! lost="},
		{"colons before dashes", "AC: alternating current - mains\nI:E: in, out - ratio\n", "1 AC=alternating current - mains | 2 I:E=in, out - ratio"},
		{"spaces", "Ward abbreviations\nBP blood pressure\nI:E in to out\nHR heart rate - resting\nIV - intravenous\nRR respiratory rate\n", "2 BP=blood pressure | 3 I:E=in to out | 4 HR=heart rate - resting | 5 IV=intravenous | 6 RR=respiratory rate"},
		{"bare hyphens", "AC-alternating current\nRO-read-only\n", "1 AC=alternating current | 2 RO=read-only"},
		{"Latin with points", "a.c. before meals\nb.i.d. twice a day\n", "1 a.c.=before meals | 2 b.i.d.=twice a day"},
		{"aligned columns", "Acronym   Meaning\nAC DC     both currents\n", "2 AC DC=both currents"},
		{"bullets", "• AC: alternating current\n- DC: direct current\n", "1 AC=alternating current | 2 DC=direct current"},
		{"brackets", "alternating current (AC)\ndirect current (DC)\n", "1 AC=alternating current | 2 DC=direct current"},
		{"commas in every definition", "RW - read, write\nIO - in, out\n", "1 RW=read, write | 2 IO=in, out"},
		{"quotes from a spreadsheet", "RW\t\"read, write\"\nRO\tread only\n", "1 RW=read, write | 2 RO=read only"},
		{"a table without a name", "AC,alternating current: mains\nDC,direct current: cell\n", "1 AC=alternating current: mains | 2 DC=direct current: cell"},
	})
}

func TestMarkdown(t *testing.T) {
	checkReads(t, "a.md", []readCase{
		{"markup in cells", "Intro text.\n\nFoo | Bar\n:-|-:\n**AC** | [alternating](http://a.example) `current` &amp; <b>co</b>\nOR | a \\| b <n>\n", "5 AC=alternating current & co | 6 OR=a | b <n>"},
		{"empty headings", "| | |\n|-|-|\n| AC | mains |\n", "3 AC=mains"},
		{"a table for each letter", "## A\n|Term|Meaning|\n|-|-|\n|AC|mains|\n\n|AD|era|\n## B\n|Meaning|Term|\n|-|-|\n|era|BC|\n", "4 AC=mains | 6 AD=era | 10 BC=era"},
		{"a table about something else", "|Who|When|\n|-|-|\n|me|today|\n", "3! me=today"},
		{"lists", "- [A](#a)\n- **AC**: mains\n* **b4:** before\n1. DC - cell\n- `ls` list\n- lost\n", "2 AC=mains | 3 b4=before | 4 DC=cell | 5 ls=list | 6! lost="},
		{"nested meanings", "- AC\n  - mains\n  - acre\n- Power\n  - DC: cell\n", "2 AC=mains | 3 AC=acre | 5 DC=cell"},
		{"abbreviation syntax", "*[HTML]: HyperText Markup Language\n[ref]: http://a.example\n", "1 HTML=HyperText Markup Language"},
		{"headings", "# FAQ\nAbout us.\n## AC\n\nmains\n\nMore prose here.\n## DC - direct current\n", "5 AC=mains | 8 DC=direct current"},
		{"definition list", "AC\n: mains\n: acre\n", "2 AC=mains | 3 AC=acre"},
		{"paragraphs", "---\ntitle: Ours\n---\nNote: read on\n\n**AC** – mains\n\nb4: before\n<!--\nDC: hidden\n-->\n", "4! Note=read on | 6 AC=mains | 8 b4=before"},
	})
}

func TestLaTeX(t *testing.T) {
	checkReads(t, "a.tex", []readCase{
		{"options", "\\newabbreviation[description={a, [b]}, longplural=Ds]\n{d}{D} % c\n{100\\% d}", "1 D=100% d notes:a, [b] [longplural]Ds"},
		{"acronym package", "\\acro{AC}{mains}\n%\\acro{X}{y}\n\\acrodef{co}[CO$_2$]{gas\\acroextra{ (x)}}", "1 AC=mains | 3 CO2=gas"},
		{"acro package", "\\DeclareAcronym{ac}{\n short = AC ,\n long = {mains, \\emph{live}}, tag = power}", "1 AC=mains, live domains:power"},
		{"glossary entry", `\newglossaryentry{ac}{name=AC, description={mains}}\nomenclature{$\mu$}{mean}`, "1 AC=mains | 1 μ=mean"},
		{"reference to a later entry", "\\newacronym{a}{VR}{video \\gls{b}}\n\\newacronym{b}{RAM}{memory}", "1 VR=video RAM | 2 RAM=memory"},
		{"macro definition", "\\newcommand{\\x}[1]{\\acro{#1}{y}}\\let\\old\\acro\n\\acro{C\\#}{C sharp}", "2 C#=C sharp"},
		{"unclosed brace", "\\newacronym{a}{A}{alpha\n\\newacronym{b}{B}{beta}", "1! A= | 2 B=beta"},
	})
}

func TestTeXMarkup(t *testing.T) {
	for markup, want := range map[string]string{
		`\"Uber \'{e}t\'e {\c c}a na\"{\i}ve Stra\ss e \v{S}`: "Über été ça naïve Straße Š",
		`R\&D~team--a\,b \textbf{\textit{c}} {\em d}\xspace`:  "R&D team–a b c d",
		`\ensuremath{\alpha_{\mathrm{max}}} a\_b hy\-phen`:    "αmax a_b hyphen",
		`\LaTeX{} \href{http://a.example}{site}\cite[p]{k}`:   "LaTeX site",
		`trailing\`: "trailing",
	} {
		if got := (texConverter{}).plain(markup); got != want {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}

func TestBib(t *testing.T) {
	checkReads(t, "a.bib", []readCase{
		{"quotes and case", "% @acronym{x, short={X}}\n@Abbreviation{a,\n SHORT = \"A, B\", long = \"a {\"}b{\"} 5%\"}\n@book{b, title={T}}", "2 A, B=a \"b\" 5%"},
		{"stray text", "@acronym{a, long={alpha}, oops\n short={A}}", "1! a=alpha [oops\n short]A"},
		{"entry", "@entry{ac, name={AC}, description={mains}}", "1 AC=mains"},
		{"unclosed brace", "@acronym{a, short={A}, long={alpha}\n@acronym{b, short={B}, long={beta}}", "1! A=alpha | 2 B=beta"},
	})
}

func TestDictd(t *testing.T) {
	checkReads(t, "a.dict", []readCase{
		{"remarks and wrapped lines", "00-database-short\n  Terms\nNotice.\n\nMore notice.\n\nAC\n   Alternating\nCurrent (power, org.), \"A/C\"\n   \nabc\n", "7 AC=Alternating Current notes:(power, org.), \"A/C\""},
		{"paragraphs and two headwords", "AC\nA/C\n\n   mains\n\n   See DC.\n\nlost\n\nDC\n   cell\n", "1 AC=mains notes:See DC. | 1 A/C=mains notes:See DC. | 8 lost= | 10 DC=cell"},
	})
}
