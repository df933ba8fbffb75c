package mcpproxy

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/docket/docket/internal/text/wire"
)

// The methods that the proxy acts on.
const (
	methodInitialize   = "initialize"
	methodInitialized  = "notifications/initialized"
	methodCancelled    = "notifications/cancelled"
	methodProgress     = "notifications/progress"
	methodToolsChanged = "notifications/tools/list_changed"
	methodListTools    = "tools/list"
	methodCallTool     = "tools/call"
	methodReadResource = "resources/read"
	methodGetPrompt    = "prompts/get"
	methodListen       = "subscriptions/listen"
)

// metaPrefix starts the keys that MCP reserves in _meta.
const metaPrefix = "io.modelcontextprotocol/"

// A message is one JSON-RPC message. It is relayed as raw, and the rest is only for reading it.
type message struct {
	raw    []byte
	fields object
	method string
	params object
	// header holds the arguments that a tool wants repeated in HTTP headers.
	header http.Header
	// standIn marks an error that comes from the proxy or from HTTP, and not from the tool.
	// lost is also set if the server may have acted on the request.
	standIn, lost bool
	read          *outcome
}

func parse(raw []byte, dialect json.Options) (*message, error) {
	m := &message{raw: raw}
	if err := json.Unmarshal(raw, &m.fields, dialect); err != nil {
		return nil, err
	}
	m.method, m.params = m.fields.text("method"), m.fields.object("params")
	// In valid JSON a line break can only be spacing, but a peer that reads lines would split the message there.
	if bytes.ContainsRune(raw, '\r') || bytes.ContainsRune(raw, '\n') {
		m.raw = bytes.ReplaceAll(bytes.ReplaceAll(raw, []byte("\r"), nil), []byte("\n"), nil)
	}
	return m, nil
}

// parseServer reads a server's message. It returns nil for anything else, such as a log line or a keep-alive.
func parseServer(raw []byte) *message {
	if m, err := parse(raw, lenient); err == nil && m.fields["jsonrpc"] != nil {
		return m
	}
	return nil
}

// parseClient reads a client's message, or returns the refusal of one that the
// server could take for another call than the proxy does.
func parseClient(raw []byte) (m, refusal *message) {
	m, err := parse(raw, strict)
	if err == nil {
		err = errors.Join(m.fields.checkCase("id", "method", "params"), m.checkCall())
	}
	if err == nil {
		return m, nil
	}
	switch {
	case !wire.Raw(raw).IsValid(lenient):
		return nil, failure(nil, codeParse, "the message is not JSON: %s", wire.Explain(err))
	case wire.Raw(raw).Kind() != '{':
		return nil, failure(nil, codeInvalidRequest, "a message must be one JSON object; docket mcp takes no batches")
	default:
		return nil, failure(as[object](raw)["id"], codeInvalidRequest, "docket mcp did not relay the message: %v", err)
	}
}

func (m *message) checkCall() error {
	switch {
	case m.method == "" && (m.fields["method"] != nil || m.id() == nil):
		return errors.New("it is neither a request, a notification nor a response")
	case m.method != methodCallTool:
		return nil
	case !m.isRequest() || m.tool() == "":
		return fmt.Errorf("%s needs an id and the name of a tool", methodCallTool)
	default:
		return m.params.checkCase("name", "arguments", "requestState", "inputResponses")
	}
}

func (m *message) id() wire.Raw     { return m.fields["id"] }
func (m *message) isRequest() bool  { return m.method != "" && isSet(m.id()) }
func (m *message) isResponse() bool { return m.method == "" }
func (m *message) tool() string     { return m.params.text("name") }
func (m *message) result() object   { return m.fields.object("result") }
func (m *message) meta() object     { return m.params.object("_meta") }

// revision is set from MCP 2026-07-28 on, where each request names it and there are no sessions.
func (m *message) revision() string { return m.meta().text(metaPrefix + "protocolVersion") }

// with returns a copy of m in which a top-level key has the value v.
func (m *message) with(name string, v any) *message {
	changed := compose(m.fields.with(name, v))
	changed.header, changed.standIn, changed.lost = m.header, m.standIn, m.lost
	return changed
}

func (m *message) withMeta(name string, v any) *message {
	return m.with("params", m.params.with("_meta", m.meta().with(name, v)))
}

func compose(fields object) *message {
	fields = fields.with("jsonrpc", "2.0")
	return &message{raw: encode(fields), fields: fields, method: fields.text("method"), params: fields.object("params")}
}

// newID returns an id for a request of the proxy's own. It is far above those that clients count up to,
// and is a number that fits in 32 bits, since some servers can read no other.
func newID() int32 { return 1<<30 + rand.Int32N(1<<30) }
