package main

import (
	"cmp"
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
		found, err := p.findDocument(ctx, args[0])
		if err != nil {
			return err
		}
		d, err := call[index.Document](ctx, p, request{route: routeWithID("GET /documents/%d", found.ID)})
		if err != nil {
			return err
		} else if p.json {
			return p.print(d, nil)
		}
		return errorOf(io.WriteString(p.stdout, d.Text))
	})

	remove := command("delete DOCUMENT...", "Remove documents from the corpus; their files are not touched", func(ctx context.Context, _ *cobra.Command, args []string) error {
		for _, name := range args {
			found, err := p.findDocument(ctx, name)
			if err == nil {
				err = p.send(ctx, request{route: routeWithID("DELETE /documents/%d", found.ID)}, nil)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	return family("document", "List, show and delete documents", list, showText, remove)
}

// findDocument finds a document by its name, or by any path to its file, which may be gone.
func (p *program) findDocument(ctx context.Context, name string) (index.Summary, error) {
	for _, candidate := range []string{cmp.Or(name, " "), documentName(name)} {
		found, err := call[paging.List[index.Summary]](ctx, p, request{route: "GET /documents", query: url.Values{"name": {candidate}}})
		if err != nil {
			return index.Summary{}, err
		} else if len(found.Results) > 0 {
			return found.Results[0], nil
		}
	}
	return index.Summary{}, fmt.Errorf("there is no document named %q", name)
}

// resolveDocumentFlag puts a document's own name in place of a path given to --document.
func (p *program) resolveDocumentFlag(cmd *cobra.Command, _ []string) error {
	flag := cmd.Flag("document")
	if !flag.Changed {
		return nil
	}
	d, err := p.findDocument(cmd.Context(), flag.Value.String())
	return cmp.Or(err, flag.Value.Set(d.Name))
}

// documentName is a file's absolute path with no links in it, so that one file has one name.
func documentName(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	} else if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(folder, filepath.Base(path))
	}
	return filepath.ToSlash(path)
}
