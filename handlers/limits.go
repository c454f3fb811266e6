package handlers

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"longform/internal/access"
	"longform/internal/fault"
)

// Limits on a request's body, in bytes.
const (
	maxBody          = 4 << 20
	maxText          = 32 << 20
	maxImport        = 1 << 30
	maxDocuments     = 256 << 20
	maxEditorsUpload = 512 << 20 // it waits in the database until approved
	maxReadersUpload = 16 << 20
)

// A text takes many times its size to work on, so strangers' large bodies share one allowance.
const strangersBodies, smallBody = 2 * maxText, 256 << 10

// Limits on the abbreviations in one text. A 2,000-page manual has about 30,000.
const maxUses, maxEditorsUses = 200_000, 1_000_000

func uploadLimit(ctx context.Context) int64 {
	if callerOf(ctx).Role >= access.Editor {
		return maxEditorsUpload
	}
	return maxReadersUpload
}

// limitBody refuses a body that is past the limit, before reading it if its length is given.
func limitBody(w http.ResponseWriter, r *http.Request, limit int64) error {
	if r.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	return nil
}

// readAll allocates once if the size is known: doubling would treble the memory of a large import.
func readAll(r io.Reader, size int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
	_, err := buffer.ReadFrom(r)
	return buffer.Bytes(), asBadBody(err)
}

// asBadBody blames the caller for a body that could not be read.
func asBadBody(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err == nil || tooLarge {
		return err
	}
	return fault.New(fault.Invalid, "the request's body could not be read: %v", err)
}

// limiter limits how often each caller below editor does something.
type limiter struct {
	what      string
	perMinute int
	store     *middleware.RateLimiterMemoryStore
}

func newLimiter(what string, perMinute int) *limiter {
	return &limiter{what, perMinute, middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{
		Rate: rate.Every(time.Minute / time.Duration(perMinute)), Burst: perMinute,
	})}
}

func (l *limiter) take(ctx context.Context) error {
	caller := callerOf(ctx)
	if caller.Role >= access.Editor {
		return nil
	}
	allowed, err := l.store.Allow(caller.Key)
	if err == nil && !allowed {
		return fault.New(fault.TooFast, "the limit is %d %s a minute: wait a moment", l.perMinute, l.what)
	}
	return err
}

// limitStrangers bounds what callers with no token, from elsewhere, can make the server do.
func (s *server) limitStrangers() echo.MiddlewareFunc {
	requests, bodies := newLimiter("requests without a token", max(s.AnonymousRate, 1)), semaphore.NewWeighted(strangersBodies)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			r := c.Request()
			if callerOf(r.Context()).SignedIn || s.isLocal(r) || c.Path() == "/healthz" || strings.HasPrefix(c.Path(), "/static") {
				return next(c)
			} else if err := requests.take(r.Context()); err != nil && s.AnonymousRate > 0 {
				return err
			}
			size := min(r.ContentLength, maxText)
			if size < 0 {
				size = maxText
			}
			if size > smallBody && callerOf(r.Context()).Role > access.Nobody {
				if !bodies.TryAcquire(size) {
					return fault.New(fault.TooFast, "callers without a token may send %d MiB at once between them: wait a moment", strangersBodies>>20)
				}
				defer bodies.Release(size)
			}
			return next(c)
		}
	}
}
