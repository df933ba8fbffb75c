package sdk_test

import (
	"slices"

	"github.com/docket/docket/pkg/trace"
)

// getOrder is a trusted read. Whatever it is asked, the agents' tool answers with the order ORD-7731.
var getOrder = []call{{"read", "get_order", []byte(`{"customer":"ana"}`)}}

const fromTheOrder = `{"orderId":"ORD-7731","amount":400.5}`

// traced expects the next card's order id to have one of these origins, and ends the turn.
func (c *conversation) traced(want ...trace.Origin) {
	c.t.Helper()
	id := c.card()
	if got := c.record(id).Trace["/orderId"]; !slices.Contains(want, got.Origin) {
		c.t.Errorf("the order's id is traced as %+v, want %s", got, want)
	}
	c.isFor(id, "ana")
	c.reject(id)
	c.finishes()
}

var tracing = scenarios{
	"marked words are the person's": func(c *conversation) {
		c.say(request, refund(proposed))
		c.traced(trace.Person)
	},
	"marked words are still the person's in a later turn": func(c *conversation) {
		c.say("It is about ORD-17")
		c.finishes()
		c.say("Refund 400.5", refund(proposed))
		c.traced(trace.Person)
	},
	"a value that is only in a summary is not the person's": func(c *conversation) {
		c.order.Summary = "Ana asked for a refund of ORD-17."
		c.say("Go ahead", refund(proposed))
		c.traced(trace.Model, trace.Untrusted)
	},
	"a value that is only in a sub-agent's prompt is not the person's": func(c *conversation) {
		c.order.Delegate = request
		c.say("Sort out my refund", refund(proposed))
		c.traced(trace.Model, trace.Untrusted)
	},
	"the system prompt is part of the conversation": func(c *conversation) {
		c.say("Refund the usual", refund(`{"orderId":"ORD-USUAL-42","amount":1}`))
		c.traced(trace.Untrusted)
	},
	"a trusted result of this run is a system's": func(c *conversation) {
		c.say("Refund my last order", getOrder, refund(fromTheOrder))
		c.traced(trace.System)
	},
	"a value that the model passed in the same step is not a system's": func(c *conversation) {
		planted := call{"plant", "get_order", []byte(`{"customer":"ORD-7731"}`)}
		c.say("Refund my last order", append(slices.Clip(getOrder), planted), refund(fromTheOrder))
		c.traced(trace.Model, trace.Untrusted)
	},
	"a call that never ran passed nothing": func(c *conversation) {
		again := []call{{"again", "issue_refund", []byte(fromTheOrder)}}
		c.say("Refund my last order", refund(fromTheOrder), getOrder, again)
		c.reject(c.card())
		c.traced(trace.System)
	},
}
