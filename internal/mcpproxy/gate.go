package mcpproxy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/docket/docket/pkg/affidavit"
)

// A gate holds the writes of a run until they are approved, and then runs each once.
type gate struct {
	*proxy
	outbox  *outbox
	filings *filingQueue

	mu     sync.Mutex
	holds  recent[callKey, *hold]
	ran    recent[callKey, string]
	closed bool
}

func newGate(p *proxy) *gate {
	return &gate{proxy: p, outbox: newOutbox(p.Docket, p.log), filings: newFilingQueue()}
}

// serve returns the response to a gated call.
func (g *gate) serve(c *call) *message {
	args, err := parseArguments(c.req)
	if err != nil {
		return c.notRun(refusedText(err))
	}
	h, stale, err := g.join(keyOfCall(c.req.tool(), args))
	if err != nil {
		return c.notRun(refusedText(err))
	}
	defer func() { g.leave(h, c.gone()) }()

	// Identical calls take turns, so they make one card and one write, and share its outcome.
	wanted, stop := c.whileWanted()
	defer stop()
	select {
	case h.turn <- struct{}{}:
		defer func() { <-h.turn }()
	case <-wanted.Done():
		return c.notRun(goneText(c.gone()))
	}
	if answer := g.answerOf(h); answer != stale {
		return answer.with("id", c.req.id())
	}

	if h.asked != nil && !h.asked.isAnsweredBy(c.req) {
		// Starting the call over could repeat what it has done so far, which was approved only once.
		g.abandon(h, errors.New("the client did not give the input that the server asked for"))
		h.renew()
	}
	if h.claimed == nil {
		if answer := g.obtainApproval(wanted, c, h, args); answer != nil {
			return answer
		}
	}
	if gone := c.gone(); gone != nil {
		return c.notRun(goneText(gone))
	}
	return g.run(c, h)
}

func parseArguments(req *message) (affidavit.Value, error) {
	args, err := affidavit.ParseValue(argumentsOf(req))
	switch {
	case err != nil:
		return args, fmt.Errorf("its arguments cannot be reviewed: %w", err)
	case args.Type() != affidavit.TypeObject:
		return args, errors.New("its arguments must be a JSON object")
	default:
		return args, nil
	}
}

// gone says why nobody waits for the call any longer, or is nil.
func (c *call) gone() error { return cmp.Or(context.Cause(c.ctx), context.Cause(c.life)) }

// whileWanted returns a context that ends when the caller has gone.
func (c *call) whileWanted() (context.Context, func()) {
	ctx, cancel := context.WithCancel(c.ctx)
	stop := context.AfterFunc(c.life, cancel)
	return ctx, func() { stop(); cancel() }
}

// notRun returns the proxy's own answer to a call that it did not send to the server.
func (c *call) notRun(text string) *message {
	answer := success(c.req, toolError(text))
	c.conversation.addAttachment(c.req.tool(), answer)
	if c.req.revision() == "" && isSet(c.req.params["task"]) {
		return c.asTask(answer, text)
	}
	return answer
}
