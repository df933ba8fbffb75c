package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/cli/termcard"
	"github.com/docket/docket/internal/cli/typed"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

type approval struct {
	*terminal
	reason      *string
	edits       typed.Edits
	yes, dryRun bool
}

func approveCommand() *cobra.Command {
	var a approval
	cmd, reason := stepCommand("approve", docket.Pending, "Approve entries as they are, or one with edits")
	cmd.Long = "Approve entries as they are, or one with edits. A PLACE is a field's name or a JSON Pointer.\n" +
		"With several ids, each card is drawn first, and one with a doubt or an untrusted value is left out."
	cmd.Example = "  docket approve ID --amend amount=350 --leave reason\n" +
		"  docket approve ID --amend /lines/3/qty=6 --amend 'total=$1,200.50' --clear /iban --dry-run"
	flags := cmd.Flags()
	flags.StringArrayVar(&a.edits.Amend, "amend", nil, "change a value, as `PLACE=value`, or PLACE:=JSON; repeat it for each")
	flags.StringArrayVar(&a.edits.Leave, "leave", nil, "leave a `PLACE` out of the write; in an update, a field then stays as it is")
	flags.StringArrayVar(&a.edits.Clear, "clear", nil, "write an empty value at a `/pointer`; with a field's name it is --leave")
	flags.BoolVar(&a.dryRun, "dry-run", false, "show what would be approved, and approve nothing")
	flags.BoolVar(&a.yes, "yes", false, "ask no question at a terminal")
	return callsAPI(cmd, func(ctx context.Context, t *terminal, ids []string) error {
		a.terminal, a.reason = t, reason
		switch amends := len(a.edits.Amend)+len(a.edits.Clear)+len(a.edits.Leave) > 0; {
		case amends && len(ids) > 1:
			return usagef("edits go with one entry, not %d", len(ids))
		case amends:
			return a.amended(ctx, ids[0])
		case len(ids) > 1:
			return a.several(ctx, distinct(ids))
		case a.dryRun:
			return t.show(ctx, ids[0])
		default:
			return a.send(ctx, ids[0], typed.Amendment{})
		}
	})
}

func (a *approval) send(ctx context.Context, id string, amendment typed.Amendment) error {
	return a.printStep(a.api.Decide(ctx, id, api.DecideRequest{Decision: docket.Approve, Reason: *a.reason, Amendments: amendment.Wire}))
}

// confirm asks the person at the terminal, if there is one, and fails unless they agree.
func (a *approval) confirm(ctx context.Context, question string) error {
	if a.yes || a.dryRun || !termcard.IsTerminal(a.cmd.InOrStdin()) {
		return nil
	}
	answer := strings.ToLower(strings.TrimSpace(prompt(ctx, a.cmd, termcard.Line(question)+" [y/N] ")))
	if answer != "y" && answer != "yes" {
		return errors.New("nothing was approved")
	}
	return nil
}

// several draws every card that may be approved with others before it approves any.
func (a *approval) several(ctx context.Context, ids []string) error {
	leftOut := map[string]error{}
	for _, id := range ids {
		if err := a.draw(ctx, id); err != nil {
			leftOut[id] = err
		}
	}
	if drawn := len(ids) - len(leftOut); drawn > 0 {
		if err := a.confirm(ctx, fmt.Sprintf("Approve the %s above, of the %d that you named?", card.Counted(drawn, "card"), len(ids))); err != nil {
			return err
		}
	}
	return a.forEach(ctx, ids, "approved", func(id string) error {
		if leftOut[id] != nil || a.dryRun {
			return leftOut[id]
		}
		return a.send(ctx, id, typed.Amendment{})
	})
}

// draw shows a card, or says why it is left out.
func (a *approval) draw(ctx context.Context, id string) error {
	frame, err := a.api.Card(ctx, id)
	if err != nil {
		return err
	}
	switch {
	case !card.Waits(frame.CardDetail):
		return errors.New("left out, since it is not waiting: " + card.Status(frame.CardDetail))
	case frame.May != nil && !frame.May.Decide:
		return errors.New("left out, since it is not yours to decide")
	case frame.View.Alarm != "":
		return fmt.Errorf("left out, since %s: read it with `docket show`, and approve it by itself", card.MidSentence(frame.View.Alarm))
	case !a.json:
		a.screen.Card(frame, time.Now())
	}
	return nil
}

// amended shows what the edits change, and then approves with them.
func (a *approval) amended(ctx context.Context, id string) error {
	frame, err := a.api.Card(ctx, id)
	if err != nil {
		return err
	}
	write := card.CallOf(frame.CardDetail)
	amendment, err := a.edits.Of(write, typed.WritesDecimalComma())
	if errors.Is(err, docket.ErrInvalidField) {
		return explained(err)
	} else if err != nil {
		return usageError{err}
	}
	if !a.json {
		a.screen.Section(write.Edits(amendment.Values))
	}
	for _, name := range amendment.Kept {
		warning := fmt.Sprintf("--clear %s is --leave %[1]s: the stored value stays. --clear %s empties it.", name, pointer.To("", name))
		fmt.Fprintln(a.cmd.ErrOrStderr(), termcard.Line(warning))
	}
	if len(amendment.Kept) > 0 {
		if err := a.confirm(ctx, "Approve, and leave "+card.Listed(amendment.Kept, len(amendment.Kept))+" as stored?"); err != nil {
			return err
		}
	}
	if !a.dryRun {
		return a.send(ctx, id, amendment)
	}
	if err := checkFit(write, amendment); err != nil {
		return explained(err)
	}
	checked := map[string]any{"amendments": amendment.Wire, "values": amendment.Values}
	return a.printAnswer(checked, "The edits fit the tool. Nothing was approved, and the policies were not asked.")
}

// checkFit checks edits against the tool as the service would, since a dry run sends it nothing.
func checkFit(write *card.Call, amendment typed.Amendment) error {
	edits := affidavit.Amendments{}
	for _, field := range write.View.Call.Parts {
		switch value := amendment.Values[field.Key]; {
		case value.Equal(write.Values[field.Key]):
		case field.Locked:
			return docket.Refuse(docket.ErrInvalidField, "field %q cannot be amended", field.Key)
		default:
			edits[field.Key] = value
		}
	}
	before, after := affidavit.Object(write.Values), affidavit.Object(amendment.Values)
	for _, secret := range write.Sensitive {
		at := mustStay(secret, before, amendment.Wire)
		was, _ := pointer.Get(before, at)
		if is, _ := pointer.Get(after, at); !is.Equal(was) {
			return docket.Refuse(docket.ErrInvalidField, "%.256q is sensitive, so it cannot be amended or moved; amend what is beside it by pointer", secret)
		}
	}
	return tool.CheckEdits(write.Fields, write.Schema, amendment.Values, edits, write.Sensitive)
}

// mustStay returns the place that edits may not change, for a sensitive value. That is the value
// itself, unless the edits replace a row around it: the service then takes only the same row.
func mustStay(secret string, values affidavit.Value, edits affidavit.Amendments) (at string) {
	name, _ := pointer.Cut(secret)
	_, replaced := edits[name]
	for key, rest := "", secret; rest != ""; {
		holder, _ := pointer.Get(values, at)
		key, rest = pointer.Cut(rest)
		at = pointer.To(at, key)
		_, byPointer := edits[at]
		if replaced = replaced || byPointer; replaced && holder.Type() == affidavit.TypeArray {
			break
		}
	}
	return at
}
