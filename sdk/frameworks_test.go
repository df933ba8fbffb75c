package sdk_test

import (
	"strings"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

// remembering has the runs in which the agent that calls the tool never sees a message of ana's.
var remembering = scenarios{
	"the user is remembered when a summary replaces their only message": func(c *conversation) {
		c.order.Forget = true
		c.say(request, getOrder, refund(proposed))
		c.approvesForAna()
	},
	"the user is remembered in a sub-agent": func(c *conversation) {
		c.order.Delegate = request
		c.say("Sort out my refund", refund(proposed))
		c.approvesForAna()
	},
}

func (c *conversation) approvesForAna() {
	c.t.Helper()
	id := c.card()
	c.isFor(id, "ana")
	c.approve(id, "")
	c.finishes(written)
}

// frameworkHabits has what frameworks do to a run besides calling its tools.
var frameworkHabits = scenarios{
	"a call with no known user is not filed": func(c *conversation) {
		c.order.User = "unknown"
		c.say(request, refund(proposed))
		var e event
		for e.Ended == "" && e.Pending == "" {
			e = c.next()
		}
		if said := e.Ended + strings.Join(c.told, ""); !strings.Contains(said, "Docket needs the user") || len(c.entries()) > 0 {
			c.t.Fatalf("the run ended with %q, and filed %v", said, c.entries())
		}
	},
	"a host can say that there is no user": func(c *conversation) {
		c.order.User = "nobody"
		c.say(request, refund(proposed))
		id := c.card()
		c.isFor(id, "")
		_, err := c.bot.Withdraw(c.t.Context(), id, "enough")
		check(c.t, err)
		c.finishes()
	},
	"a tool's timeout does not cover its review": func(c *conversation) {
		c.order.Timeout = true
		c.say(request, refund(`{"orderId":"ORD-EXPIRES","amount":1}`))
		c.card()
		c.finishes()
		c.modelWasTold("Not run: the review expired")
	},
	"a write that times out has no outcome": func(c *conversation) {
		c.order.Timeout = true
		c.endsUnknown("ORD-HANGS")
	},
	"a write that loses its connection has no outcome": func(c *conversation) {
		c.endsUnknown("ORD-RESET")
	},
	"a write that a gateway gave up on has no outcome": func(c *conversation) {
		c.endsUnknown("ORD-GATEWAY")
	},
	"history that the provider keeps is not sent again, and the card says what is missing": func(c *conversation) {
		c.order.ProviderHistory = true
		for _, script := range [][][]call{{refund(proposed)}, {getOrder, {{"later", "issue_refund", []byte(proposed)}}}} {
			c.say(request, script...)
			id := c.card()
			c.isFor(id, "ana")
			if got := c.record(id).Truncated; got != c.partial {
				c.t.Errorf("truncated is %t, want %t", got, c.partial)
			}
			c.reject(id)
			c.finishes()
		}
		if c.heard != 2 {
			c.t.Errorf("the model has %d messages from ana, who wrote 2", c.heard)
		}
	},
}

var observing = scenarios{
	"an observed call runs at once, and is recorded with its trace": func(c *conversation) {
		c.order.Observe = true
		c.say("Refund 1.5 on ORD-DENIED", refund(`{"orderId":"ORD-DENIED","amount":1.5}`))
		c.finishes(`{"amount":1.5,"currency":"USD","orderId":"ORD-DENIED"}`)
		c.modelWasTold("Refunded")
		entries := c.entries()
		if len(entries) != 1 {
			c.t.Fatalf("%d entries were filed", len(entries))
		}
		r := c.record(entries[0].Entry.EntryID)
		if r.ReviewStatus != api.ReviewObserved || r.Observed.Outcome != "denied" || r.Trace["/amount"].Origin != "person" {
			c.t.Errorf("the entry is %s, as %+v, with the trace %+v", r.ReviewStatus, r.Observed, r.Trace)
		}
	},
	"observing needs no user": func(c *conversation) {
		c.order.Observe, c.order.User = true, "unknown"
		c.say(request, refund(proposed))
		c.finishes(written)
		if entries := c.entries(); len(entries) != 1 {
			c.t.Errorf("%d entries were filed", len(entries))
		}
	},
}

// endsUnknown approves a refund of this order, and expects its entry to stay claimed with no report.
func (c *conversation) endsUnknown(orderID string) {
	c.t.Helper()
	c.say(request, refund(`{"orderId":"`+orderID+`","amount":1}`))
	id := c.card()
	c.approve(id, "")
	c.finishes()
	c.isReported(id, docket.Unexecuted)
	if c.record(id).Claim == nil {
		c.t.Error("the entry was never claimed")
	}
}

func (c *conversation) isFor(id, want string) {
	c.t.Helper()
	var got string
	if user := c.record(id).UserID; user != nil {
		got = *user
	}
	if got != want {
		c.t.Errorf("the entry's user is %q, want %q", got, want)
	}
}

func (c *conversation) entries() (all []*api.Record) {
	c.t.Helper()
	for record, err := range c.bot.List(c.t.Context(), client.Filter{ConversationID: c.order.Conversation}) {
		check(c.t, err)
		all = append(all, record)
	}
	return all
}
