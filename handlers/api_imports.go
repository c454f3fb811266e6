package handlers

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"longform/dictionary"
	"longform/dictionary/format"
	"longform/internal/access"
	"longform/internal/fault"
	"longform/internal/paging"
)

// ImportOptions is the query parameters that say how to import a file.
type ImportOptions struct {
	Dictionary string   `query:"dictionary" example:"team" doc:"Created if need be. By default it is named after the file."`
	DryRun     bool     `query:"dry_run" doc:"Report, and write nothing."`
	Strict     bool     `query:"strict" doc:"Refuse the file if any row is rejected."`
	Replace    bool     `query:"replace" doc:"Make the dictionary match the file. Entries that survive keep their ids."`
	Format     string   `query:"format" doc:"By default it is found from the name and the content."`
	Encoding   string   `query:"encoding" doc:"For text that is not UTF-8, such as windows-1252."`
	Header     string   `query:"header" enum:"yes,no" doc:"Whether a table starts with headings."`
	Column     []string `query:"column,explode" doc:"FIELD=HEADING or FIELD=NUMBER, such as definition=Meaning; repeat it for several."`
}

func (o *ImportOptions) file() (dictionary.File, error) {
	columns := map[string]string{}
	for _, choice := range o.Column {
		field, column, ok := strings.Cut(choice, "=")
		if ok {
			columns[field] = column
		} else if choice != "" {
			return dictionary.File{}, fault.New(fault.Invalid, "%q chooses no column: write it as in definition=Meaning or definition=2", choice)
		}
	}
	return dictionary.File{
		Dictionary: o.Dictionary, DryRun: o.DryRun, Strict: o.Strict, Replace: o.Replace,
		Options: format.Options{Format: o.Format, Encoding: o.Encoding, Header: o.Header, Columns: columns},
	}, nil
}

func takingFile(e endpoint) endpoint {
	e.takes, e.schema = "application/octet-stream", &huma.Schema{Type: huma.TypeString, Format: "binary"}
	return e
}

func rejectedRows(name string, rejected []dictionary.Rejection) download {
	return download{name + "-rejected.csv", "text/csv; charset=utf-8", func(w io.Writer) error { return dictionary.WriteRejections(w, rejected) }}
}

func (s *server) addImportAPI() {
	const tag = "Imports"
	answer(s, tag, takingFile(endpoint{route: "POST /imports", role: access.Editor, summary: "Import the file in the body"}),
		func(ctx context.Context, in *struct {
			Filename string `query:"filename" maxLength:"1000" example:"glossary.csv" doc:"Its extension helps to tell the format."`
			ImportOptions
			Upload
		}) (dictionary.Report, error) {
			file, err := in.file()
			if err == nil {
				file.Name = in.Filename
				file.Content, err = in.read(maxImport)
			}
			if err != nil {
				return dictionary.Report{}, err
			}
			return s.Dictionaries.Import(ctx, authorOf(ctx), file)
		})

	answer(s, tag, endpoint{route: "GET /imports", role: access.Editor, summary: "List past imports, newest first"},
		func(ctx context.Context, in *paging.Window) (paging.List[dictionary.PastImport], error) {
			return s.Dictionaries.Imports(ctx, *in)
		})

	answer(s, tag, endpoint{route: "GET /imports/running", role: access.Editor, summary: "Show the progress of the imports under way"},
		func(_ context.Context, in *paging.Window) (paging.List[dictionary.Progress], error) {
			return paging.Of(s.Dictionaries.RunningImports(), *in), nil
		})

	offer(s, tag, endpoint{route: "GET /imports/{id}/rejected", role: access.Editor, gives: "text/csv", summary: "Download the rows that an import rejected"},
		func(ctx context.Context, in *byID) (download, error) {
			rejected, err := s.Dictionaries.Rejections(ctx, in.ID)
			return rejectedRows(fmt.Sprint("import-", in.ID), rejected), err
		})

	answer(s, tag, endpoint{route: "POST /imports/{id}/undo", role: access.Editor, summary: "Undo an import"},
		func(ctx context.Context, in *struct {
			ID    int64  `path:"id"`
			Edits string `query:"edits" enum:"keep,discard" doc:"What to do with entries changed since. Without it, any such entry gives 409."`
		}) (dictionary.Undone, error) {
			return s.Dictionaries.Undo(ctx, authorOf(ctx), in.ID, dictionary.LaterEdits(in.Edits))
		})
}
