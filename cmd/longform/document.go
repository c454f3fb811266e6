package main

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"longform/index"
	"longform/internal/paging"
)

func (p *program) documentCommand() *cobra.Command {
	list := command("list", "List the documents", func(ctx context.Context, cmd *cobra.Command, _ []string) error {
		return errorOf(showList(ctx, p, request{route: "GET /documents", query: queryOf(cmd)}, "NAME SIZE DOMAIN",
			func(t *table, d index.Summary) { t.row(d.Name, humanize.Bytes(uint64(d.Bytes)), d.Domain) }))
	})
	parameters(list, func(flags *pflag.FlagSet) {
		flags.String("contains", "", "only names that hold this text")
		flags.String("domain", "", "only documents with this domain")
	})
	windowFlags(list, 100)

	showText := command("show DOCUMENT", "Print a document's text", func(ctx context.Context, _ *cobra.Command, args []string) error {
		id, err := p.documentID(ctx, args[0])
		if err != nil {
			return err
		}
		d, err := call[index.Document](ctx, p, request{route: routeWithID("GET /documents/%d", id)})
		if err != nil {
			return err
		} else if p.json {
			return p.print(d, nil)
		}
		return errorOf(io.WriteString(p.stdout, d.Text))
	})

	remove := command("delete DOCUMENT...", "Remove documents from the corpus; their files are not touched", func(ctx context.Context, _ *cobra.Command, args []string) error {
		for _, name := range args {
			id, err := p.documentID(ctx, name)
			if err == nil {
				err = p.send(ctx, request{route: routeWithID("DELETE /documents/%d", id)}, nil)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	return family("document", "List, show and delete documents", list, showText, remove)
}

// documentID finds a document by its name, or by the path of its file, which may be gone.
func (p *program) documentID(ctx context.Context, name string) (int64, error) {
	absolute, err := filepath.Abs(name)
	if err != nil || name == "" {
		return 0, fmt.Errorf("%q names no document", name)
	}
	for _, candidate := range []string{name, filepath.ToSlash(absolute)} {
		found, err := call[paging.List[index.Summary]](ctx, p, request{route: "GET /documents", query: url.Values{"name": {candidate}}})
		if err != nil {
			return 0, err
		} else if len(found.Results) > 0 {
			return found.Results[0].ID, nil
		}
	}
	return 0, fmt.Errorf("there is no document named %q", name)
}
