package mcpproxy

import (
	"log/slog"
	"sync/atomic"

	"github.com/docket/docket/pkg/trace"
)

// A running call has gone to the server, and has no final result yet.
type running struct {
	// callMessage is the call as the conversation holds it.
	callMessage *trace.Message
	// entryID and claimToken are those of a write. note tells the model what the reviewer changed or said.
	entryID, claimToken, note string
	// interrupted is set if the client cancelled the call, or went away, after the call was sent.
	interrupted atomic.Bool
	// begun is set if the tool has run in an earlier round.
	begun bool
}

// run makes one round of a claimed write.
func (g *gate) run(c *call, h *hold) *message {
	params := c.req.params
	if isSet(params["arguments"]) || len(h.claimed.Values) > 0 {
		params = params.with("arguments", h.claimed.Values)
	}
	if h.asked == nil {
		// State from an earlier call could hold other arguments than those that were approved.
		params = params.without("requestState", "inputResponses")
	}
	if receipt := h.claimed.Receipt; receipt != "" {
		params = params.with("_meta", c.req.meta().with("docket/receipt", receipt))
	}
	sent := c.outgoing(c.req.with("params", params))
	write := &running{callMessage: g.conversation.addCall(sent), entryID: h.entryID, claimToken: h.claimToken, note: approvalText(h.claimed), begun: h.begun}

	g.noteRun(h)
	answered := ask(c.ctx, c.server, sent, c.relayRelated)
	write.interrupted.Store(c.gone() != nil)
	response := c.takeResult(write, answered)
	h.asked = nil
	switch o := answered.outcome(); {
	case o.asksForInput():
		h.asked, h.begun = o, h.begun || o.errorCode() != codeAskUser
		return g.share(h, response, false)
	case write.isOutcomeUnknown(answered):
		response = write.annotate(success(c.req, toolError(unknownText(answered))))
	case o.failed():
		return g.share(h, response, true)
	}
	if c.ctx.Err() != nil {
		response = response.with("result", withNote(response.result(), missedText))
	}
	return g.spend(h, response)
}

func (r *running) isOutcomeUnknown(response *message) bool {
	// A JSON-RPC error may refuse only this round, and says nothing of what the tool did in an earlier one.
	return r.begun && isSet(response.outcome().Error) || leavesOutcomeUnknown(response, r.interrupted.Load())
}

// takeResult handles the server's response to a call, and returns what the client is to get.
func (s *session) takeResult(r *running, response *message) *message {
	if response.outcome().asksForInput() {
		return response
	}
	if id := response.outcome().createdTask(); id != "" {
		s.followTask(id, &task{running: r})
		return response
	}
	s.finish(r, response)
	return r.annotate(response)
}

// finish adds the final response to the conversation, and reports the outcome of a write to Docket.
func (s *session) finish(r *running, response *message) {
	s.conversation.addResult(r.callMessage, response)
	switch {
	case r.entryID == "":
	case r.isOutcomeUnknown(response):
		logUnknown(s.log, r.entryID)
	default:
		s.gate.outbox.report(r.entryID, r.claimToken, response.outcome().failed())
	}
}

// logUnknown is for a write that may or may not have happened. Either report could be false, and neither can be corrected.
func logUnknown(log *slog.Logger, entryID string) {
	log.Error("the outcome of a write is unknown: check the server, and report it as an admin", "entry", entryID)
}

// annotate adds the reviewer's note to a response.
func (r *running) annotate(response *message) *message {
	switch failed := response.fields.object("error"); {
	case r.note == "":
		return response
	case failed != nil:
		return response.with("error", failed.with("message", failed.text("message")+"\n"+r.note))
	default:
		return response.with("result", withNote(response.result(), r.note))
	}
}
