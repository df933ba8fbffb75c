package client

import (
	"encoding/json" // Arguments and results are the user's types, whose tags are written for this package.
	"fmt"
	"time"

	"github.com/docket/docket/pkg/evidence"
)

// UserMessage is text that the host knows a person wrote. at, in their time zone, fixes what "tomorrow" means.
// evidence.Text makes the messages of a model and of the system.
func UserMessage(text string, at time.Time) evidence.Message {
	m := evidence.Text(evidence.RoleUser, text)
	if !at.IsZero() {
		m.At = at.Format(time.RFC3339)
	}
	return m
}

// ToolMessage is a tool's result, with the arguments of its call. Give nil for the arguments of
// an error, an attachment or a call that did not run: such a message is never trusted.
func ToolMessage(tool string, args, result any) (m evidence.Message, err error) {
	m = evidence.Message{Role: evidence.RoleTool, Tool: tool}
	if failure, ok := result.(error); ok {
		args, result = nil, failure.Error()
	}
	if m.Content, err = json.Marshal(result); err == nil && args != nil {
		m.Args, err = json.Marshal(args)
	}
	if err != nil {
		return evidence.Message{}, fmt.Errorf("the call of %s cannot be a message: %w", tool, err)
	}
	return m, nil
}
