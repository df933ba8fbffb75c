package outbox

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/docket/docket/internal/channel/webhook"
)

const (
	surveyInterval = time.Minute
	// storeTimeout bounds each step of the outbox's work in the store.
	storeTimeout = 10 * time.Second
)

// Run delivers until ctx ends. What is left is sent by any other Run on the store.
func (o *Outbox) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	start := func(endpointID string) {
		if l := o.openLane(endpointID); l != nil {
			running.Go(func() {
				defer o.closeLane(endpointID)
				l.run(ctx)
			})
		}
	}
	for ctx.Err() == nil {
		for _, endpoint := range o.endpoints() {
			start(endpoint.ID())
		}
		o.report(ctx, o.adoptFormat1(ctx))
		// The intents of an endpoint that has left the config fail like any others,
		// so they are logged, and wait a while for a mistake to be undone.
		o.report(ctx, o.eachBacklog(ctx, start))
		select {
		case <-o.configured:
		case <-time.After(surveyInterval):
		case <-ctx.Done():
		}
	}
}

// eachBacklog visits the id of every endpoint that has intents.
func (o *Outbox) eachBacklog(ctx context.Context, visit func(endpointID string)) error {
	for after := ""; ; {
		page, err := o.list(ctx, keyNamed(after), 1)
		if len(page) == 0 {
			return err
		}
		endpointID, _, _ := strings.Cut(page[0].Name, "/")
		visit(endpointID)
		after = endpointID + "/~"
	}
}

// Stalled reports whether the store is failing some endpoint's work. A receiver that fails is not a stall.
func (o *Outbox) Stalled() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, l := range o.lanes {
		if l.cannotList.Load() || l.cannotSend.Load() {
			return true
		}
	}
	return false
}

func (o *Outbox) isConfigured(endpointID string) bool {
	return slices.ContainsFunc(o.endpoints(), func(e webhook.Endpoint) bool { return e.ID() == endpointID })
}

func (o *Outbox) lane(endpointID string) *lane {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.lanes[endpointID]
}

// openLane returns nil if the endpoint already has one.
func (o *Outbox) openLane(endpointID string) *lane {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.lanes[endpointID] != nil {
		return nil
	}
	o.lanes[endpointID] = o.newLane(endpointID)
	return o.lanes[endpointID]
}

// closeLane has Run look again, since the endpoint may have come back while its lane was ending.
func (o *Outbox) closeLane(endpointID string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.lanes, endpointID)
	nudge(o.configured)
}

// report logs a failure, and reports whether there was one.
func (o *Outbox) report(ctx context.Context, err error) bool {
	failed := err != nil && ctx.Err() == nil
	if failed {
		o.opts.Log.ErrorContext(ctx, "the webhooks' outbox failed, and will try again", "error", err)
	}
	return failed
}
