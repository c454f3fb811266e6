package handlers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"

	"longform/internal/access"
	"longform/internal/fault"
)

const apiPrefix = "/api/v1"

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/api/") }

// addAPI registers the endpoints. The OpenAPI document is made from their Go types.
func (s *server) addAPI() {
	config := huma.DefaultConfig("Longform", s.Version)
	config.Info.Description = "Errors are RFC 9457 problem documents. Offsets count Unicode code points."
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = apiPrefix+"/openapi", "", "", nil
	config.Servers = []*huma.Server{{URL: cmp.Or(s.PathPrefix, "/")}}
	config.Transformers = []huma.Transformer{withoutValues}
	config.OnAddOperation = []huma.AddOpFunc{func(_ *huma.OpenAPI, op *huma.Operation) { s.operations = append(s.operations, op) }}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshalJSON}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	s.api = humaecho.NewV4(s.echo, config)

	s.addLookupAPI()
	s.addEntryAPI()
	s.addDictionaryAPI()
	s.addImportAPI()
	s.addReviewAPI()
	s.addDocumentAPI()
	s.addExtractAPI()
	s.addExpandAPI()
	s.addExampleAPI()
	s.addCheckAPI()
	s.addTokenAPI()
	s.addOperatorAPI()
}

// unmarshalJSON refuses what encoding/json would turn into U+FFFD without a word.
func unmarshalJSON(data []byte, v any) error {
	if !utf8.Valid(data) {
		return errors.New("the body is not UTF-8")
	}
	return json.Unmarshal(data, v)
}

// An endpoint is what the OpenAPI document says of a route, beyond its types.
type endpoint struct {
	route     string // such as "GET /lookup"
	role      access.Role
	summary   string
	status    int    // if not 200
	bodyLimit int64  // if not maxBody
	takes     string // the media type of a body that the handler reads itself
	schema    *huma.Schema
	gives     string // the media type of a download
}

// checkSize spares reading a body that says it is too large, which huma would do.
func (e endpoint) checkSize(r *http.Request) error {
	if limit := cmp.Or(e.bodyLimit, maxBody); e.takes == "" && r.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	return nil
}

// withoutValues keeps a refusal from sending a whole body back.
func withoutValues(_ huma.Context, _ string, body any) (any, error) {
	if problem, is := body.(*huma.ErrorModel); is {
		problem.Errors = problem.Errors[:min(len(problem.Errors), 20)]
		for _, detail := range problem.Errors {
			detail.Value = nil
		}
	}
	return body, nil
}

// reply is the output of an endpoint that answers with a JSON body.
type reply[T any] struct{ Body T }

// byID is the input of an endpoint for one thing.
type byID struct {
	ID int64 `path:"id"`
}

// answer registers an endpoint whose handler returns the reply's body.
func answer[I, O any](s *server, tag string, e endpoint, handle func(context.Context, *I) (O, error)) {
	register(s, tag, e, func(ctx context.Context, in *I) (*reply[O], error) {
		body, err := handle(ctx, in)
		return &reply[O]{body}, err
	})
}

// perform registers an endpoint that answers 204.
func perform[I any](s *server, tag string, e endpoint, handle func(context.Context, *I) error) {
	register(s, tag, e, func(ctx context.Context, in *I) (*struct{}, error) { return nil, handle(ctx, in) })
}

func register[I, O any](s *server, tag string, e endpoint, handle func(context.Context, *I) (*O, error)) {
	method, path, _ := strings.Cut(e.route, " ")
	op := huma.Operation{
		OperationID: strings.ToLower(method) + strings.NewReplacer("/", "-", "{", "by-", "}", "").Replace(path),
		Method:      method, Path: apiPrefix + path, Tags: []string{tag}, Summary: e.summary, DefaultStatus: e.status,
		MaxBodyBytes: cmp.Or(e.bodyLimit, maxBody), BodyReadTimeout: time.Minute,
		Security:   []map[string][]string{{"token": {}}},
		Extensions: map[string]any{"x-role": e.role.String()},
		// A mistyped dry_run must not import.
		RejectUnknownQueryParameters: method != http.MethodGet,
		Middlewares: huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
			c := humaecho.UnwrapV4(ctx)
			if err := cmp.Or(callerOf(ctx.Context()).Require(e.role), checkQuery(c.Request()), e.checkSize(c.Request())); err != nil {
				c.Error(err)
				return
			}
			// curl -d calls whatever it sends a form.
			if header := c.Request().Header; header.Get("Content-Type") == echo.MIMEApplicationForm {
				header.Del("Content-Type")
			}
			next(ctx)
		}},
	}
	if e.role <= access.Reader {
		op.Security = append(op.Security, map[string][]string{})
	}
	if e.gives != "" {
		op.Responses = map[string]*huma.Response{"200": {Description: "The file.", Content: map[string]*huma.MediaType{e.gives: {}}}}
	}
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handle(ctx, in)
		if err != nil {
			problem := s.problemOf(err)
			return nil, huma.ErrorWithHeaders(problem, headersFor(problem.Status))
		}
		return out, nil
	})
	if e.takes != "" { // declared only now, or huma would read the body too
		s.operations[len(s.operations)-1].RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{e.takes: {Schema: e.schema}}}
	}
}

// checkQuery refuses a write whose query would be read as something else: a
// part that cannot be parsed is dropped, and a switch with no value is off.
func checkQuery(r *http.Request) error {
	if r.Method == http.MethodGet {
		return nil
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return fault.New(fault.Invalid, "the URL's query cannot be read (%v): percent-encode its values", err)
	}
	for _, name := range []string{"dry_run", "strict", "replace"} {
		if slices.Contains(query[name], "") {
			return fault.New(fault.Invalid, "%s has no value: write %[1]s=true", name)
		}
	}
	return nil
}
