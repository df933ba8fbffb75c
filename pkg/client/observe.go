package client

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
)

// The queue of observations is bounded by count and by size. Each one is tried a few times.
const (
	maxObservations     = 1000
	maxObservationBytes = 16 << 20
	observationAttempts = 3
)

var (
	errQueueFull = errors.New("too many are waiting to be sent")
	errKeyTaken  = errors.New("its key belongs to another call")
)

// observations are the filings that wait to be sent in the background.
type observations struct {
	mu      sync.Mutex
	waiting []observation
	bytes   int
	// drained is nil while nothing is being sent. It is closed when the last observation has gone.
	drained chan struct{}
}

type observation struct {
	tool string
	body wire.Raw
}

// Observe records a call that the agent makes anyway. It returns at once, and the filing is sent in the
// background. One that cannot be queued or sent is dropped, and Config.Log says so.
func (c *Client) Observe(filing api.FileRequest) {
	if filing.Observe = true; filing.EntryID == "" && filing.IdempotencyKey == "" {
		filing.IdempotencyKey = rand.Text() // The same call may well be made twice.
	}
	body, err := wire.Marshal(filing)
	if err == nil {
		err = c.enqueue(observation{filing.Tool, body})
	}
	if err != nil {
		c.dropped(filing.Tool, err)
	}
}

func (c *Client) dropped(tool string, cause error) {
	c.cfg.Log.Warn("Docket dropped an observed call", "tool", tool, "cause", cause)
}

func (c *Client) enqueue(o observation) error {
	q := c.observed
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == maxObservations || q.bytes+len(o.body) > maxObservationBytes {
		return errQueueFull
	}
	q.waiting, q.bytes = append(q.waiting, o), q.bytes+len(o.body)
	if q.drained == nil {
		q.drained = make(chan struct{})
		go c.sendObservations()
	}
	return nil
}

func (c *Client) sendObservations() {
	for o, more := c.observed.next(); more; o, more = c.observed.next() {
		filed, err := call[api.Filing](context.Background(), c.withAttempts(observationAttempts), request{method: http.MethodPost, path: "/v1/entries", body: o.body})
		if err != nil {
			c.dropped(o.tool, err)
		} else if filed.Differs {
			c.dropped(o.tool, errKeyTaken)
		}
	}
}

func (q *observations) next() (o observation, more bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		close(q.drained)
		q.waiting, q.drained = nil, nil
		return o, false
	}
	o, q.waiting[0] = q.waiting[0], observation{}
	q.waiting, q.bytes = q.waiting[1:], q.bytes-len(o.body)
	return o, true
}

// Flush waits until every observation has been sent or dropped. Call it before the process ends.
func (c *Client) Flush(ctx context.Context) error {
	c.observed.mu.Lock()
	drained := c.observed.drained
	c.observed.mu.Unlock()
	if drained == nil {
		return nil
	}
	select {
	case <-drained:
		return nil
	case <-ctx.Done():
		c.observed.mu.Lock()
		defer c.observed.mu.Unlock()
		return fmt.Errorf("%d observed calls were not sent: %w", len(c.observed.waiting)+1, ctx.Err())
	}
}
