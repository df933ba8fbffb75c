package mcpproxy

import (
	"context"
	"net/http"
	"time"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/internal/text/wire"
)

// A call is a tools/call.
type call struct {
	*session
	// ctx ends when the client cancels.
	ctx     context.Context
	req     *message
	reply   func(*message)
	listed  listedTool
	arrived time.Time
	// ticks counts the progress notifications that the gate has sent.
	ticks int
}

func (s *session) callTool(ctx context.Context, req *message, reply func(*message)) {
	c := &call{session: s, ctx: ctx, req: req, reply: reply, arrived: time.Now()}
	passes := glob.Any(s.Pass, req.tool())
	if !passes || s.needsParamHeaders(req) {
		c.listed = s.catalog.lookUp(req, func(listing *message) *message { return s.list(ctx, listing) })
	}
	isWrite := !passes && (!c.listed.readOnly || s.GateAll)
	switch {
	case ctx.Err() != nil:
		reply(undelivered(req, context.Cause(ctx)))
	case !isWrite:
		c.relay()
	case s.Observe:
		c.observe()
		c.relay()
	default:
		go func() { reply(s.gate.serve(c)) }()
	}
}

// relay sends the call to the server as it is, and adds the call and its result to the conversation.
func (c *call) relay() {
	sent := c.outgoing(c.req)
	r := &running{callMessage: c.conversation.addCall(sent)}
	c.server.call(c.ctx, sent, c.backlog.after(c.reply, func(m *message) { c.takeResult(r, m) }))
}

func (s *session) needsParamHeaders(req *message) bool {
	return s.Upstream != "" && req.revision() != ""
}

func (c *call) outgoing(req *message) *message {
	if c.needsParamHeaders(req) {
		req.header = http.Header{}
		paramHeaders(req.header, as[object](c.listed.schema), req.params.object("arguments"))
	}
	return req
}

// argumentsOf returns {} for a call that has none.
func argumentsOf(req *message) wire.Raw {
	if args := req.params["arguments"]; isSet(args) {
		return args
	}
	return wire.Raw("{}")
}

// list asks for a page of tools. It returns nil if the server is too slow, or the call that needs them is cancelled.
func (s *session) list(ctx context.Context, req *message) *message {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	response := make(chan *message, 1)
	s.server.call(ctx, req, func(m *message) {
		if m.isResponse() {
			response <- m
		} else {
			s.push(m)
		}
	})
	select {
	case m := <-response:
		return m
	case <-ctx.Done():
		return nil
	}
}
