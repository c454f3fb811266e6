package handlers

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"longform/dictionary"
	"longform/internal/fault"
)

func (s *server) reviewPage(c echo.Context) error { return s.renderQueue(c, http.StatusOK, nil) }

func (s *server) renderQueue(c echo.Context, status int, failed []dictionary.Decision) error {
	window := windowOf(c, rowsOnPage)
	queue, err := s.Dictionaries.Queue(c.Request().Context(), window)
	if err != nil {
		return err
	}
	return s.renderPart(c, status, "review", "layout", map[string]any{"Queue": queue, "Failed": failed, "Pager": pagerOf(c, "/review", window, queue)})
}

// decide takes the id in the URL, from a row's own button, or else those ticked.
func (s *server) decide(c echo.Context) error {
	chosen := c.QueryParams()["id"]
	if chosen == nil {
		chosen = c.Request().PostForm["id"]
	}
	var ids []int64
	for _, value := range chosen {
		if id, err := strconv.ParseInt(value, 10, 64); err == nil {
			ids = append(ids, id)
		}
	}
	outcome := map[string]string{"approve": "approved", "reject": "rejected"}[c.FormValue("decision")]
	if len(ids) == 0 || outcome == "" {
		return fault.New(fault.Invalid, "tick at least one suggestion, then approve or reject")
	}
	ctx := c.Request().Context()
	decisions, err := s.Dictionaries.Decide(ctx, callerOf(ctx).Name, ids, outcome == "approved")
	if err != nil {
		return err
	}
	if failed := slices.DeleteFunc(decisions, func(d dictionary.Decision) bool { return d.Error == "" }); len(failed) > 0 {
		return s.renderQueue(c, http.StatusConflict, failed)
	}
	return done(c, outcome, "/review")
}
