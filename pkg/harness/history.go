package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

// unnamedTool stands in where a history does not say which tool a result came from.
const unnamedTool = "a tool"

func (c *Case) conversation() ([]trace.Message, error) {
	if c.Call.Messages != nil {
		return nil, errors.New("a case gives its messages as History, not as Call.Messages")
	}
	messages := []trace.Message{}
	for _, m := range c.History {
		if !slices.Contains(roles, m.Role) {
			return nil, fmt.Errorf("unknown role %q in the history; use one of: %s", m.Role, strings.Join(roles, ", "))
		}
		messages = append(messages, m.traced())
	}
	return messages, nil
}

func (m Message) traced() trace.Message {
	message := trace.Text(trace.Role(m.Role), m.Content)
	message.ID, message.UserID, message.At, message.Tool, message.Args = m.ID, m.UserID, m.At, m.Tool, []byte(m.Args)
	if message.Role == trace.RoleTool {
		message.Tool = cmp.Or(m.Tool, unnamedTool)
	}
	return message
}

// clock stands at the last time that the conversation names, so that a case gives the same result every day.
func clock(messages []trace.Message) func() time.Time {
	for _, m := range slices.Backward(messages) {
		if at, err := time.Parse(time.RFC3339, m.At); err == nil {
			return func() time.Time { return at }
		}
	}
	return nil
}

// replayHistory drafts each of the user's turns but the last, at which it leaves r.turn.
func (r *run) replayHistory(ctx context.Context) error {
	const name = "harness"
	agent := &docket.Principal{Kind: docket.Service, ID: cmp.Or(r.FiledBy, name)}
	r.turn = docket.Turn{Caller: docket.Caller{TenantID: cmp.Or(r.TenantID, name), Principal: agent}, ConversationID: name, Channel: cmp.Or(r.Channel, name)}
	for i, message := range r.Call.Messages {
		if message.Role != trace.RoleUser || message.UserID != "" && message.UserID != r.UserID {
			continue
		}
		if r.tool.Drafts && r.turn.MessageID != "" {
			draft := *r.proposal
			draft.Messages = nil
			if _, err := r.gate.Draft(ctx, r.turn, &draft); err != nil {
				return err
			}
		}
		r.turn.Utterance = trace.Conversation{Messages: []trace.Message{message}, UserID: r.UserID}.Utterance()
		r.turn.MessageID = fmt.Sprint("turn-", i+1)
	}
	return nil
}
