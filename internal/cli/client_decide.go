package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// stepCommand returns a command that takes one step on a pending entry.
func stepCommand(name, short string, take func(ctx context.Context, t *terminal, id, reason string) (*api.Record, error)) *cobra.Command {
	cmd := &cobra.Command{Use: name + " ID", Short: short, Args: cobra.ExactArgs(1), ValidArgsFunction: completeEntries(docket.Pending)}
	reason := cmd.Flags().String("reason", "", "why, in `words` that the agent gets")
	return callsAPI(cmd, func(ctx context.Context, t *terminal, args []string) error {
		record, err := take(ctx, t, args[0], *reason)
		switch {
		case err != nil:
			return withLateEdits(err)
		case t.json:
			return t.printJSON(record)
		case record.Entry.Status == docket.Pending:
			t.say("Recorded %s: it has %d of the %d approvals that it needs.", record.Entry.EntryID, len(record.Entry.Approvals), record.Entry.Requirement.Required)
		case record.ReviewStatus == docket.ReviewAmended:
			t.say("Approved %s with %s", record.Entry.EntryID, affidavit.Object(record.Entry.Amendments))
		case record.Entry.Status == docket.Withdrawn:
			t.say("Withdrew %s", record.Entry.EntryID)
		default:
			t.say("%s %s", record.ReviewStatus, record.Entry.EntryID)
		}
		return nil
	})
}

func withLateEdits(err error) error {
	if late, ok := errors.AsType[*api.Problem](err); ok && late.Record != nil && late.Record.Entry.PreservedAmendments != nil {
		return fmt.Errorf("%w\n`docket resubmit %s` files it again, with the edits that were kept", err, late.Record.Entry.EntryID)
	}
	return err
}

func approveCommand() *cobra.Command {
	var amend, cleared []string
	cmd := stepCommand("approve", "Approve an entry, as it is or amended", func(ctx context.Context, t *terminal, id, reason string) (*api.Record, error) {
		amendments, err := amendmentsOf(ctx, t, id, amend, cleared)
		if err != nil {
			return nil, err
		}
		return t.api.Decide(ctx, id, api.DecideRequest{Decision: docket.Approve, Reason: reason, Amendments: amendments})
	})
	cmd.Example = "  docket approve ID --amend amount=350 --clear reason"
	cmd.Flags().StringArrayVar(&amend, "amend", nil, "change a value, as `field=value`; repeat it for each")
	cmd.Flags().StringArrayVar(&cleared, "clear", nil, "remove the value of a `field`")
	return cmd
}

func amendmentsOf(ctx context.Context, t *terminal, id string, amend, cleared []string) (affidavit.Amendments, error) {
	if len(amend)+len(cleared) == 0 {
		return nil, nil
	}
	card, err := t.api.Card(ctx, id)
	if err != nil {
		return nil, err
	}
	amendments, err := assign(affidavit.Amendments{}, "--amend", amend, card.Fields)
	if err != nil {
		return nil, err
	}
	for _, name := range cleared {
		if !amendments[name].IsNull() {
			return nil, usagef("%q is both amended and cleared", name)
		}
		amendments[name] = affidavit.Value{}
	}
	return amendments, nil
}

func rejectCommand() *cobra.Command {
	return stepCommand("reject", "Reject an entry", func(ctx context.Context, t *terminal, id, reason string) (*api.Record, error) {
		return t.api.Decide(ctx, id, api.DecideRequest{Decision: docket.Reject, Reason: reason})
	})
}

func withdrawCommand() *cobra.Command {
	return stepCommand("withdraw", "Take back an entry that you proposed", func(ctx context.Context, t *terminal, id, reason string) (*api.Record, error) {
		return t.api.Withdraw(ctx, id, cmp.Or(reason, "Withdrawn from the command line"))
	})
}
