package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"longform/handlers"
)

func (p *program) voteCommand() *cobra.Command {
	return commandOnID("vote ID up|down|none", "Vote on an entry's sense", func(ctx context.Context, cmd *cobra.Command, id int64) error {
		value, known := map[string]int{"up": 1, "down": -1, "none": 0}[cmd.Flags().Arg(1)]
		if !known {
			return errors.New("a vote is up, down or none")
		}
		return errorOf(show(ctx, p, request{route: routeWithID("PUT /entries/%d/vote", id), body: handlers.Vote{Value: value}},
			func(t *table, tally handlers.Tally) { t.row(fmt.Sprintf("The votes stand at %+d.", tally.Votes)) }))
	})
}
