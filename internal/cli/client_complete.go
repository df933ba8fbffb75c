package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/cli/termcard"
	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

const (
	maxCompletions    = 50
	completionTimeout = 5 * time.Second
)

// completeEntries offers the ids of the caller's entries that have a status, or any if it is empty.
func completeEntries(status docket.Status) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		c, err := connect(cmd, givenToken)
		if err != nil || cmd.ValidateArgs(append(slices.Clip(args), typed)) != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		// A shell has nowhere to show an error, so it gets no offers.
		records, _ := recentEntries(ctx, c, status)
		for _, r := range records {
			if strings.HasPrefix(r.Entry.EntryID, typed) && !slices.Contains(args, r.Entry.EntryID) && (status == "" || r.Entry.Status == status) {
				offers = append(offers, cobra.CompletionWithDesc(plaintext.Line(r.Entry.EntryID), termcard.Summary(r)))
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

func recentEntries(ctx context.Context, c *client.Client, status docket.Status) ([]*api.Record, error) {
	me, err := c.Me(ctx)
	switch {
	case err != nil:
		return nil, err
	case !slices.Contains(me.Roles, api.RoleReviewer):
		return collect(c.List(ctx, client.Filter{Status: status, NewestFirst: true}), maxCompletions)
	case status == docket.Expired:
		return collect(c.Settled(ctx), maxCompletions)
	default:
		return collect(c.Inbox(ctx), maxCompletions)
	}
}
