package sdk_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A conversation is one scenario's dealings with an agent.
type conversation struct {
	*agent
	t     *testing.T
	order order
	// pending has each entry that the agent has said awaits a person, once.
	pending, wrote, told []string
	// These are as the last event from the model gave them.
	earlier []string
	heard   int
	partial bool
}

func refund(args string) []call {
	return []call{{"functions.issue_refund:0", "issue_refund", json.RawMessage(args)}}
}

func (c *conversation) say(text string, script ...[]call) {
	c.order.Script = script
	c.send(text)
}

func (c *conversation) resume() { c.send("") }

func (c *conversation) send(text string) {
	c.order.Conversation, c.order.Said = c.t.Name(), text
	check(c.t, json.NewEncoder(c.orders).Encode(c.order))
}

func (c *conversation) next() event {
	c.t.Helper()
	select {
	case e, running := <-c.events:
		if !running {
			c.t.Fatal("the agent exited")
		}
		if e.Pending != "" && !slices.Contains(c.pending, e.Pending) {
			c.pending = append(c.pending, e.Pending)
		}
		if e.Wrote != nil {
			c.wrote = append(c.wrote, affidavit.MustParseValue(string(e.Wrote)).String())
		}
		if e.Told != nil {
			c.told, c.earlier, c.heard, c.partial = e.Told, e.Earlier, e.Heard, e.Partial
		}
		return e
	case <-time.After(patience):
		c.t.Fatal("the agent is silent")
		return event{}
	}
}

// card returns the id of the next entry that awaits ana. An agent that pauses has paused by then.
func (c *conversation) card() string {
	c.t.Helper()
	known := len(c.pending)
	for len(c.pending) == known {
		if e := c.next(); e.Ended != "" {
			c.t.Fatalf("the run is %s with no card, and the model was told %q", e.Ended, c.told)
		}
	}
	if c.order.Pause {
		c.ends("paused")
	}
	return c.pending[known]
}

func (c *conversation) ends(want string) {
	c.t.Helper()
	var e event
	for e.Ended == "" {
		e = c.next()
	}
	if e.Ended != want {
		c.t.Fatalf("the run is %s, want %s. The model was told %q", e.Ended, want, c.told)
	}
}

// finishes lets a paused run go on, and expects the turn to end with these writes made so far.
func (c *conversation) finishes(writes ...string) {
	c.t.Helper()
	if c.order.Pause && len(c.pending) > 0 {
		c.resume()
	}
	c.ends("finished")
	slices.Sort(c.wrote)
	if !slices.Equal(c.wrote, writes) {
		c.t.Errorf("the tool wrote %s, want %s. The model was told %q", c.wrote, writes, c.told)
	}
}

func (c *conversation) modelWasTold(pieces ...string) {
	c.t.Helper()
	for _, piece := range pieces {
		if len(c.told) == 0 || !strings.Contains(c.told[len(c.told)-1], piece) {
			c.t.Errorf("the model was told %q, which lacks %q", c.told, piece)
		}
	}
}

func (c *conversation) approve(id, amendments string) {
	c.t.Helper()
	decision := api.DecideRequest{Decision: docket.Approve}
	if amendments != "" {
		check(c.t, json.Unmarshal([]byte(amendments), &decision.Amendments))
	}
	_, err := c.ana.Decide(c.t.Context(), id, decision)
	check(c.t, err)
}

func (c *conversation) reject(id string) {
	c.t.Helper()
	_, err := c.ana.Decide(c.t.Context(), id, api.DecideRequest{Decision: docket.Reject, Reason: "too much"})
	check(c.t, err)
}

func (c *conversation) record(id string) *api.Record {
	c.t.Helper()
	record, err := c.bot.Get(c.t.Context(), id)
	check(c.t, err)
	return record
}

func (c *conversation) isReported(id string, want docket.Execution) {
	c.t.Helper()
	if got := c.record(id).Entry.Execution; got == nil || *got != want {
		c.t.Errorf("the entry is not reported as %s: %+v", want, c.record(id).Entry)
	}
}
