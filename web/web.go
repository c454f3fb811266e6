// Package web holds the pages' templates, style and scripts, and the sample documents.
package web

import (
	"embed"
	"html/template"
	"io"
	"sync"
)

// Static holds what is served as it is, under /static.
//
//go:embed static
var Static embed.FS

// Samples holds the sample documents, which are model-written.
//
//go:embed samples
var Samples embed.FS

//go:embed templates
var templateFiles embed.FS

// Templates parses each page when it is first shown, so that a command that shows none starts fast.
type Templates struct{ parsed sync.Map }

// Render writes one named part of a page; "layout" is the whole.
func (t *Templates) Render(w io.Writer, page, part string, data any) error {
	parsed, known := t.parsed.Load(page)
	if !known {
		fresh, err := template.New(page).Funcs(functions()).ParseFS(templateFiles, "templates/layout.html", "templates/parts.html", "templates/"+page+".html")
		if err != nil {
			return err
		}
		parsed, _ = t.parsed.LoadOrStore(page, fresh)
	}
	return parsed.(*template.Template).ExecuteTemplate(w, part, data)
}
