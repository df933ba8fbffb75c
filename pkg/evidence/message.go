package evidence

import (
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"
)

// A Role says who wrote a message.
type Role string

// The roles.
const (
	RoleUser      Role = "user"      // only what the host knows that a person wrote
	RoleAssistant Role = "assistant" // whatever a model wrote
	RoleTool      Role = "tool"      // a tool's result
	RoleSystem    Role = "system"    // the agent's instructions
)

// A Message is one turn of a conversation.
type Message struct {
	Role Role `json:"role"`
	// Content is text or null. A tool's result is any JSON value, or a string that holds JSON.
	Content json.RawMessage `json:"content,omitzero"`
	ID      string          `json:"id,omitzero"`
	// UserID is who wrote a user message. Empty means the filing's user.
	UserID string `json:"userId,omitzero"`
	// At is an RFC 3339 time. It fixes what "tomorrow" means, and the person's time zone.
	At string `json:"at,omitzero"`
	// Tool and Args are the call that a result answers. A result without Args is never trusted.
	Tool string          `json:"tool,omitzero"`
	Args json.RawMessage `json:"args,omitzero"`
}

// Text returns a message of plain text.
func Text(role Role, text string) Message {
	// The only error is invalid UTF-8, which has then been replaced by U+FFFD.
	content, _ := jsontext.AppendQuote(make([]byte, 0, len(text)+len(`""`)), text)
	return Message{Role: role, Content: content}
}

// A Concern is something that the host's own guardrail or second model found. It can only add doubt.
type Concern struct {
	// Pointer is a JSON Pointer into the call, or EntityID. Without it, the concern is about the whole call.
	Pointer string `json:"pointer,omitzero"`
	Text    string `json:"text"`
	// By is who raised it.
	By string `json:"by,omitzero"`
}
