package handlers

import (
	"github.com/labstack/echo/v4"

	"longform/internal/access"
)

func (s *server) tokensPage(c echo.Context) error { return s.renderTokens(c, nil) }

func (s *server) renderTokens(c echo.Context, created *access.NewToken) error {
	window := windowOf(c, rowsOnPage)
	tokens, err := s.Tokens.List(c.Request().Context(), window)
	if err != nil {
		return err
	}
	return s.render(c, "tokens", map[string]any{"Tokens": tokens.Results, "Created": created, "Pager": pagerOf(c, "/tokens", window, tokens)})
}

func (s *server) createToken(c echo.Context) error {
	token, err := s.Tokens.Create(c.Request().Context(), c.FormValue("name"), c.FormValue("role"))
	if err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "no-store")
	return s.renderTokens(c, &token)
}

func (s *server) revokeToken(c echo.Context) error {
	if err := s.Tokens.Revoke(c.Request().Context(), idOf(c)); err != nil {
		return err
	}
	return done(c, "revoked", "/tokens")
}
