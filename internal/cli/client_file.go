package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/cli/termcard"
	"github.com/docket/docket/internal/cli/typed"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

type fileFlags struct {
	given          api.FileRequest
	args, previous []string
	messages       string
	wait           bool
}

func fileCommand() *cobra.Command {
	var f fileFlags
	cmd := &cobra.Command{
		Use:   "file [FILE]",
		Short: "Propose a write",
		Long: "Propose a write. The filing is JSON in FILE, or on standard input if FILE is - or\n" +
			"there is neither a FILE nor --tool. Flags override what the JSON says.",
		Example: "  docket file refund.json\n" +
			"  docket file --tool issue_refund --conversation c-81 --user ana \\\n" +
			"    --utterance 'Refund 400 on ORD-17' --arg orderId=ORD-17 --arg amount=400",
		Args: cobra.MaximumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringVar(&f.given.Tool, "tool", "", "the tool's `name`")
	flags.StringVar(&f.given.ConversationID, "conversation", "", "the conversation's `id`")
	flags.StringVar(&f.given.UserID, "user", "", "the `id` of the person for whom the agent acts")
	flags.StringVar(&f.given.Utterance, "utterance", "", "that person's own `words`")
	flags.StringVar(&f.messages, "messages", "", "a `file` with the conversation, as a JSON list of messages")
	flags.StringVar(&f.given.Rationale, "rationale", "", "the model's own reason, in `words`")
	flags.StringArrayVar(&f.args, "arg", nil, "a proposed value, as `field=value`, /pointer=value or field:=JSON; repeat it for each")
	flags.StringVar(&f.given.EntityID, "entity", "", "the `id` of the entity to update or delete")
	flags.StringArrayVar(&f.previous, "previous", nil, "one of the entity's values now, as `field=value`")
	flags.StringVar(&f.given.IdempotencyKey, "key", "", "an idempotency `key`, unique in the conversation")
	flags.StringVar(&f.given.ReviewerUserID, "reviewer", "", "the `id` of a person to delegate the review to")
	flags.StringVar(&f.given.Revises, "revises", "", "the `id` of the rejected entry that this one answers")
	flags.BoolVar(&f.given.Observe, "observe", false, "only record the call, and say what would have happened to it")
	flags.BoolVar(&f.wait, "wait", false, "wait for the decision, and exit 1 unless it is an approval; Ctrl-C withdraws the entry")
	cmd.MarkFlagsMutuallyExclusive("observe", "wait")
	return callsAPI(cmd, f.run)
}

func (f *fileFlags) run(ctx context.Context, t *terminal, args []string) error {
	request, err := f.request(ctx, t, args)
	if err != nil {
		return err
	}
	// A filing that was cut short could leave an entry whose id we never learn, and so cannot withdraw.
	lasting := ctx
	if f.wait {
		lasting = context.WithoutCancel(ctx)
	}
	// A terminal that closes is like Ctrl-C, except under nohup.
	if f.wait && !signal.Ignored(syscall.SIGHUP) {
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	filing, err := t.api.File(lasting, request)
	if err != nil {
		return err
	}
	if f.wait && !filing.Differs && filing.Entry.Status == docket.Pending {
		fmt.Fprintf(t.cmd.ErrOrStderr(), "Waiting for a decision on %q.\n", filing.ReviewURL)
		settled, err := t.api.Wait(ctx, filing.Entry.EntryID)
		if err != nil && ctx.Err() != nil {
			return t.abandon(lasting, filing.Entry.EntryID)
		} else if err != nil {
			return err
		}
		filing.Record = *settled
	}
	if err := t.printFiling(ctx, filing); err != nil {
		return err
	}
	switch {
	case filing.Differs:
		return fmt.Errorf("nothing was filed: the key already belongs to entry %s, whose content differs", filing.Entry.EntryID)
	case f.wait && filing.Entry.Status != docket.Approved:
		return fmt.Errorf("the entry is %s", filing.Entry.Status)
	case f.wait && *filing.Entry.Execution == docket.Failed:
		return errors.New("the approval was revoked, or its write failed")
	case f.wait && filing.Replayed && filing.Entry.AwaitsExecution() && filing.ClaimBy != nil && time.Now().After(filing.ClaimBy.Time()):
		return fmt.Errorf("the approval ended at %s", filing.ClaimBy)
	default:
		return nil
	}
}

// abandon withdraws the entry of a caller who has gone, so that nobody approves a write that will not be made.
func (t *terminal) abandon(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if err := t.api.Abandon(ctx, id, "The caller has gone."); err != nil {
		return fmt.Errorf("interrupted, and entry %s could not be withdrawn: %w", id, err)
	}
	return fmt.Errorf("interrupted, so entry %s was withdrawn", id)
}

func (t *terminal) printFiling(ctx context.Context, filing *api.Filing) error {
	if filing.Replayed && !t.json {
		t.say("This was filed before. The stored entry:")
	}
	return t.printEntry(ctx, &filing.Record, filing)
}

func resubmitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "resubmit ID",
		Short:             "File an expired entry again, with any edits that came too late",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeEntries(docket.Expired),
	}
	return callsAPI(cmd, func(ctx context.Context, t *terminal, args []string) error {
		filing, err := t.api.Resubmit(ctx, args[0])
		if err != nil {
			return err
		}
		return t.printFiling(ctx, filing)
	})
}

