package handlers

import (
	"fmt"

	"github.com/labstack/echo/v4"
)

func (s *server) minedListPage(c echo.Context) error {
	window := windowOf(c, rowsOnPage)
	senses, err := s.Corpus.MinedSenses(window)
	if err != nil {
		return err
	}
	return s.render(c, "mined-list", map[string]any{"Senses": senses, "Pager": pagerOf(c, "/mined", window, senses)})
}

func (s *server) minedPage(c echo.Context) error {
	sense, err := s.minedDetail(c.Request().Context(), idOf(c))
	if err != nil {
		return err
	}
	dictionaries := s.Dictionaries.Dictionaries()
	return s.render(c, "mined", map[string]any{"Sense": sense, "Dictionaries": dictionaries, "Into": usualDictionary(dictionaries)})
}

func (s *server) promoteMined(c echo.Context) error {
	entry, err := s.promote(c.Request().Context(), idOf(c), c.FormValue("dictionary"))
	if err != nil {
		return err
	}
	return done(c, "saved", fmt.Sprint("/entries/", entry.ID))
}

func (s *server) rejectMined(c echo.Context) error {
	ctx := c.Request().Context()
	if err := s.Corpus.Reject(ctx, callerOf(ctx).Name, idOf(c)); err != nil {
		return err
	}
	return done(c, "rejected", "/mined")
}
