package handlers

import (
	"bytes"
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"longform/index"
	"longform/internal/access"
	"longform/internal/document"
	"longform/internal/fault"
	"longform/internal/paging"
)

const maxDocumentsInRequest = 100_000

// DocumentIDs names documents.
type DocumentIDs struct {
	IDs []int64 `json:"ids" minItems:"1" maxItems:"10000" example:"[1]"`
}

// DocumentsOf names a file's texts. A domain, if given, is for those that have none of their own.
func DocumentsOf(file, domain string, texts []document.Text) []index.Document {
	documents := make([]index.Document, len(texts))
	for i, t := range texts {
		documents[i] = index.Document{Name: t.NameIn(file), Text: t.Text, Domain: cmp.Or(t.Domain, domain), Declared: t.Declared}
	}
	return documents
}

func (s *server) addDocumentAPI() {
	const tag = "Documents"
	one := s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[index.Document](), true, "")
	answer(s, tag, endpoint{route: "POST /documents", role: access.Editor, summary: "Add or replace one document, or an array of them",
		takes: "application/json", schema: &huma.Schema{OneOf: []*huma.Schema{one, {Type: huma.TypeArray, Items: one}}}},
		func(ctx context.Context, in *struct{ Upload }) (index.Added, error) {
			body, err := in.read(maxDocuments)
			if err != nil {
				return index.Added{}, err
			}
			documents, err := decodeDocuments(body)
			if err != nil {
				return index.Added{}, err
			}
			return s.Corpus.Add(ctx, documents)
		})

	answer(s, tag, takingFile(endpoint{route: "POST /documents/files", role: access.Editor, summary: "Add or replace the document in the body: text, Markdown, HTML, DOCX, PDF, JATS or JSON Lines"}),
		func(ctx context.Context, in *struct {
			DocumentFile
			Domain string `query:"domain"`
		}) (index.Added, error) {
			texts, err := in.texts(ctx, maxDocuments)
			if err != nil {
				return index.Added{}, err
			}
			return s.Corpus.Add(ctx, DocumentsOf(in.Filename, in.Domain, texts))
		})

	perform(s, tag, endpoint{route: "POST /documents/deletions", role: access.Editor, summary: "Delete many documents at once"},
		func(ctx context.Context, in *struct{ Body DocumentIDs }) error {
			return s.Corpus.Delete(ctx, in.Body.IDs...)
		})

	answer(s, tag, endpoint{route: "GET /documents", role: access.Reader, summary: "List documents by name"},
		func(ctx context.Context, in *struct {
			index.Listing
			paging.Window
		}) (paging.List[index.Summary], error) {
			return s.Corpus.List(ctx, in.Listing, in.Window)
		})

	answer(s, tag, endpoint{route: "GET /documents/{id}", role: access.Reader, summary: "Get a document's text"},
		func(ctx context.Context, in *byID) (index.Document, error) { return s.Corpus.Get(ctx, in.ID) })

	perform(s, tag, endpoint{route: "DELETE /documents/{id}", role: access.Editor, summary: "Delete a document"},
		func(ctx context.Context, in *byID) error { return s.Corpus.Delete(ctx, in.ID) })

	answer(s, tag, endpoint{route: "GET /search", role: access.Reader, summary: "Search the documents' text"},
		func(ctx context.Context, in *struct {
			Q      string `query:"q" required:"true" example:"RCU" doc:"Words and \"quoted phrases\", all of which must occur."`
			Domain string `query:"domain" doc:"Only documents with this domain."`
			paging.Window
		}) (paging.List[index.Hit], error) {
			return s.Corpus.Search(ctx, in.Q, in.Domain, in.Window)
		})

	answer(s, tag, endpoint{route: "GET /tfidf", role: access.Reader, summary: "List a document's terms, the heaviest first"},
		func(ctx context.Context, in *struct {
			Document string `query:"document" required:"true" example:"design.txt"`
			paging.Window
		}) (paging.List[index.TermWeight], error) {
			weights, err := s.Corpus.Weights(ctx, in.Document)
			if err != nil {
				return paging.List[index.TermWeight]{}, err
			}
			return weights.Heaviest(in.Window), nil
		})
}

// decodeDocuments decodes once; huma would decode a second time to validate.
func decodeDocuments(body []byte) ([]index.Document, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		body = slices.Concat([]byte("["), body, []byte("]"))
	}
	var given []struct {
		Name, Domain, Fingerprint string
		Declared                  [][2]string
		Text                      *string
	}
	const shape = `the body must be {"name", "text"} or an array of those`
	if err := unmarshalJSON(body, &given); err != nil {
		return nil, fault.New(fault.Invalid, "%s: %v", shape, err)
	} else if len(given) > maxDocumentsInRequest {
		return nil, fault.New(fault.TooLarge, "a request may hold at most %d documents", maxDocumentsInRequest)
	}
	documents := make([]index.Document, len(given))
	for i, d := range given {
		if d.Text == nil {
			return nil, fault.New(fault.Invalid, "%s: document %d has no text", shape, i+1)
		}
		documents[i] = index.Document{Name: d.Name, Text: *d.Text, Domain: d.Domain, Fingerprint: d.Fingerprint, Declared: d.Declared}
	}
	return documents, nil
}
