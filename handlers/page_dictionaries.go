package handlers

import (
	"cmp"
	"strconv"

	"github.com/labstack/echo/v4"

	"longform/dictionary"
	"longform/dictionary/format"
	"longform/internal/fault"
)

func (s *server) dictionariesPage(c echo.Context) error {
	return s.render(c, "dictionaries", map[string]any{"Dictionaries": s.Dictionaries.Dictionaries(), "Outputs": format.Outputs()})
}

func (s *server) saveDictionary(c echo.Context) error {
	priority, err := strconv.Atoi(cmp.Or(c.FormValue("priority"), "0"))
	if err != nil {
		return fault.New(fault.Invalid, "the priority must be a whole number")
	}
	settings := dictionary.Settings{Name: new(c.FormValue("name")), Priority: &priority}
	if c.Param("id") == "" {
		_, err = s.Dictionaries.CreateDictionary(c.Request().Context(), settings)
	} else {
		settings.Enabled = new(c.FormValue("enabled") != "")
		_, err = s.Dictionaries.UpdateDictionary(c.Request().Context(), idOf(c), settings)
	}
	if err != nil {
		return err
	}
	return done(c, "saved", "/dictionaries")
}

func (s *server) deleteDictionary(c echo.Context) error {
	if err := s.Dictionaries.DeleteDictionary(c.Request().Context(), idOf(c)); err != nil {
		return err
	}
	return done(c, "deleted", "/dictionaries")
}
