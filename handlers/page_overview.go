package handlers

import (
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"longform/internal/lookup"
	"longform/internal/paging"
)

const rowsInOverview, sensesWithUsage = 6, 12

func (s *server) overviewPage(c echo.Context) error {
	ctx, few := c.Request().Context(), paging.Window{Limit: rowsInOverview}
	counts, err := s.overview(ctx)
	if err != nil {
		return err
	}
	undefined, err := s.toDo.First(ctx, rowsInOverview)
	if err != nil {
		return err
	}
	mined, err := s.Corpus.MinedSenses(few)
	if err != nil {
		return err
	}
	view := map[string]any{"Counts": counts, "Undefined": undefined, "Mined": mined, "Dictionaries": s.Dictionaries.Dictionaries()}
	if counts.Waiting != nil {
		if view["Queue"], err = s.Dictionaries.Queue(ctx, few); err != nil {
			return err
		}
	}
	return s.render(c, "overview", view)
}

func (s *server) undefinedPage(c echo.Context) error {
	window := windowOf(c, rowsOnPage)
	undefined, err := s.toDo.List(c.Request().Context(), window)
	if err != nil {
		return err
	}
	return s.render(c, "undefined", map[string]any{"Undefined": undefined, "Pager": pagerOf(c, "/undefined", window, undefined)})
}

func (s *server) abbreviationPage(c echo.Context) error {
	ctx, query, window := c.Request().Context(), strings.TrimSpace(c.QueryParam("q")), windowOf(c, sensesWithUsage)
	senses, err := s.lookups(ctx).Usage(ctx, query, scopeOf(c).filter(), window)
	if err != nil {
		return err
	}
	used := slices.DeleteFunc(slices.Clone(senses.Results), func(u lookup.Usage) bool { return u.Documents == 0 })
	slices.SortStableFunc(used, func(a, b lookup.Usage) int { return b.Documents - a.Documents })
	heaviest := 0.0
	for _, u := range used {
		heaviest = max(heaviest, u.Heaviest[0].Weight)
	}
	return s.render(c, "abbreviation", map[string]any{
		"Query": query, "Senses": senses, "Used": used, "Heaviest": heaviest, "HasDocuments": s.Corpus.Len() > 0, "Pager": pagerOf(c, "/abbreviation", window, senses),
	})
}

func (s *server) deleteExample(c echo.Context) error {
	if err := s.Dictionaries.DeleteExample(c.Request().Context(), idOf(c)); err != nil {
		return err
	}
	return done(c, "deleted", "/abbreviation", "q", c.QueryParam("q"))
}
