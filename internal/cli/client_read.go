package cli

import (
	"context"
	"iter"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

func listCommand() *cobra.Command {
	var filter client.Filter
	cmd := &cobra.Command{Use: "list", Short: "List the tenant's entries", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions}
	choiceFlag(cmd, &filter.Status, "status", docket.Pending, docket.Approved, docket.Rejected, docket.Expired, docket.Withdrawn)
	choiceFlag(cmd, &filter.Execution, "execution", docket.Unexecuted, docket.Executed, docket.Failed)
	cmd.Flags().StringVar(&filter.ConversationID, "conversation", "", "only the conversation with this `id`")
	cmd.Flags().BoolVar(&filter.NewestFirst, "newest", false, "put the newest first")
	limit := limitFlag(cmd)
	return callsAPI(cmd, func(ctx context.Context, t *terminal, _ []string) error {
		return t.printList(t.api.List(ctx, filter), *limit, "No entries.")
	})
}

func inboxCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "inbox", Short: "List what is yours to decide", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions}
	settled := cmd.Flags().Bool("settled", false, "list what was addressed to you and is settled, newest first")
	limit := limitFlag(cmd)
	return callsAPI(cmd, func(ctx context.Context, t *terminal, _ []string) error {
		if *settled {
			return t.printList(t.api.Settled(ctx), *limit, "Nothing of yours is settled yet.")
		}
		return t.printList(t.api.Inbox(ctx), *limit, "Nothing is waiting for you.")
	})
}

func showCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show ID", Short: "Draw an entry's Evidence Card", Args: cobra.ExactArgs(1), ValidArgsFunction: completeEntries("")}
	return callsAPI(cmd, func(ctx context.Context, t *terminal, args []string) error {
		record, err := t.api.Get(ctx, args[0])
		if err != nil {
			return err
		}
		return t.printEntry(ctx, record, record)
	})
}

func limitFlag(cmd *cobra.Command) *uint {
	return cmd.Flags().Uint("limit", 0, "stop after this `many` entries (default all)")
}

func (t *terminal) printList(entries iter.Seq2[*api.Record, error], limit uint, ifEmpty string) error {
	records, err := collect(entries, limit)
	switch {
	case err != nil:
		return err
	case t.json:
		return t.printJSON(map[string]any{"items": records})
	case len(records) == 0:
		t.say("%s", ifEmpty)
		return nil
	default:
		return t.screen.Table(records, time.Now())
	}
}

// collect returns the first entries, or all of them if limit is 0.
func collect(entries iter.Seq2[*api.Record, error], limit uint) ([]*api.Record, error) {
	records := []*api.Record{}
	for record, err := range entries {
		if err != nil {
			return nil, err
		}
		if records = append(records, record); uint(len(records)) == limit {
			break
		}
	}
	return records, nil
}
