// Package handlers serves the REST API and the pages. It is the only package
// that speaks HTTP as a server, and it holds no logic of its own: a page and
// an endpoint call the same function.
package handlers

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"longform/internal/access"
	"longform/internal/folder"
	"longform/internal/lookup"
	"longform/web"
)

const shutdownGrace = 30 * time.Second

// Config says who may reach a server.
type Config struct {
	Version string
	// Loopback is true if the server listens only on this machine.
	Loopback bool
	// Public is the role of anyone who has no token and is not on this machine.
	Public access.Role
	// Origins are the web origins whose pages may read from the API.
	Origins []string
	Log     *slog.Logger
}

type server struct {
	*folder.Folder
	Config
	echo       *echo.Echo
	api        huma.API
	operations []*huma.Operation // in the order of the reference page
	templates  *web.Templates

	withCorpus, withoutCorpus *lookup.Service
	votes, suggestions        *limiter
}

// New returns the API and the pages for a folder.
func New(f *folder.Folder, config Config) http.Handler {
	s := &server{
		Folder: f, Config: config, echo: echo.New(), templates: new(web.Templates),
		withCorpus: lookup.New(f.Dictionaries, f.Corpus), withoutCorpus: lookup.New(f.Dictionaries, nil),
		votes: newLimiter("votes", 60), suggestions: newLimiter("suggestions", 60),
	}
	s.echo.HTTPErrorHandler = s.answerError
	s.echo.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{
		DisableStackAll: true,
		LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
			return errors.Join(err, errors.New(string(stack)))
		},
	}))
	if len(config.Origins) > 0 {
		s.echo.Use(s.allowOrigins())
	}
	s.echo.Use(s.guard)
	s.echo.Match([]string{http.MethodGet, http.MethodHead}, "/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	s.addAPI()
	s.addPages()
	return s.echo
}

// lookups returns the service that shows a caller only what they may read.
func (s *server) lookups(ctx context.Context) *lookup.Service {
	if callerOf(ctx).Role >= access.Reader {
		return s.withCorpus
	}
	return s.withoutCorpus
}

// Serve answers on listener until ctx ends, and then lets the requests under way finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       10 * time.Minute, // a large upload on a slow line
		WriteTimeout:      30 * time.Minute,
		IdleTimeout:       5 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelError),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
