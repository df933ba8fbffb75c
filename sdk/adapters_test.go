package sdk_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const (
	request  = "Refund 400.5 on ORD-17"
	proposed = `{"orderId":"ORD-17","amount":400.5}`
	written  = `{"amount":400.5,"currency":"USD","orderId":"ORD-17"}`
)

type scenarios map[string]func(*conversation)

// testAdapter takes an agent through every scenario.
func testAdapter(t *testing.T, a *agent) {
	play := func(prefix string, pause bool, all scenarios) {
		for _, name := range slices.Sorted(maps.Keys(all)) {
			if !t.Run(prefix+name, func(t *testing.T) { all[name](&conversation{agent: a, t: t, order: order{Pause: pause}}) }) {
				a.restart()
			}
		}
	}
	play("in place, ", false, eitherWay)
	play("paused, ", true, eitherWay)
	play("in place, ", false, inPlace)
	play("paused, ", true, paused)
	play("paused, ", true, overtaken)
	play("", false, tracing)
	play("in place, ", false, remembering)
	play("paused, ", true, remembering)
	play("", false, frameworkHabits)
	play("", true, observing)
}

var eitherWay = scenarios{
	"an approved call runs once, with the defaults that the reviewer saw": func(c *conversation) {
		c.say(request, refund(proposed))
		id := c.card()
		if currency := c.record(id).Entry.Affidavit.Field("currency"); currency == nil || currency.Value.String() != `"USD"` {
			c.t.Errorf("the currency was filed as %v", currency)
		}
		c.approve(id, "")
		c.finishes(written)
		c.modelWasTold("Refunded")
		c.isReported(id, docket.Executed)
	},
	"an amended call runs amended, and the model is told": func(c *conversation) {
		c.say(request, refund(proposed))
		c.approve(c.card(), `{"amount":350.25}`)
		c.finishes(`{"amount":350.25,"currency":"USD","orderId":"ORD-17"}`)
		c.modelWasTold("Refunded", "amount is now 350.25")
	},
	"the model is told an approval's reason": func(c *conversation) {
		c.say(request, refund(proposed))
		_, err := c.ana.Decide(c.t.Context(), c.card(), api.DecideRequest{Decision: docket.Approve, Reason: "Tell Noor afterwards"})
		check(c.t, err)
		c.finishes(written)
		c.modelWasTold("Refunded", "Tell Noor afterwards")
	},
	"a rejected call does not run, and the model gets the reason": func(c *conversation) {
		c.say(request, refund(proposed))
		c.reject(c.card())
		c.finishes()
		c.modelWasTold("Not run: rejected by ana: too much")
	},
	"an expired call does not run": func(c *conversation) {
		c.say(request, refund(`{"orderId":"ORD-EXPIRES","amount":1}`))
		_, err := c.bot.Wait(c.t.Context(), c.card())
		check(c.t, err)
		c.finishes()
		c.modelWasTold("Not run: the review expired")
	},
	"a restart while waiting resumes the same entry": func(c *conversation) {
		c.say(request, refund(proposed))
		id := c.card()
		c.restart()
		c.approve(id, "")
		if !c.order.Pause {
			c.resume()
		}
		c.finishes(written)
		c.isReported(id, docket.Executed)
	},
	"a Standing Order needs no wait": func(c *conversation) {
		c.say("Refund 1.5 on ORD-ROUTINE", refund(`{"orderId":"ORD-ROUTINE","amount":1.5}`))
		c.finishes(`{"amount":1.5,"currency":"USD","orderId":"ORD-ROUTINE"}`)
		if len(c.told) != 1 || strings.Contains(c.told[0], "Approved by") {
			c.t.Errorf("the model was told %q, and no person wrote anything", c.told)
		}
	},
	"a denied call gives the model the policy's reason": func(c *conversation) {
		c.say(request, refund(`{"orderId":"ORD-DENIED","amount":1}`))
		c.finishes()
		c.modelWasTold("Not run: ", "That order is under dispute.")
	},
	"an integer that may have been rounded is refused": func(c *conversation) {
		c.say(request, refund(`{"orderId":"ORD-17","amount":9007199254740993}`))
		c.finishes()
		c.modelWasTold("Not run: ", "/amount")
	},
	"a call id that is reused in a later turn is another call": func(c *conversation) {
		for _, writes := range [][]string{{written}, {written, written}} {
			c.say(request, refund(proposed))
			c.approve(c.card(), "")
			c.finishes(writes...)
		}
	},
	"a call id that is reused within a turn is another call": func(c *conversation) {
		c.say("Refund 1.5 on ORD-ROUTINE. "+request, refund(`{"orderId":"ORD-ROUTINE","amount":1.5}`), refund(proposed))
		c.approve(c.card(), "")
		c.finishes(`{"amount":1.5,"currency":"USD","orderId":"ORD-ROUTINE"}`, written)
	},
	"each call of a step has its own review": func(c *conversation) {
		c.say(request, append(refund(proposed), call{"second", "issue_refund", []byte(`{"orderId":"ORD-18","amount":2}`)}))
		for c.card(); len(c.pending) < 2; {
			c.next()
		}
		for _, id := range c.pending {
			if c.record(id).Entry.Affidavit.Field("orderId").Value.String() == `"ORD-17"` {
				c.approve(id, "")
			} else {
				c.reject(id)
			}
		}
		c.finishes(written)
	},
}

var inPlace = scenarios{
	"a cancelled call is withdrawn": func(c *conversation) {
		c.say(request, refund(proposed))
		id := c.card()
		check(c.t, c.interrupt())
		c.ends("cancelled")
		if status := c.record(id).Entry.Status; status != docket.Withdrawn || len(c.wrote) > 0 {
			c.t.Errorf("the entry is %s, and the tool wrote %s", status, c.wrote)
		}
	},
	"an amendment that the framework would round does not run": func(c *conversation) {
		c.say(request, refund(proposed))
		id := c.card()
		c.approve(id, `{"amount":9007199254740993}`)
		c.finishes()
		c.modelWasTold("Not run: the tool would round /amount")
		c.isReported(id, docket.Failed)
	},
	"a tool's error is reported as failed": func(c *conversation) {
		c.say(request, refund(`{"orderId":"ORD-BROKEN","amount":1}`))
		id := c.card()
		c.approve(id, "")
		c.finishes()
		c.modelWasTold("the bank is closed")
		c.isReported(id, docket.Failed)
	},
	"the model is told every fault in its call": func(c *conversation) {
		c.say(request, refund(`{"orderId":17,"amount":"much"}`))
		c.finishes()
		c.modelWasTold("orderId", "amount")
	},
}

var paused = scenarios{
	"a revoked approval does not run, and the model gets the reason": func(c *conversation) {
		c.say(request, refund(proposed))
		id := c.card()
		c.approve(id, "")
		_, err := c.ana.Revoke(c.t.Context(), id, "wrong order")
		check(c.t, err)
		c.finishes()
		c.modelWasTold("Not run: the approval was revoked: wrong order")
	},
	"resuming approves nothing": func(c *conversation) {
		c.say(request, refund(proposed))
		id := c.card()
		c.resume()
		for c.next().Pending == "" { //nolint:revive // It waits until the agent has found the entry still pending.
		}
		c.reject(id)
		// LangChain has paused again. The other frameworks cannot, and wait in place.
		var e event
		for e.Ended == "" {
			e = c.next()
		}
		if e.Ended == "paused" {
			c.finishes()
		}
		if len(c.wrote) > 0 {
			c.t.Errorf("the tool wrote %s", c.wrote)
		}
		c.modelWasTold("Not run: rejected")
	},
}
