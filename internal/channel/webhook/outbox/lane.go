package outbox

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/pkg/docket"
)

const (
	pollInterval = time.Second
	// parallelSends is for each endpoint.
	parallelSends = 16
)

// A lane is the worker for one endpoint, so that a slow receiver delays no other.
type lane struct {
	*Outbox
	endpointID string
	woken      chan struct{}
	sends      errgroup.Group
	// busy has the key of each intent that is being sent.
	busy sync.Map
	// cannotList and cannotSend mean that the store failed the latest such work.
	cannotList, cannotSend atomic.Bool
}

func (o *Outbox) newLane(endpointID string) *lane {
	l := &lane{Outbox: o, endpointID: endpointID, woken: make(chan struct{}, 1)}
	l.sends.SetLimit(parallelSends)
	return l
}

// run ends with ctx, or once its endpoint has left the config and has no intents.
func (l *lane) run(ctx context.Context) {
	ticks := time.Tick(pollInterval)
	for ctx.Err() == nil {
		empty, err := l.startDue(ctx)
		if l.cannotList.Store(l.report(ctx, err)); empty && !l.isConfigured(l.endpointID) {
			break
		}
		select {
		case <-l.woken:
		case <-ticks:
		case <-ctx.Done():
		}
	}
	_ = l.sends.Wait()
}

// startDue reports whether the endpoint has no intents at all, due or not.
func (l *lane) startDue(ctx context.Context) (empty bool, _ error) {
	prefix, end := l.endpointID+"/", nameAt(l.endpointID, l.opts.Now().Add(time.Millisecond))
	for after, first := keyNamed(prefix), true; ; first = false {
		page, err := l.list(ctx, after, parallelSends)
		if err != nil {
			return false, err
		}
		if first && (len(page) == 0 || page[0].Name >= end) {
			l.cannotSend.Store(false) // Whatever failed is no longer waiting.
			return len(page) == 0 || !strings.HasPrefix(page[0].Name, prefix), nil
		}
		for _, d := range page {
			if after = d.DocumentKey; d.Name >= end || ctx.Err() != nil {
				return false, ctx.Err()
			}
			l.start(ctx, d)
		}
		if len(page) < parallelSends {
			return false, nil
		}
	}
}

func (l *lane) start(ctx context.Context, d docket.Document) {
	if _, busy := l.busy.LoadOrStore(d.DocumentKey, true); busy {
		return
	}
	l.sends.Go(func() error {
		defer l.busy.Delete(d.DocumentKey)
		l.cannotSend.Store(l.report(ctx, l.dispatch(ctx, d)))
		return nil
	})
}
