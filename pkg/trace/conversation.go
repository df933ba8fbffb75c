package trace

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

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

// text returns the content if it is a string.
func (m Message) text() string {
	content := bytes.TrimSpace(m.Content)
	if len(content) < len(`""`) || content[0] != '"' {
		return ""
	}
	return unquote(string(content))
}

// unquote returns the text of a JSON string, with U+FFFD for what is not UTF-8.
func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 && utf8.ValidString(quoted) {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	return string(text)
}

// A Conversation is what led to a call, oldest message first.
type Conversation struct {
	Messages []Message
	// UserID is the person on whose behalf the call is made.
	UserID string
	// Now stands in for the At of a message that has none.
	Now time.Time
}

// Utterance returns the whole text of the last message that c.UserID wrote, or "".
func (c Conversation) Utterance() string {
	for _, m := range slices.Backward(c.Messages) {
		if c.byPerson(m) {
			return m.text()
		}
	}
	return ""
}

func (c Conversation) byPerson(m Message) bool {
	return m.Role == RoleUser && (m.UserID == "" || m.UserID == c.UserID)
}

// Trust says which parts of a conversation are a system of record.
type Trust struct {
	// Tools are names. One that ends in * matches by prefix.
	Tools        []string
	SystemPrompt bool
	// Records lists the trusted tools whose objects may be kept as the records of ids.
	Records []RecordSource
}

// A RecordSource allows the objects of a trusted tool to be stored, shown and read by conditions.
type RecordSource struct {
	// Tool is a name. One that ends in * matches by prefix. It matches only trusted tools.
	Tool string
	// Omit names members that are never kept, at any depth.
	Omit []string
}
