package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"longform/handlers"
	"longform/internal/access"
	"longform/internal/paging"
)

func (p *program) tokenCommand() *cobra.Command {
	list := command("list", "List the tokens", func(ctx context.Context, _ *cobra.Command, _ []string) error {
		return errorOf(showList(ctx, p, listAll("GET /tokens"), "NAME ROLE CREATED STATE", func(t *table, token access.Token) {
			t.row(token.Name, token.Role, when(token.Created.Time), wordIf(token.Revoked, "revoked"))
		}))
	})

	var role string
	create := command("create NAME", "Create a token, and print it this once", func(ctx context.Context, _ *cobra.Command, args []string) error {
		return errorOf(show(ctx, p, request{route: "POST /tokens", body: handlers.TokenRequest{Name: args[0], Role: role}},
			func(t *table, token access.NewToken) { t.row(token.Secret) }))
	})
	create.Flags().StringVar(&role, "role", "reader", "reader, editor or admin")
	complete(create, "role", choices("reader", "editor", "admin"))

	revoke := command("revoke NAME", "End a token at once", func(ctx context.Context, _ *cobra.Command, args []string) error {
		all, err := call[paging.List[access.Token]](ctx, p, listAll("GET /tokens"))
		for _, token := range all.Results {
			if token.Name == args[0] && !token.Revoked {
				return p.send(ctx, request{route: routeWithID("DELETE /tokens/%d", token.ID)}, nil)
			}
		}
		return cmp.Or(err, fmt.Errorf("no working token is named %q", args[0]))
	})
	return family("token", "Create and revoke tokens", list, create, revoke)
}
