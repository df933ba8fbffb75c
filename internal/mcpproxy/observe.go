package mcpproxy

import "context"

// observe records a write that is about to run without review. The client sends the filing in the background.
func (c *call) observe() {
	if isSet(c.req.params["requestState"]) || isSet(c.req.params["inputResponses"]) {
		return // This is a later round of a call that has already been recorded.
	}
	args, err := parseArguments(c.req)
	if err != nil {
		c.log.Warn("a call was not observed", "tool", c.req.tool(), "cause", err)
		return
	}
	c.Docket.Observe(c.fileRequest(args))
}

// flushObservations gives the filings that are still queued a moment to reach Docket before the process ends.
func (p *proxy) flushObservations() {
	ctx, cancel := context.WithTimeout(context.Background(), flushTime)
	defer cancel()
	if err := p.Docket.Flush(ctx); err != nil {
		p.log.Warn("the run ended before Docket had every observed call", "cause", err)
	}
}
