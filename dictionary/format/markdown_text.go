package format

import (
	"bufio"
	"html"
	"io"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	marktext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// inlineParser turns a line of Markdown into plain text.
type inlineParser struct{ parser parser.Parser }

func newInlineParser() inlineParser {
	// Without other blocks, a cell such as "# of *visits*" is not a heading.
	return inlineParser{parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
	)}
}

var (
	lineBreakTag = regexp.MustCompile(`(?i)^<br\b`)
	// Other tags stay, being placeholders as in "level <number>".
	formattingTag  = regexp.MustCompile(`(?i)^<(!--|/?(a|abbr|b|code|dd|div|dl|dt|em|i|img|kbd|li|p|small|span|strong|sub|sup|u|ul)[\s/>])`)
	escapeOrEntity = regexp.MustCompile(`\\[[:punct:]]|&#?\w+;`)
)

func (p inlineParser) plain(markup string) string {
	if len(markup) > maxMarkupBytes || !strings.ContainsAny(markup, "*_`[<\\&") {
		return markup
	}
	source := []byte(markup)
	var plain strings.Builder
	appendPlain(&plain, p.parser.Parse(marktext.NewReader(source)), source)
	return strings.TrimSpace(plain.String())
}

func appendPlain(to *strings.Builder, n ast.Node, source []byte) {
	switch n := n.(type) {
	case *ast.Image:
		return
	case *ast.AutoLink:
		to.Write(n.Label(source))
	case *ast.Text:
		if value := string(n.Segment.Value(source)); n.IsRaw() {
			to.WriteString(value)
		} else {
			to.WriteString(escapeOrEntity.ReplaceAllStringFunc(value, unescapeMarkdown))
		}
	case *ast.RawHTML:
		if tag := n.Segments.Value(source); lineBreakTag.Match(tag) {
			to.WriteByte('\n')
		} else if !formattingTag.Match(tag) {
			to.Write(tag)
		}
	}
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		appendPlain(to, child, source)
	}
}

func unescapeMarkdown(escape string) string {
	if escape[0] == '\\' {
		return escape[1:]
	}
	return html.UnescapeString(escape)
}

func writeMarkdown(w io.Writer, table Table) error {
	pairs := []string{"\r\n", "<br>", "\n", "<br>", "\r", "<br>"}
	for _, special := range "\\`*_[]<>|&~$" {
		pairs = append(pairs, string(special), `\`+string(special))
	}
	escaper := strings.NewReplacer(pairs...)
	out := bufio.NewWriter(w)
	rule := strings.Repeat("| --- ", len(table.headings())) + "|\n"
	for cells, err := range table.rows() {
		if err != nil {
			return err
		}
		var line strings.Builder
		for _, cell := range cells {
			line.WriteString("| " + escaper.Replace(cell) + " ")
		}
		if _, err := out.WriteString(line.String() + "|\n" + rule); err != nil {
			return err
		}
		rule = ""
	}
	return out.Flush()
}
