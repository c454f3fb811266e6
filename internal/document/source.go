package document

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	markdownText "github.com/yuin/goldmark/text"

	"longform/internal/text"
)

// ReadSource is Read, except that Markdown and LaTeX stay as they were written, so that they can be rewritten and their lines are the file's.
func ReadSource(ctx context.Context, name string, content []byte, encoding string) ([]Text, error) {
	if !KeepsSource(name) {
		return Read(ctx, name, content, encoding)
	}
	texts, err := Read(ctx, "", content, encoding)
	if err == nil && isLaTeX(name) {
		texts[0] = latexSource(texts[0].Text)
	} else if err == nil {
		texts[0].Code, err = markdownCode(texts[0].Text)
	}
	return texts, err
}

// KeepsSource reports whether ReadSource leaves a file of this name as it is written.
func KeepsSource(name string) bool { return isMarkdown(name) || isLaTeX(name) }

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(filepath.Ext(name)))
}

// markdownCode finds the blocks of code, since only a parser can tell an indented one from a list's paragraph.
func markdownCode(source string) (code []text.Span, _ error) {
	if rest, opens := strings.CutPrefix(strings.ReplaceAll(source[:min(len(source), 5)], "\r", ""), "---\n"); opens && !strings.HasPrefix(rest, "\n") {
		if end := strings.Index(source[3:], "\n---"); end > 0 { // front matter
			code = append(code, text.Span{End: 3 + end})
		}
	}
	err := ast.Walk(goldmark.DefaultParser().Parse(markdownText.NewReader([]byte(source))), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && slices.Contains([]ast.NodeKind{ast.KindCodeBlock, ast.KindFencedCodeBlock}, n.Kind()) && n.Lines().Len() > 0 {
			code = append(code, text.Span{Start: n.Lines().At(0).Start, End: n.Lines().At(n.Lines().Len() - 1).Stop})
		}
		return ast.WalkContinue, nil
	})
	return code, err
}
