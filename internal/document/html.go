package document

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownHTML "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"longform/internal/fault"
	"longform/internal/text"
)

// readMarkdown goes through HTML, which is only ever read back as text.
func readMarkdown(source string) (Text, error) {
	var page bytes.Buffer
	converter := goldmark.New(goldmark.WithExtensions(extension.Table, extension.DefinitionList), goldmark.WithRendererOptions(markdownHTML.WithUnsafe()))
	if err := converter.Convert([]byte(source), &page); err != nil {
		return Text{}, err
	}
	return readHTML(page.String())
}

func readHTML(source string) (Text, error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil { // the parser limits nesting
		return Text{}, fault.New(fault.Invalid, "the HTML cannot be read: %v", err)
	}
	r := htmlReader{titled: map[string]bool{}}
	r.read(root)
	return Text{Text: r.String(), Declared: r.declared, Code: r.code}, nil
}

type htmlReader struct {
	layout
	verbatim int
	code     []text.Span
	titled   map[string]bool
}

func (r *htmlReader) read(n *html.Node) {
	children := func() {
		for child := range n.ChildNodes() {
			r.read(child)
		}
	}
	if slices.Contains([]atom.Atom{atom.Code, atom.Pre, atom.Kbd, atom.Samp, atom.Tt, atom.Var, atom.Math}, n.DataAtom) {
		defer func(start int) { r.code = append(r.code, text.Span{Start: start, End: r.Len()}) }(r.Len())
	}
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Svg, atom.Nav, atom.Iframe:
	case atom.Abbr, atom.Acronym:
		start := r.Len()
		children()
		r.addTitle(n, strings.TrimSpace(r.String()[start:]))
	case atom.Sup:
		var raised strings.Builder
		for inner := range n.Descendants() {
			if inner.Type == html.TextNode {
				raised.WriteString(inner.Data)
			}
		}
		if !r.isCitation(raised.String()) {
			children()
		}
	case atom.Br:
		r.separate(line)
	case atom.Tr:
		r.startRow()
		children()
		r.endRow()
	case atom.Td, atom.Th:
		children()
		r.separate(cell)
	case atom.Dt, atom.Dd:
		if r.startRow(); n.DataAtom == atom.Dd {
			r.pending = cell
		}
		children()
		r.endRow()
	case atom.Li, atom.Option:
		r.separate(line)
		children()
		r.separate(line)
	case atom.P, atom.Div, atom.Pre, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Title, atom.Table, atom.Ul, atom.Ol, atom.Dl, atom.Hr,
		atom.Blockquote, atom.Section, atom.Article, atom.Aside, atom.Header, atom.Footer, atom.Figcaption, atom.Caption, atom.Summary:
		was := r.verbatim
		if r.separate(paragraph); n.DataAtom == atom.Pre {
			r.verbatim++
		}
		children()
		r.verbatim = was
		r.separate(paragraph)
	default:
		if n.Type == html.TextNode && r.verbatim > 0 {
			r.addAsItIs(n.Data)
		} else if n.Type == html.TextNode {
			r.add(n.Data)
		}
		children()
	}
}

// addTitle writes an abbreviation's title after its first use, as a definition in brackets.
func (r *htmlReader) addTitle(n *html.Node, short string) {
	for _, attribute := range n.Attr {
		if title := text.Squeeze(attribute.Val); attribute.Key == "title" && title != "" && !r.titled[short+title] {
			r.titled[short+title] = true
			if already := r.String(); !strings.Contains(already[max(0, len(already)-len(short)-len(title)-8):], title) {
				r.add(" (" + title + ")")
				r.declared = append(r.declared, [2]string{short, title})
			}
		}
	}
}
