package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// messageText returns the content if it is a string.
func messageText(m Message) string {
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
			return messageText(m)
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

// maxName is how many bytes an id or a tool's name may take.
const maxName = 256

// Check returns an error that names the first malformed message and the cause.
func Check(messages []Message) error {
	for i, m := range messages {
		if err := checkMessage(m); err != nil {
			return fmt.Errorf("messages[%d]: %w", i, err)
		}
	}
	return nil
}

func checkMessage(m Message) error {
	switch m.Role {
	case RoleUser, RoleAssistant, RoleTool, RoleSystem:
	case "":
		return errors.New("role is missing: it is user, assistant, tool or system")
	default:
		return fmt.Errorf("role is %.40q, and must be user, assistant, tool or system", m.Role)
	}
	for _, name := range []struct{ key, text string }{{"id", m.ID}, {"userId", m.UserID}, {"tool", m.Tool}} {
		if len(name.text) > maxName {
			return fmt.Errorf("%s has %d bytes, and may have %d", name.key, len(name.text), maxName)
		}
	}
	if _, ok := parseAt(m.At); !ok && m.At != "" {
		return fmt.Errorf("at is %.40q, and must be an RFC 3339 time with its offset, such as 2026-03-04T18:30:00-08:00", m.At)
	}
	switch isResult := m.Role == RoleTool; {
	case isResult && m.Tool == "":
		return errors.New("tool is missing: a result names the tool that returned it")
	case !isResult && (m.Tool != "" || !absent(m.Args)):
		return fmt.Errorf("tool and args belong on the result, whose role is tool, and this role is %s", m.Role)
	case m.Role != RoleUser && m.UserID != "":
		return fmt.Errorf("userId belongs on a message whose role is user, and this role is %s", m.Role)
	case !absent(m.Content) && !wellFormed(m.Content):
		return errors.New("content is not JSON")
	case !absent(m.Args) && !wellFormed(m.Args):
		return errors.New("args is not JSON")
	case !isResult && !absent(m.Content) && jsontext.Value(m.Content).Kind() != '"':
		return errors.New("content must be text or null: only a tool's result may be another JSON value")
	}
	return nil
}

func absent(raw json.RawMessage) bool {
	raw = bytes.TrimSpace(raw)
	return len(raw) == 0 || string(raw) == "null"
}

// lenient accepts repeated keys and broken characters, since a host cannot choose what a tool returns.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

func wellFormed(raw []byte) bool { return jsontext.Value(raw).IsValid(lenient...) }

// parseAt also takes the space that RFC 3339 allows in place of the T, and lower case.
func parseAt(at string) (time.Time, bool) {
	if len(at) < len("2006-01-02T15:04:05Z") || len(at) > 64 {
		return time.Time{}, false
	}
	t, err := time.Parse(time.RFC3339, strings.Replace(strings.ToUpper(at), " ", "T", 1))
	return t, err == nil
}
