package mcpproxy

import (
	"crypto/rand"
	"encoding/json"
	"sync"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// Together these stay under the 2 MB that a filing's messages may take.
const (
	maxResultBytes = 1_400_000
	maxCallBytes   = 500_000
	maxPassedBytes = 190_000
	// messageOverhead is more than the keys and punctuation of a call and its result, even as two messages.
	messageOverhead = 100
)

// A conversation is the newest results of the run, against which a write is traced.
// A call is kept for longer than its result: it shows that the model knew a value
// before a trusted tool returned it.
type conversation struct {
	id, prefix string

	mu       sync.Mutex
	messages []*trace.Message
	// emptied is how many of the oldest messages have had their result dropped to make room.
	emptied                int
	resultBytes, callBytes int
	truncated              bool
	passed                 passedValues
}

func newConversation(server string) *conversation {
	return &conversation{id: "mcp-" + rand.Text(), prefix: "mcp." + server + "."}
}

// nameOf returns a tool's name in a message. One that is too long would get every later filing refused.
func (c *conversation) nameOf(tool string) string {
	if len(c.prefix+tool) > api.MaxIdentifierBytes {
		return "mcp"
	}
	return c.prefix + tool
}

// addCall notes that req is going to the server, and returns what addResult needs.
func (c *conversation) addCall(req *message) *trace.Message {
	call := &trace.Message{Role: trace.RoleTool, Tool: c.nameOf(req.tool()), Args: json.RawMessage(wellFormed(argumentsOf(req)))}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.append(call)
	return call
}

// addResult adds the server's response to a call. Errors and attachments go without the call's arguments, so they are never trusted.
func (c *conversation) addResult(call *trace.Message, response *message) {
	own, foreign := partsOf(response)
	c.mu.Lock()
	defer c.mu.Unlock()
	if content := join(own); len(content) > maxResultBytes {
		foreign = append(own, foreign...)
	} else if content != nil {
		c.removeIfLast(call)
		c.append(&trace.Message{Role: trace.RoleTool, Tool: call.Tool, Args: call.Args, Content: content})
	}
	c.appendUntrusted(call.Tool, join(foreign))
}

// removeIfLast removes a call's message if it is still the newest one. The message with the result also has
// the arguments, so they need not be stored twice. If other messages came between, the call stays to show their order.
func (c *conversation) removeIfLast(call *trace.Message) {
	if last := len(c.messages) - 1; last >= c.emptied && c.messages[last] == call {
		c.messages, c.callBytes = c.messages[:last], c.callBytes-callSize(call)
	}
}

// addAttachment adds a resource, a prompt, or the proxy's own answer to a call that did not run.
func (c *conversation) addAttachment(name string, response *message) {
	own, foreign := partsOf(response)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.appendUntrusted(c.nameOf(name), join(append(own, foreign...)))
}

func (c *conversation) appendUntrusted(tool string, content json.RawMessage) {
	if len(content) > maxResultBytes {
		content, c.truncated = json.RawMessage(headOf(wire.Raw(content), maxResultBytes/2)), true
	}
	if content != nil {
		c.append(&trace.Message{Role: trace.RoleTool, Tool: tool, Content: content})
	}
}

func (c *conversation) append(m *trace.Message) {
	if callSize(m) > maxCallBytes {
		c.truncated = true
		c.passed.add(m.Args)
		if m.Content == nil {
			return
		}
		m = &trace.Message{Role: m.Role, Tool: m.Tool, Content: m.Content}
	}
	c.messages = append(c.messages, m)
	c.resultBytes += len(m.Content)
	c.callBytes += callSize(m)
	for ; c.resultBytes > maxResultBytes; c.emptied++ {
		oldest := *c.messages[c.emptied]
		c.resultBytes -= len(oldest.Content)
		oldest.Content, c.truncated = nil, true
		c.messages[c.emptied] = &oldest
	}
	for c.callBytes > maxCallBytes {
		oldest := c.messages[0]
		c.resultBytes -= len(oldest.Content)
		c.callBytes -= callSize(oldest)
		c.passed.add(oldest.Args)
		c.messages[0] = nil
		c.messages, c.emptied, c.truncated = c.messages[1:], max(c.emptied-1, 0), true
	}
}

func callSize(m *trace.Message) int { return messageOverhead + 2*len(m.Tool) + len(m.Args) }

// snapshot returns the messages, and whether any of the run's are missing from them.
func (c *conversation) snapshot() (messages []trace.Message, truncated bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	messages = make([]trace.Message, 0, len(c.messages)+1)
	if args := c.passed.asArguments(); args != nil {
		messages = append(messages, trace.Message{Role: trace.RoleTool, Tool: "mcp", Args: args})
	}
	for _, m := range c.messages {
		if c.passed.overflowed && m.Args != nil && m.Content != nil {
			// Docket never trusts a result that comes apart from its arguments.
			messages = append(messages, trace.Message{Role: m.Role, Tool: m.Tool, Args: m.Args}, trace.Message{Role: m.Role, Tool: m.Tool, Content: m.Content})
		} else {
			messages = append(messages, *m)
		}
	}
	return messages, c.truncated
}