// request puts a filing together from its files and its flags.
func (f *fileFlags) request(ctx context.Context, t *terminal, args []string) (r api.FileRequest, err error) {
	stdin := t.cmd.InOrStdin()
	switch {
	case len(args) > 0:
		err = readJSON(args[0], stdin, "a filing", &r)
	case f.given.Tool == "" && termcard.IsTerminal(stdin):
		err = usagef("give a FILE of JSON, or --tool and its values; see `docket file --help`")
	case f.given.Tool == "":
		err = readJSON("-", stdin, "a filing", &r)
	}
	if err == nil && f.messages != "" {
		r.Messages = nil
		err = readJSON(f.messages, stdin, "a list of messages", &r.Messages)
	}
	if err != nil {
		return r, err
	}
	r.Tool = cmp.Or(f.given.Tool, r.Tool)
	r.ConversationID = cmp.Or(f.given.ConversationID, r.ConversationID)
	r.UserID = cmp.Or(f.given.UserID, r.UserID)
	r.Utterance = cmp.Or(f.given.Utterance, r.Utterance)
	r.Rationale = cmp.Or(f.given.Rationale, r.Rationale)
	r.EntityID = cmp.Or(f.given.EntityID, r.EntityID)
	r.IdempotencyKey = cmp.Or(f.given.IdempotencyKey, r.IdempotencyKey)
	r.ReviewerUserID = cmp.Or(f.given.ReviewerUserID, r.ReviewerUserID)
	r.Revises = cmp.Or(f.given.Revises, r.Revises)
	r.Observe = r.Observe || f.given.Observe
	if len(f.args)+len(f.previous) == 0 {
		return r, nil
	}
	return r, f.assign(ctx, t, &r)
}

// assign lays --arg and --previous over a filing, read by its tool's schema.
func (f *fileFlags) assign(ctx context.Context, t *terminal, r *api.FileRequest) error {
	listed, err := t.api.Tools(ctx)
	if err != nil {
		return err
	}
	var tools []tool.Tool
	for _, declared := range listed {
		tools = append(tools, tool.Tool(declared))
	}
	declared := tool.Find(tools, r.Tool)
	if declared == nil && r.Observe {
		declared = &tool.Tool{Name: "*"}
	} else if declared == nil {
		return fmt.Errorf("%w: the service has no tool %q", docket.ErrUnknownTool, r.Tool)
	}
	schema := declared.Schema
	if declared.IsOpen() {
		schema = r.Schema
	}
	if schema.IsNull() {
		schema = tool.SchemaOf(declared.Fields)
	}
	shape := card.ShapeOf(schema)
	if r.Args, err = (typed.Call{Shape: shape, Values: r.Args}).Assign("--arg", f.args); err == nil {
		r.Previous, err = typed.Call{Shape: shape, Values: r.Previous}.Assign("--previous", f.previous)
	}
	if err != nil {
		return usageError{err}
	}
	return nil
}
