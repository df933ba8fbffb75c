package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// stepCommand returns a command that takes a step on entries with a status, and its flag for the reason.
func stepCommand(name string, from docket.Status, short string) (*cobra.Command, *string) {
	cmd := &cobra.Command{Use: name + " ID…", Short: short, Args: cobra.MinimumNArgs(1), ValidArgsFunction: completeEntries(from)}
	return cmd, cmd.Flags().String("reason", "", "why, in `words` that the agent gets")
}

func rejectCommand() *cobra.Command {
	cmd, reason := stepCommand("reject", docket.Pending, "Reject entries")
	return callsAPI(cmd, func(ctx context.Context, t *terminal, ids []string) error {
		return t.forEach(ctx, ids, "rejected", func(id string) error {
			return t.printStep(t.api.Decide(ctx, id, api.DecideRequest{Decision: docket.Reject, Reason: *reason}))
		})
	})
}

func withdrawCommand() *cobra.Command {
	cmd, reason := stepCommand("withdraw", docket.Pending, "Take back entries that you proposed, or any as an admin")
	return callsAPI(cmd, func(ctx context.Context, t *terminal, ids []string) error {
		return t.forEach(ctx, ids, "withdrawn", func(id string) error {
			return t.printStep(t.api.Withdraw(ctx, id, cmp.Or(*reason, "Withdrawn from the command line")))
		})
	})
}

func revokeCommand() *cobra.Command {
	cmd, reason := stepCommand("revoke", docket.Approved, "End approvals that nobody has claimed yet")
	return callsAPI(cmd, func(ctx context.Context, t *terminal, ids []string) error {
		return t.forEach(ctx, ids, "revoked", func(id string) error {
			record, err := t.api.Revoke(ctx, id, cmp.Or(*reason, "Revoked from the command line"))
			if err != nil {
				return err
			}
			return t.printAnswer(record, "Revoked %s", record.Entry.EntryID)
		})
	})
}

func reportCommand() *cobra.Command {
	cmd, reason := stepCommand("report", docket.Approved, "Say whether approved writes were made, as an admin who has checked")
	cmd.Long = "Report settles a write whose outcome is unknown. `docket list --unknown` finds them."
	cmd.Example = "  docket report ID --outcome executed --reason 'The bank shows the payment'"
	var outcome docket.Execution
	choiceFlag(cmd, &outcome, "outcome", docket.Executed, docket.Failed)
	cobra.CheckErr(cmd.MarkFlagRequired("outcome"))
	return callsAPI(cmd, func(ctx context.Context, t *terminal, ids []string) error {
		detail := affidavit.Object(map[string]affidavit.Value{"code": affidavit.Text("checked"), "reason": affidavit.Text(*reason)})
		return t.forEach(ctx, ids, "reported", func(id string) error {
			record, err := t.api.Report(ctx, id, api.ReportRequest{Outcome: outcome, Detail: detail})
			if err != nil {
				return err
			}
			return t.printAnswer(record, "Reported %s as %s", record.Entry.EntryID, outcome)
		})
	})
}

func referCommand() *cobra.Command {
	var referral api.ReferRequest
	cmd := &cobra.Command{
		Use:               "refer ID (--to USER | --group GROUP) --reason WHY",
		Short:             "Hand an entry over to another reviewer",
		Example:           "  docket refer ID --group finance --reason 'I am away until Monday'",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeEntries(docket.Pending),
	}
	cmd.Flags().StringVar(&referral.ReviewerUserID, "to", "", "the `id` of the person who takes it")
	cmd.Flags().StringVar(&referral.ReviewerGroup, "group", "", "the `group` that takes it")
	cmd.Flags().StringVar(&referral.Reason, "reason", "", "why, in `words` that the card shows (required)")
	cmd.MarkFlagsOneRequired("to", "group")
	cmd.MarkFlagsMutuallyExclusive("to", "group")
	cobra.CheckErr(cmd.MarkFlagRequired("reason"))
	return callsAPI(cmd, func(ctx context.Context, t *terminal, args []string) error {
		record, err := t.api.Refer(ctx, args[0], referral)
		if err != nil {
			return err
		}
		to := docket.Reviewer{UserID: referral.ReviewerUserID, Group: referral.ReviewerGroup}
		return t.printAnswer(record, "Handed %s over to %s.", record.Entry.EntryID, card.Reviewers(to))
	})
}

// printStep says what a decision or a withdrawal did.
func (t *terminal) printStep(record *api.Record, err error) error {
	switch {
	case err != nil:
		return explained(err)
	case t.json:
		return t.printJSON(record)
	case record.Entry.Status == docket.Pending:
		t.say("Recorded %s: it has %d of the %d approvals that it needs.", record.Entry.EntryID, len(record.Entry.Approvals), record.Entry.Requirement.Required)
	case record.ReviewStatus == api.ReviewAmended:
		t.say("Approved %s with your edits", record.Entry.EntryID)
	case record.Entry.Status == docket.Withdrawn:
		t.say("Withdrew %s", record.Entry.EntryID)
	default:
		t.say("%s %s", record.ReviewStatus, record.Entry.EntryID)
	}
	return nil
}

// explained puts the refusal of a decision in a reviewer's words, with what they can do next.
func explained(err error) error {
	problem, _ := errors.AsType[*api.Problem](err)
	switch {
	case errors.Is(err, docket.ErrInvalidField):
		return reworded{err, "nothing was approved: " + strings.TrimPrefix(err.Error(), string(docket.ErrInvalidField)+": ")}
	case problem == nil || problem.Record == nil:
		return err
	case problem.Record.Entry.Lineage.SupersededBy != nil:
		return fmt.Errorf("%w\n`docket show %s` draws its resubmission", err, *problem.Record.Entry.Lineage.SupersededBy)
	case problem.Record.Entry.PreservedAmendments != nil:
		return fmt.Errorf("%w\n`docket resubmit %s` files it again, with the edits that were kept", err, problem.Record.Entry.EntryID)
	default:
		return err
	}
}

// A reworded error keeps its cause for scripts.
type reworded struct {
	cause error
	words string
}

func (e reworded) Error() string { return e.words }
func (e reworded) Unwrap() error { return e.cause }

// forEach acts on every entry, whatever becomes of the others, and fails if any did.
func (t *terminal) forEach(ctx context.Context, ids []string, done string, act func(id string) error) error {
	if len(ids) == 1 {
		return act(ids[0])
	}
	ids, failed := distinct(ids), 0
	for _, id := range ids {
		err := ctx.Err()
		if err == nil {
			err = act(id)
		}
		if err != nil {
			failed++
			t.printFailure(id, err)
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d could not be %s", failed, len(ids), done)
	}
	return nil
}

func distinct(ids []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		defer func() { seen[id] = true }()
		return seen[id]
	})
}

// printFailure says why one entry of several was not acted on.
func (t *terminal) printFailure(id string, err error) {
	fmt.Fprintf(t.cmd.ErrOrStderr(), "docket: %s: %s\n", plaintext.Line(id), plaintext.Lines(err.Error()))
	if t.json {
		problem, _ := errors.AsType[*api.Problem](err)
		_ = t.printJSON(struct { // The exit status tells of the failure, even if this cannot be written.
			DocketID string       `json:"docketId"`
			Error    string       `json:"error"`
			Problem  *api.Problem `json:"problem,omitzero"`
		}{id, err.Error(), problem})
	}
}
