package mcpproxy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/docket/docket/internal/text/wire"
)

// An outcome is what the proxy reads in the response to a call, or to a request for a resource or a prompt.
type outcome struct {
	Error wire.Raw `json:"-"`

	// A tool answers with Content, a resource with Contents, and a prompt with Messages.
	IsError    bool     `json:"isError"`
	Structured wire.Raw `json:"structuredContent"`
	Content    []block  `json:"content"`
	Contents   []block  `json:"contents"`
	Messages   []block  `json:"messages"`

	// The rest tell a final result from one that is not.
	Type          string `json:"resultType"`
	RequestState  string `json:"requestState"`
	InputRequests object `json:"inputRequests"`
	TaskID        string `json:"taskId"`
	Task          struct {
		ID string `json:"taskId"`
	} `json:"task"`
}

// A block is the part of a content block, a resource or a prompt's message that can hold text.
type block struct {
	Text     wire.Raw `json:"text"`
	URI      wire.Raw `json:"uri"`
	Resource *block   `json:"resource"`
	Content  *block   `json:"content"`
}

// outcome reads the response once, since it may be large.
func (m *message) outcome() *outcome {
	if m.read != nil {
		return m.read
	}
	m.read = &outcome{Error: m.fields["error"]}
	if raw := m.fields["result"]; isSet(raw) && json.Unmarshal(raw, m.read, lenient) != nil {
		// The result is not in MCP's shape, so it is kept whole as a resource's text, which is never trusted.
		m.read = &outcome{Error: m.fields["error"], IsError: as[bool](m.result()["isError"]), Contents: []block{{Text: raw}}}
	}
	return m.read
}

func (o *outcome) failed() bool { return o.IsError || isSet(o.Error) }

func (o *outcome) errorCode() int { return as[int](as[object](o.Error)["code"]) }

// errorText returns the message of a JSON-RPC error, or else the first text of the result.
func (o *outcome) errorText() string {
	first := slices.IndexFunc(o.Content, func(b block) bool { return isSet(b.Text) })
	if isSet(o.Error) || first < 0 {
		return as[object](o.Error).text("message")
	}
	return as[string](o.Content[first].Text)
}

// errorDetails returns all that an error says, each part on its own line, since the cause is not always in the first.
func (o *outcome) errorDetails() string {
	parts := []string{as[object](o.Error).text("message"), string(as[object](o.Error)["data"]), string(o.Structured)}
	for _, b := range o.Content {
		parts = append(parts, as[string](b.Text))
	}
	return strings.Join(parts, "\n")
}

// createdTask returns the id of the task that stands in place of a result, if one does.
func (o *outcome) createdTask() string {
	if o.Type == "task" {
		return cmp.Or(o.TaskID, o.Task.ID)
	}
	return o.Task.ID
}

// asksForInput reports whether the client is to make the same call again, once it has asked the user for something.
func (o *outcome) asksForInput() bool {
	return o.Type == "input_required" || o.errorCode() == codeAskUser
}

// isAnsweredBy reports whether req continues the call that asked for input, and does not start that call over.
// It must hand back the server's requestState. If the server gave none but asked questions, req must have inputResponses.
func (o *outcome) isAnsweredBy(req *message) bool {
	return req.params.text("requestState") == o.RequestState && (o.RequestState != "" || len(o.InputRequests) == 0 || isSet(req.params["inputResponses"]))
}
