package handlers

import (
	"strconv"

	"github.com/labstack/echo/v4"

	"longform/internal/paging"
)

func windowOf(c echo.Context, limit int) paging.Window {
	offset, _ := strconv.ParseUint(c.QueryParam("offset"), 10, 30)
	return paging.Window{Limit: limit, Offset: int(offset)}
}

// pager is the links to the pages beside this one.
type pager struct{ Previous, Next string }

func pagerOf[T any](c echo.Context, path string, window paging.Window, list paging.List[T]) (p pager) {
	at := func(offset int) string {
		query := c.Request().URL.Query()
		query.Del("done")
		query.Set("offset", strconv.Itoa(offset))
		return path + "?" + query.Encode()
	}
	if window.Offset > 0 {
		p.Previous = at(max(0, window.Offset-window.Limit))
	}
	if len(list.Results) == window.Limit && (window.End() < list.Total || list.Total == paging.Max) {
		p.Next = at(window.End())
	}
	return p
}
