package mcpproxy

import (
	"context"
	"sync"
)

// maxFilingsAtOnce is small because each filing carries the conversation, of up to 2 MB, and Docket
// traces a tenant's long filings one at a time. Hundreds that were sent together would all time out there.
const maxFilingsAtOnce = 4

// A filingQueue makes parallel writes wait in the proxy, where the wait does not count against a request's timeout.
type filingQueue struct {
	slots chan struct{}

	mu sync.Mutex
	// reachable ends when a filing cannot reach Docket, and is then replaced for the calls that come later.
	reachable context.Context
	giveUp    context.CancelCauseFunc
}

func newFilingQueue() *filingQueue {
	q := &filingQueue{slots: make(chan struct{}, maxFilingsAtOnce)}
	q.reachable, q.giveUp = context.WithCancelCause(context.Background())
	return q
}

// inTurn runs file when a slot is free. If a filing ahead of it cannot reach Docket, inTurn
// returns that error, so that a long queue does not sit through one timeout after another.
func (q *filingQueue) inTurn(ctx context.Context, file func() error) error {
	q.mu.Lock()
	reachable := q.reachable
	q.mu.Unlock()
	select {
	case q.slots <- struct{}{}:
		defer func() { <-q.slots }()
	case <-reachable.Done():
		return context.Cause(reachable)
	case <-ctx.Done():
		return ctx.Err()
	}
	err := file()
	if isTemporary(err) {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.giveUp(err)
		q.reachable, q.giveUp = context.WithCancelCause(context.Background())
	}
	return err
}
