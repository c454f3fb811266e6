package handlers

import (
	"cmp"
	"log/slog"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"longform/internal/access"
)

// addMetrics serves /metrics, and returns the middleware that counts and logs requests.
// A request is known by its route's pattern, never by its URL, which may hold a query or a token.
func (s *server) addMetrics() echo.MiddlewareFunc {
	durations := prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "longform_request_duration_seconds", Help: "Time to answer a request.", Buckets: []float64{.001, .003, .01, .03, .1, .3, 1, 10, 60},
	}, []string{"route", "status"})
	gauge := func(name, help string, value func() int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(durations, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		gauge("longform_entries", "Entries in all dictionaries.", s.Dictionaries.Len), gauge("longform_documents", "Indexed documents.", s.Corpus.Len))
	s.echo.GET("/metrics", echo.WrapHandler(promhttp.HandlerFor(registry, promhttp.HandlerOpts{})), requiring(access.Reader))

	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			start := time.Now()
			if err := next(c); err != nil {
				c.Error(err)
			}
			r, took, status := c.Request(), time.Since(start), c.Response().Status
			route := "other" // any caller can make up a path or a method
			if c.Path() != "" && c.Get(echo.ContextKeyHeaderAllow) == nil {
				route = r.Method + " " + c.Path()
			}
			durations.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
			if s.Log.Enabled(r.Context(), slog.LevelDebug) {
				s.Log.Debug("request", "route", route, "status", status, "duration", took, "caller", cmp.Or(callerOf(r.Context()).Name, access.AnonymousName))
			}
			return nil
		}
	}
}
