package handlers

import (
	"context"
	"net/http"

	"longform/internal/access"
	"longform/internal/paging"
)

// TokenRequest asks for a token.
type TokenRequest struct {
	Name string `json:"name" example:"nightly-sync" doc:"History shows it as the author of changes."`
	Role string `json:"role" enum:"reader,editor,admin" example:"editor"`
}

func (s *server) addTokenAPI() {
	const tag = "Tokens"
	answer(s, tag, endpoint{route: "GET /tokens", role: access.Admin, summary: "List the tokens"},
		func(ctx context.Context, in *paging.Window) (paging.List[access.Token], error) {
			return s.Tokens.List(ctx, *in)
		})

	answer(s, tag, endpoint{route: "POST /tokens", role: access.Admin, status: http.StatusCreated, summary: "Create a token"},
		func(ctx context.Context, in *struct{ Body TokenRequest }) (access.NewToken, error) {
			return s.Tokens.Create(ctx, in.Body.Name, in.Body.Role)
		})

	perform(s, tag, endpoint{route: "DELETE /tokens/{id}", role: access.Admin, summary: "Revoke a token"},
		func(ctx context.Context, in *byID) error { return s.Tokens.Revoke(ctx, in.ID) })
}
