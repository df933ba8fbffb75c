package slack

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	slackgo "github.com/slack-go/slack"

	"github.com/docket/docket/pkg/docket"
)

const (
	// reasonField is the id of the form's one block, and of the input in it.
	reasonField  = "reason"
	reasonLength = 1000
)

// askReason opens a form that carries the click with it. Slack signs the form when it comes back.
func (a *App) askReason(ctx context.Context, triggerID string, c click) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	carried, err := json.Marshal(c)
	if err != nil {
		return err
	}
	verb := "Reject"
	if c.Decision == docket.Approve {
		verb = "Approve"
	}
	input := slackgo.NewPlainTextInputBlockElement(nil, reasonField).WithMultiline(true).WithMaxLength(reasonLength)
	_, err = client.OpenViewContext(ctx, triggerID, slackgo.ModalViewRequest{
		Type: slackgo.VTModal, CallbackID: reasonField, PrivateMetadata: string(carried),
		Title: plain(verb + " this write"), Submit: plain(verb), Close: plain("Cancel"),
		Blocks: slackgo.Blocks{BlockSet: []slackgo.Block{slackgo.NewInputBlock(reasonField, plain("Why?"), nil, input)}},
	})
	if err != nil {
		return fmt.Errorf("slack: opening the form for a reason: %w", err)
	}
	return nil
}

func readForm(view slackgo.View) (c click, reason string, _ error) {
	if view.State == nil || json.Unmarshal([]byte(view.PrivateMetadata), &c) != nil {
		return c, "", docket.Refuse(docket.ErrInvalidRequest, "this form is not one of Docket's")
	}
	if reason = strings.TrimSpace(view.State.Values[reasonField][reasonField].Value); reason == "" {
		return c, "", docket.Refuse(docket.ErrInvalidRequest, "it needs a reason")
	}
	return c, reason, nil
}
