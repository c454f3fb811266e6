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

	"longform/index"
	"longform/internal/access"
	"longform/internal/check"
	"longform/internal/expand"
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
	// PathPrefix, such as /glossary, is where a reverse proxy has the server.
	PathPrefix string
	// TrustedProxies may say in X-Forwarded-For who is calling.
	TrustedProxies []*net.IPNet
	// AnonymousRate is how many requests a minute a caller with no token may make from elsewhere, or 0 for any number.
	AnonymousRate int
	// Outside is the chat model and web search that requests may ask for, or nil.
	Outside *expand.Outside
	Log     *slog.Logger
}

type server struct {
	*folder.Folder
	Config
	echo       *echo.Echo
	api        huma.API
	operations []*huma.Operation // in the order of the reference page
	templates  *web.Templates

	toDo                              *check.ToDo
	withCorpus, withoutCorpus         services
	votes, suggestions, consultations *limiter
}

// New returns the API and the pages for a folder.
func New(f *folder.Folder, config Config) http.Handler {
	s := &server{
		Folder: f, Config: config, echo: echo.New(), templates: new(web.Templates),
		withCorpus: newServices(f, f.Corpus), withoutCorpus: newServices(f, nil),
		votes: newLimiter("votes", 60), suggestions: newLimiter("suggestions", 60), consultations: newLimiter("consultations", 20),
	}
	s.toDo = &check.ToDo{Dictionaries: f.Dictionaries, Corpus: f.Corpus, Expander: s.withCorpus.expand}
	s.echo.HTTPErrorHandler, s.echo.IPExtractor = s.answerError, addressFinder(config.TrustedProxies)
	if config.PathPrefix != "" {
		s.echo.Pre(s.underPrefix)
	}
	s.echo.Use(s.addMetrics())
	s.echo.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{
		DisableStackAll: true,
		LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
			return errors.Join(err, errors.New(string(stack)))
		},
	}))
	if len(config.Origins) > 0 {
		s.echo.Use(s.allowOrigins())
	}
	s.echo.Use(s.guard, s.limitStrangers())
	s.echo.Match([]string{http.MethodGet, http.MethodHead}, "/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	s.addAPI()
	s.addPages()
	return s.echo
}

type services struct {
	lookup *lookup.Service
	expand *expand.Service
}

func newServices(f *folder.Folder, corpus *index.Corpus) services {
	return services{lookup.New(f.Dictionaries, corpus), expand.New(f.Dictionaries, corpus, f.Detector)}
}

func (s *server) lookups(ctx context.Context) *lookup.Service { return s.servicesOf(ctx).lookup }

// servicesOf returns the services that show a caller only what they may read.
func (s *server) servicesOf(ctx context.Context) services {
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
