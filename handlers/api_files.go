package handlers

import (
	"context"
	"io"
	"mime"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"
)

// Upload lets a handler read a large body itself, once and into one buffer.
type Upload struct{ c echo.Context }

// Resolve implements huma.Resolver.
func (b *Upload) Resolve(ctx huma.Context) []error {
	b.c = humaecho.UnwrapV4(ctx)
	return nil
}

func (b *Upload) read(limit int64) ([]byte, error) {
	r := b.c.Request()
	if err := limitBody(b.c.Response(), r, limit); err != nil {
		return nil, err
	}
	return readAll(r.Body, r.ContentLength)
}

// A download is a file that is written as it is sent.
type download struct {
	filename, mediaType string
	write               func(io.Writer) error
}

func (d download) send(c echo.Context) error {
	c.Response().Header().Set("Content-Type", d.mediaType)
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.filename}))
	return d.write(c.Response())
}

// offer registers an endpoint that answers with a file.
func offer[I any](s *server, tag string, e endpoint, handle func(context.Context, *I) (download, error)) {
	register(s, tag, e, func(ctx context.Context, in *I) (*huma.StreamResponse, error) {
		file, err := handle(ctx, in)
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			c := humaecho.UnwrapV4(ctx)
			if err := file.send(c); err != nil {
				c.Error(err)
			}
		}}, err
	})
}
