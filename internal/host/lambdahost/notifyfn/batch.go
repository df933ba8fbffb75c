package notifyfn

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/internal/channel/push"
	"github.com/docket/docket/internal/host/lambdahost/gateway"
	"github.com/docket/docket/internal/metric"
)

// parallelPosts is for a whole batch.
const parallelPosts = 64

// A batch posts the frames of one invocation. It remembers who listens at each address, and which connections have failed.
type batch struct {
	*function
	count metric.Counter
	slots chan struct{}
	// listeners has a function for each address, which reads it once. Whoever comes
	// later than that learns of these writes by a sync, or from the answer to a watch.
	listeners sync.Map
	// unreachable has the error of each connection that failed, so that it does not slow the rest.
	unreachable sync.Map
}

func (f *function) newBatch(count metric.Counter) *batch {
	return &batch{function: f, count: count, slots: make(chan struct{}, parallelPosts)}
}

// A recipient is a listener, and whether it gets the frame as a watcher.
type recipient struct {
	gateway.Listener
	watches bool
}

func (b *batch) deliver(ctx context.Context, delivery push.Delivery) error {
	recipients, err := b.recipients(ctx, delivery)
	if err != nil || len(recipients) == 0 {
		return err
	}
	frame, err := delivery.Frame()
	if err != nil {
		return err
	}
	var posts errgroup.Group
	for _, to := range recipients {
		b.slots <- struct{}{}
		posts.Go(func() error {
			defer func() { <-b.slots }()
			return b.post(ctx, to, frame)
		})
	}
	return posts.Wait()
}

func (b *batch) recipients(ctx context.Context, delivery push.Delivery) (map[string]recipient, error) {
	byConnection := map[string]recipient{}
	for _, at := range delivery.To {
		read, _ := b.listeners.LoadOrStore(at, sync.OnceValues(func() ([]gateway.Listener, error) { return b.registry.Listeners(ctx, at) }))
		listeners, err := read.(func() ([]gateway.Listener, error))()
		if err != nil {
			return nil, err
		}
		for _, l := range listeners {
			if delivery.Reaches(l.UserID) {
				byConnection[l.ConnectionID] = recipient{l, at.EntryID != "" || byConnection[l.ConnectionID].watches}
			}
		}
	}
	return byConnection, nil
}

// post fails only if sending the record again could help. A reviewer who is gone
// or full catches up by sync, and must not hold the shard. A watcher makes no
// syncs, so it is cut off, and catches up when it connects again.
func (b *batch) post(ctx context.Context, to recipient, frame []byte) error {
	err := b.try(ctx, to.Listener, frame)
	if errors.Is(err, gateway.ErrBusy) {
		if b.count.Add(ctx, metric.FramesDropped); !to.watches {
			return nil
		}
		err = b.client.Disconnect(ctx, to.ConnectionID)
	}
	if errors.Is(err, gateway.ErrGone) {
		return nil
	}
	return err
}

func (b *batch) try(ctx context.Context, to gateway.Listener, frame []byte) error {
	if earlier, failed := b.unreachable.Load(to.ConnectionID); failed {
		return earlier.(error)
	}
	err := b.client.Post(ctx, to.ConnectionID, frame)
	if err == nil {
		b.count.Add(ctx, metric.FramesPosted)
		return nil
	}
	if _, known := b.unreachable.LoadOrStore(to.ConnectionID, err); !known && errors.Is(err, gateway.ErrGone) {
		if err := b.registry.RemoveGone(ctx, to); err != nil {
			b.rt.Log.WarnContext(ctx, "a dead connection was not removed, and will expire instead", "error", err)
		}
	}
	return err
}
