package handlers

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"syscall"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"longform/internal/database"
	"longform/internal/fault"
)

// problemOf is the one place where an error gets its status. An error that is
// not the caller's fault is logged, and its text is not sent.
func (s *server) problemOf(err error) *huma.ErrorModel {
	err = database.Explain(err)
	status, detail := statusOf(fault.KindOf(err)), err.Error()
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		status, detail = routing.Code, fmt.Sprint(routing.Message)
	} else if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status, detail = http.StatusRequestEntityTooLarge, fmt.Sprintf("the request is larger than the limit of %d MiB", large.Limit>>20)
	} else if errors.Is(err, context.Canceled) || errors.Is(err, syscall.EPIPE) || errors.Is(err, syscall.ECONNRESET) { // the caller has gone
		status = http.StatusRequestTimeout
	}
	if status >= http.StatusInternalServerError {
		s.Log.Error("a request failed", "error", err)
	}
	if status == http.StatusInternalServerError && fault.KindOf(err) == fault.Internal {
		detail = "something went wrong in the server; its log says what"
	}
	return &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: detail}
}

func statusOf(kind fault.Kind) int {
	switch kind {
	case fault.Invalid:
		return http.StatusUnprocessableEntity
	case fault.NotFound:
		return http.StatusNotFound
	case fault.Conflict:
		return http.StatusConflict
	case fault.Unauthorized:
		return http.StatusUnauthorized
	case fault.Forbidden:
		return http.StatusForbidden
	case fault.TooLarge:
		return http.StatusRequestEntityTooLarge
	case fault.TooFast:
		return http.StatusTooManyRequests
	case fault.DiskFull:
		return http.StatusInsufficientStorage
	default:
		return http.StatusInternalServerError
	}
}

// headersFor returns the headers that a status calls for.
func headersFor(status int) http.Header {
	switch status {
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	case http.StatusTooManyRequests:
		return http.Header{"Retry-After": {"1"}}
	}
	return nil
}

// answerError sends a problem document to a script and a page to a person.
func (s *server) answerError(err error, c echo.Context) {
	problem := s.problemOf(err)
	if c.Response().Committed {
		panic(http.ErrAbortHandler) // or half a download would look whole
	}
	header := c.Response().Header()
	header.Del("Content-Disposition")
	maps.Copy(header, headersFor(problem.Status))
	if isAPI(c.Request()) {
		header.Set("Content-Type", "application/problem+json")
		err = c.JSON(problem.Status, problem)
	} else {
		err = s.renderError(c, problem)
	}
	if err != nil {
		s.Log.Debug("an error could not be sent", "error", err)
	}
}
