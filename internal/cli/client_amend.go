package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/cli/termcard"
	"github.com/docket/docket/internal/cli/typed"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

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
		if err := a.ask(ctx, "Approve, and leave "+card.Listed(amendment.Kept, len(amendment.Kept))+" as stored?"); err != nil {
			return err
		}
	}
	if !a.dryRun {
		return a.send(ctx, id, amendment)
	}
	if err := checkFit(write, amendment); err != nil {
		return explained(err)
	} else if a.json {
		return a.printJSON(map[string]any{"amendments": amendment.Wire, "values": amendment.Values})
	}
	a.say("The edits fit the tool. Nothing was approved, and the policies were not asked.")
	return nil
}

// checkFit refuses what the service would for its shape, since a dry run does not ask.
func checkFit(write *card.Call, amendment typed.Amendment) error {
	edits := affidavit.Amendments{}
	for _, spec := range write.Fields {
		switch value := amendment.Values[spec.Name]; {
		case value.Equal(write.Values[spec.Name]):
		case spec.Fixed || spec.NamesEntity || slices.Contains(write.Sensitive, pointer.To("", spec.Name)):
			return docket.Refuse(docket.ErrInvalidField, "field %q cannot be amended", spec.Name)
		default:
			edits[spec.Name] = value
		}
	}
	return tool.CheckEdits(write.Fields, write.Schema, amendment.Values, edits, write.Sensitive)
}
