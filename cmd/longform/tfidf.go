package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"longform/index"
)

func (p *program) tfidfCommand() *cobra.Command {
	cmd := command("tfidf DOCUMENT", "List a document's terms, the heaviest first", func(ctx context.Context, cmd *cobra.Command, args []string) error {
		d, err := p.findDocument(ctx, args[0])
		if err != nil {
			return err
		}
		return errorOf(showList(ctx, p, request{route: "GET /tfidf", query: queryOf(cmd, "document", d.Name)}, "",
			func(t *table, w index.TermWeight) { t.row(w.Term, fmt.Sprintf("%.6f", w.Weight)) }))
	})
	windowFlags(cmd, 20)
	return cmd
}
