package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// A request is one call of the API.
type request struct {
	route string // such as "GET /lookup"
	query url.Values
	body  any // a file's bytes, or a value to send as JSON
}

func routeWithID(format string, id int64) string { return fmt.Sprintf(format, id) }

// call makes a request and decodes its reply.
func call[T any](ctx context.Context, p *program, r request) (reply T, _ error) {
	err := p.send(ctx, r, func(body io.Reader) error { return json.NewDecoder(body).Decode(&reply) })
	return reply, err
}

// show makes a request and prints its reply, as JSON or through print.
func show[T any](ctx context.Context, p *program, r request, describe func(*table, T)) (T, error) {
	reply, err := call[T](ctx, p, r)
	if err != nil {
		return reply, err
	}
	return reply, p.print(reply, func(t *table) { describe(t, reply) })
}

// send makes a request, and gives a successful reply's body to read if that is not nil.
func (p *program) send(ctx context.Context, r request, read func(io.Reader) error) (err error) {
	httpRequest, err := p.newRequest(ctx, r)
	if err != nil {
		return err
	}
	transport := p.transport()
	if p.server != "" {
		transport = http.DefaultTransport.(*http.Transport)
	}
	// A redirect would turn a write into a GET that seems to succeed, so none is followed.
	response, err := transport.RoundTrip(httpRequest)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, response.Body.Close()) }()
	switch {
	case response.StatusCode >= http.StatusMultipleChoices:
		return refusal(response)
	case read != nil:
		return read(response.Body)
	}
	return nil
}

func (p *program) newRequest(ctx context.Context, r request) (*http.Request, error) {
	content, raw := r.body.([]byte)
	kind := "application/octet-stream"
	if !raw && r.body != nil {
		var err error
		if content, err = json.Marshal(r.body); err != nil {
			return nil, err
		}
		kind = "application/json"
	}
	base := strings.TrimSuffix(cmp.Or(p.server, "http://localhost"), "/")
	if !strings.HasPrefix(base, "http://") && !strings.HasPrefix(base, "https://") {
		return nil, fmt.Errorf("the server %q must start with http:// or https://", p.server)
	}
	method, path, _ := strings.Cut(r.route, " ")
	httpRequest, err := http.NewRequestWithContext(ctx, method, base+"/api/v1"+path+"?"+r.query.Encode(), bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	httpRequest.Header.Set("Content-Type", kind)
	if token := p.getenv("LONGFORM_TOKEN"); token != "" && p.server != "" {
		httpRequest.Header.Set("Authorization", "Bearer "+token)
	}
	return httpRequest, nil
}

// refusal puts a problem document into words.
func refusal(response *http.Response) error {
	var problem huma.ErrorModel
	if json.NewDecoder(response.Body).Decode(&problem) != nil || problem.Detail == "" {
		return fmt.Errorf("the server answered %s %s", response.Status, response.Header.Get("Location"))
	}
	if response.StatusCode == http.StatusUnauthorized {
		return fmt.Errorf("%s; the command line takes it from LONGFORM_TOKEN", problem.Detail)
	}
	var details []string
	for _, detail := range problem.Errors {
		details = append(details, strings.TrimPrefix(strings.TrimPrefix(detail.Location, "query."), "body.")+": "+detail.Message)
	}
	return errors.New(cmp.Or(strings.Join(details, "; "), problem.Detail))
}
