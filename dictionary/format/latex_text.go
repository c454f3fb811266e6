package format

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"longform/internal/text"
)

// texConverter turns LaTeX markup into plain text, in one pass.
type texConverter struct {
	shortOf func(label string) string // resolves \gls{label}; may be nil
}

var (
	texAccents = pairsOf("` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030a H \u030b v \u030c d \u0323 c \u0327 k \u0328 b \u0331")
	texSymbols = pairsOf(`ss ß ae æ AE Æ oe œ OE Œ aa å AA Å o ø O Ø l ł L Ł i ı j ȷ S § P ¶ dots … ldots … textellipsis …
		textbackslash \ textasciitilde ~ textasciicircum ^ textless < textgreater > textbar | textquotedbl " textunderscore _
		textendash – textemdash — textdegree ° degree ° circ ° textmu µ textregistered ® texttrademark ™ textcopyright © copyright ©
		pounds £ euro € slash / hyp - times × pm ± cdot · infty ∞ leq ≤ geq ≥ approx ≈ sim ~ to → rightarrow → partial ∂ nabla ∇ ell ℓ
		alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ mu μ nu ν xi ξ
		pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ
		Phi Φ Psi Ψ Omega Ω textasciigrave ` + "`")
	texSilent = strings.Fields(`- / @ ! ( ) xspace relax protect em it bf rm sf tt sc sl itshape bfseries scshape upshape slshape rmfamily sffamily
		ttfamily normalfont tiny small footnotesize scriptsize large Large left right displaystyle unskip ignorespaces`)
	// The first argument of these is not text.
	texSkipping  = strings.Fields("cite citep citet label index footnote href hspace vspace textcolor color foreignlanguage acroextra")
	texLigatures = []struct{ markup, plain string }{{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"~", " "}}
)

func pairsOf(list string) map[string]string {
	pairs := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(list), 2) {
		pairs[pair[0]] = pair[1]
	}
	return pairs
}

func (c texConverter) plain(markup string) string {
	if !strings.ContainsAny(markup, "\\{}$~`") && !strings.Contains(markup, "--") && !strings.Contains(markup, "''") {
		return text.Squeeze(markup)
	}
	var plain strings.Builder
	inMath := false
	for markup != "" {
		piece, rest := markup[:1], markup[1:]
		switch markup[0] {
		case '\\':
			piece, rest = c.command(rest)
			inMath = inMath || strings.HasPrefix(markup, `\ensuremath`) || strings.HasPrefix(markup, `\(`)
		case '$':
			piece, inMath = "", !inMath
		case '{', '}':
			piece = ""
		case '_', '^':
			if inMath {
				piece = ""
			}
		case '-', '`', '\'', '~':
			for _, ligature := range texLigatures {
				if after, ok := strings.CutPrefix(markup, ligature.markup); ok {
					piece, rest = ligature.plain, after
					break
				}
			}
		}
		plain.WriteString(piece)
		markup = rest
	}
	return text.Squeeze(norm.NFC.String(plain.String()))
}

// command converts the command that starts s, which follows a backslash. The
// arguments of most commands are left in rest, to be read as text.
func (c texConverter) command(s string) (plain, rest string) {
	name := commandName(s)
	if name == "" {
		_, size := utf8.DecodeRuneInString(s)
		name = s[:size]
	}
	rest = s[len(name):]
	if mark, ok := texAccents[name]; ok {
		return accented(name, mark, rest)
	}
	if symbol, ok := texSymbols[name]; ok {
		if len(name) <= len("ss") && texLetter(symbol) {
			rest = strings.TrimPrefix(rest, " ") // as in Stra\ss e
		}
		return symbol, rest
	}
	switch {
	case slices.Contains(texSkipping, name) || isTeXReference(name):
		return c.withArgument(name, rest)
	case name == `\` || name == "newline" || name == "quad" || name == "space" || name == "," || name == ";":
		return " ", rest
	case slices.Contains(texSilent, name):
		return "", rest
	case hasLetter(name) && strings.HasPrefix(rest, "{") && !strings.HasPrefix(rest, "{}"):
		return "", rest
	}
	return name, rest // \& and \LaTeX, and the best guess for the author's own macros
}

func texLetter(symbol string) bool { return hasLetter(symbol) && []rune(symbol)[0] < 'Ͱ' }

func isTeXReference(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "gls") || strings.HasPrefix(name, "acr") || slices.Contains([]string{"ac", "acs", "acl", "acf", "acp", "acsp", "aclp"}, name)
}

// withArgument converts a command whose argument is a label or is not shown.
func (c texConverter) withArgument(name, s string) (plain, rest string) {
	const longestArgument = 500 // so that unclosed braces are not each followed to the end
	s = strings.TrimPrefix(s, "*")
	near := s[:min(len(s), longestArgument)]
	_, after, _ := cutGroup(near, '[')
	argument, after, _ := cutGroup(after, '{')
	rest = s[len(near)-len(after):]
	switch {
	case slices.Contains(texSkipping, name):
		return "", rest
	case c.shortOf == nil:
		return argument, rest
	}
	return cmp.Or(c.shortOf(argument), argument), rest
}

// accented puts a mark on the next letter, as in \"u, \"{u}, \c c and \'{\i}.
func accented(name, mark, s string) (plain, rest string) {
	if after, ok := strings.CutPrefix(s, "{}"); ok {
		return name, after
	}
	s = strings.TrimLeft(s, " {")
	if after, ok := strings.CutPrefix(s, `\i`); ok {
		return "i" + mark, strings.TrimPrefix(after, " ")
	}
	_, size := utf8.DecodeRuneInString(s)
	return s[:size] + mark, s[size:]
}

func commandName(s string) string {
	end := 0
	for end < len(s) && ('a' <= s[end] && s[end] <= 'z' || 'A' <= s[end] && s[end] <= 'Z') {
		end++
	}
	return s[:end]
}
