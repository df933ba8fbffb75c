package sdk_test

import (
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const (
	wroteAgain = "Not run: The user wrote again"
	corrected  = `{"amount":40.5,"currency":"USD","orderId":"ORD-17"}`
)

// In overtaken, ana writes during a pause, and the host only adds her message to what it saved.
var overtaken = scenarios{
	"a new message withdraws the card, and the run goes on": func(c *conversation) {
		c.say(request, refund(proposed))
		c.isWithdrawnByACorrection(c.card())
	},
	"a new message withdraws a sub-agent's card": func(c *conversation) {
		c.order.Delegate = request
		c.say("Sort out my refund", refund(proposed))
		c.isWithdrawnByACorrection(c.card())
	},
	"a new message withdraws the card after a summary": func(c *conversation) {
		c.order.Forget = true
		c.say(request, getOrder, refund(proposed))
		c.isWithdrawnByACorrection(c.card())
	},
	"a new message withdraws the card when a session keeps the history": func(c *conversation) {
		c.order.Session = true
		c.say(request, refund(proposed))
		c.isWithdrawnByACorrection(c.card())
	},
	"the agent that takes over by a handoff is told of the withdrawn card": func(c *conversation) {
		c.order.Handoff = true
		c.say(request, refund(proposed))
		c.isWithdrawnByACorrection(c.card())
	},
	"a new message withdraws the card when the provider keeps the history": func(c *conversation) {
		c.order.ProviderHistory = true
		c.say(request, refund(proposed))
		c.isWithdrawnByACorrection(c.card())
	},
	"a new message withdraws a sub-agent's card when the provider keeps the history": func(c *conversation) {
		c.order.ProviderHistory, c.order.Delegate = true, request
		c.say("Sort out my refund", refund(proposed))
		c.isWithdrawnByACorrection(c.card())
	},
	"a new message ends an approval that has not been used": func(c *conversation) {
		c.say(request, refund(proposed))
		id := c.card()
		c.approve(id, "")
		c.correct(wroteAgain)
		c.isReported(id, docket.Failed)
	},
	"a new message leaves a write that a worker has begun": func(c *conversation) {
		c.say(request, refund(proposed))
		id := c.card()
		c.approve(id, "")
		_, err := c.bot.Claim(c.t.Context(), id, "a worker's token")
		check(c.t, err)
		c.correct("may have made it")
		c.isReported(id, docket.Unexecuted)
	},
	"a new message does not hide a rejection": func(c *conversation) {
		c.say(request, refund(proposed))
		c.reject(c.card())
		c.correct("Not run: rejected by ana: too much")
	},
	"a new message does not hide a rejection when the provider keeps the history": func(c *conversation) {
		c.order.ProviderHistory, c.order.Resend = true, true
		c.say(request, append(refund(proposed), getOrder...))
		c.reject(c.card())
		c.correct("Not run: rejected by ana: too much")
		if c.heard != 2 {
			c.t.Errorf("the model has %d messages from ana, who wrote 2", c.heard)
		}
	},
	"a new message leaves an entry that the host filed by itself": func(c *conversation) {
		filing := api.FileRequest{ConversationID: c.t.Name(), UserID: "ana"}
		filing.Tool, filing.Args = "issue_refund", map[string]affidavit.Value{"orderId": affidavit.Text("ORD-99")}
		own, err := c.bot.File(c.t.Context(), filing)
		check(c.t, err)
		c.say(request, refund(proposed))
		c.isWithdrawnByACorrection(c.card())
		c.hasStatus(own.Entry.EntryID, docket.Pending)
	},
	"an overtaken call keeps its result in later turns": func(c *conversation) {
		c.say(request, refund(proposed))
		c.isWithdrawnByACorrection(c.card())
		c.say("Thank you")
		c.ends("finished")
		c.heardEarlier(wroteAgain)
	},
}

func (c *conversation) isWithdrawnByACorrection(id string) {
	c.t.Helper()
	c.correct(wroteAgain)
	c.hasStatus(id, docket.Withdrawn)
}

// correct has ana ask for another amount during a pause, and expects the model to be told this of the paused call.
func (c *conversation) correct(result string) {
	c.t.Helper()
	c.order.Delegate, c.order.Forget = "", false
	c.say("Wait, make it 40.5", []call{{"corrected", "issue_refund", []byte(`{"orderId":"ORD-17","amount":40.5}`)}})
	id := c.card()
	c.heardEarlier(result)
	c.approve(id, "")
	c.finishes(corrected)
}

func (c *conversation) heardEarlier(result string) {
	c.t.Helper()
	others := slices.DeleteFunc(slices.Clone(c.earlier), func(text string) bool { return strings.Contains(text, result) })
	if len(others) != len(c.earlier)-1 {
		c.t.Errorf("before the new message the model has %q, want %q once", c.earlier, result)
	}
}

func (c *conversation) hasStatus(id string, want docket.Status) {
	c.t.Helper()
	if status := c.record(id).Entry.Status; status != want {
		c.t.Errorf("the entry is %s, want %s", status, want)
	}
}
