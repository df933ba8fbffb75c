package client

import (
	"context"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/docket/docket/pkg/api"
)

const (
	longPoll = 25 * time.Second
	// connectTime is how long a wait holds out for the socket before it polls.
	connectTime = 3 * time.Second
)

// Wait returns an entry once it has left pending, which its deadline ensures. All
// of a client's waits share one socket, and poll while there is none to be had.
// It carries on through an outage, for as long as ctx allows.
func (c *Client) Wait(ctx context.Context, id string) (*api.Record, error) {
	return c.wait(ctx, id, nil)
}

// wait is Wait for a caller that may just have read the entry.
func (c *Client) wait(ctx context.Context, id string, record *api.Record) (_ *api.Record, err error) {
	waiting := func() bool { return err == nil && (record == nil || record.Entry.Status == api.Pending) }
	// An entry that is already decided is not worth opening a socket for.
	if record == nil && !c.waits.isOpen() {
		record, err = c.poll(ctx, id, 0)
	}
	if !waiting() {
		return record, err
	}
	w := c.waits.join(id)
	defer c.waits.leave(w)
	for waiting() {
		var hold time.Duration
		if !w.awaitNews(ctx, record) {
			hold = longPoll
		}
		record, err = c.poll(ctx, id, hold)
	}
	return record, err
}

// poll reads an entry, which the service holds back for a while if it is pending.
func (c *Client) poll(ctx context.Context, id string, hold time.Duration) (*api.Record, error) {
	began := time.Now()
	record, err := call[api.Record](ctx, c.patient(), request{method: http.MethodGet, path: entryPath(id), query: url.Values{"wait": {hold.String()}}})
	if err != nil || hold == 0 || record.Entry.Status != api.Pending {
		return record, err
	}
	// A service that is shutting down answers early, and must not be asked in a tight loop.
	if err := sleep(ctx, time.Second-time.Since(began)); err != nil {
		return nil, err
	}
	return record, nil
}

// A waiter is one call of Wait.
type waiter struct {
	id string
	// covered means that the socket will tell of the entry's decision.
	covered atomic.Bool
	// nudged is signalled when the entry may have changed, or covered has, or the socket could not be had.
	nudged  chan struct{}
	polling bool
}

// awaitNews returns when the entry is worth reading, and reports whether the socket covers it.
func (w *waiter) awaitNews(ctx context.Context, last *api.Record) bool {
	if w.covered.Load() {
		w.polling = false
		w.pause(ctx, untilDeadline(last))
	}
	if !w.covered.Load() && !w.polling {
		w.pause(ctx, connectTime)
	}
	w.polling = !w.covered.Load()
	return !w.polling
}

func (w *waiter) pause(ctx context.Context, limit time.Duration) {
	select {
	case <-w.nudged:
	case <-time.After(limit):
	case <-ctx.Done():
	}
}

// untilDeadline is when to read an entry without being told to, since its expiry is only told at the next sweep.
// If our clock is ahead of the service's, the pauses after the deadline grow.
func untilDeadline(r *api.Record) time.Duration {
	if r == nil {
		return 0
	}
	return max(time.Until(r.Entry.ExpiresAt.Time()).Abs(), time.Second)
}
